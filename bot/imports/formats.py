"""Tell a file's format from its content, since its name proves nothing."""

import re

from bot.imports import database, jsontree, nadeko, red, sheet, unbelievaboat
from bot.imports.balances import Balances, judge
from bot.imports.limits import MAX_FILE_BYTES, MAX_TEXT_BYTES, MEBIBYTE
from bot.imports.rows import Listing
from bot.imports.text import decode
from bot.refusal import Refusal

# Zip (and so .xlsx and .ods), .xls, gzip, 7-Zip and RAR.
_PACKED = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!\x1a")

# A bracket alone is not enough: a CSV's title may be "[EU] Balances". JSON under a comment is
# still taken for JSON, so that the refusal points at the comment.
_JSON_OPENING = re.compile(r"""(?://[^\n]*+\s*+)*+(?:\{\s*+["'}/]|\[\s*+[\[\]{/])""")


def read_balances(
    data: bytes, guild_id: int, *, clamp: bool = False, skip: bool = False
) -> Balances:
    """Read a file's balances for one server, or raise a `Refusal`.

    `clamp` brings negative, infinite and oversized balances into range, and `skip` leaves out
    the rows that are still in doubt. A large file takes seconds, so call this in a thread.
    """
    return judge(_listing(data, guild_id), clamp=clamp, skip=skip)


def _listing(data: bytes, guild_id: int) -> Listing:
    if len(data) > MAX_FILE_BYTES:
        raise Refusal("import_too_large", limit=MAX_FILE_BYTES // MEBIBYTE)
    if data.startswith(database.SQLITE_MAGIC):
        return nadeko.read(data)
    if data.startswith(_PACKED):
        raise Refusal("import_packed")
    if len(data) > MAX_TEXT_BYTES:
        raise Refusal("import_text_too_large", limit=MAX_TEXT_BYTES // MEBIBYTE)

    text = decode(data)
    opening = text[:10_000].lstrip()
    if not opening:
        raise Refusal("import_empty")
    if not _JSON_OPENING.match(opening):
        return sheet.read(text)

    tree = jsontree.parse(text)
    if red.recognises(tree):
        return red.read(tree, guild_id)
    if unbelievaboat.recognises(tree):
        return unbelievaboat.read(tree)
    raise Refusal("import_unknown_json")
