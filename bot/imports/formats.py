"""The one way in: a reader finds a file's tables, and the same steps follow for every format."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from bot.imports import database, jsontree, nadeko, names, red, sheet, unbelievaboat
from bot.imports.balances import Balances, judge
from bot.imports.columns import Columns, choose, listed, require_complete
from bot.imports.jsontables import tables_in
from bot.imports.limits import MAX_FILE_BYTES, MAX_TEXT_BYTES, MEBIBYTE
from bot.imports.listing import list_rows
from bot.imports.maybe_money import Survey
from bot.imports.rows import Fields, RawTable, excerpt
from bot.imports.text import decode
from bot.refusal import Refusal

# Zip (and so .xlsx and .ods), .xls, gzip, 7-Zip and RAR.
_PACKED = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!\x1a")

# A bracket alone is not enough: a CSV's title may be "[EU] Balances". JSON under a comment is
# still taken for JSON, so that the refusal points at the comment.
_JSON_OPENING = re.compile(r"""(?://[^\n]*+\s*+)*+(?:\{\s*+["'}/]|\[\s*+[\[\]{/])""")


class Reading(NamedTuple):
    outcome: Balances | Refusal
    columns: Columns | None
    """None if the file was refused before any table was found in it."""


def read_balances(
    data: bytes,
    guild_id: int,
    *,
    clamp: bool = False,
    skip: bool = False,
    fields: Fields | None = None,
) -> Balances:
    """Read a file's balances for one server, or raise a `Refusal`.

    `clamp` brings negative, infinite and oversized balances into range, and `skip` leaves out
    the rows that are still in doubt. If the file leaves its table or fields in doubt, the refusal
    names the choices for `fields`. A large file takes seconds, so keep this off an event loop.
    """
    outcome, _ = examine(data, guild_id, fields or Fields(), {}, clamp=clamp, skip=skip)
    if isinstance(outcome, Refusal):
        raise outcome
    return outcome


def examine(
    data: bytes,
    guild_id: int,
    picked: Fields,
    past_limit: Mapping[int, int],
    *,
    clamp: bool,
    skip: bool,
) -> Reading:
    """As `read_balances`, with what a preview needs. `judge` explains `past_limit`."""
    columns = None
    try:
        with _tables(data, guild_id) as tables:
            found, columns = choose(tables, guild_id, picked)
            table = require_complete(found, columns)
            survey = None if picked.money or table.known.money else Survey()
            if survey:
                table.warnings[:0] = _guesses(table, columns)
            listing = list_rows(table, columns.chosen, guild_id, survey)
        if survey and (rivals := survey.rivals(columns.chosen)):
            question = Refusal("import_which_money", names=listed((*columns.chosen.money, *rivals)))
            return Reading(question, columns.in_doubt(rivals))
        return Reading(judge(listing, clamp=clamp, skip=skip, past_limit=past_limit), columns)
    except Refusal as refusal:
        return Reading(refusal, columns)


def _guesses(table: RawTable, columns: Columns) -> list[Refusal]:
    chosen = excerpt(" + ".join(columns.chosen.money))
    if not table.has_names and chosen.isdecimal():
        return [Refusal("import_no_header", column=int(chosen))]
    others = [excerpt(field) for field in columns.left_out if names.is_money(field)]
    return [Refusal("import_column_chosen", chosen=chosen, other=other) for other in others[:1]]


@contextmanager
def _tables(data: bytes, guild_id: int) -> Iterator[list[RawTable]]:
    """The format is told from the content, since a file's name proves nothing."""
    if len(data) > MAX_FILE_BYTES:
        raise Refusal("import_too_large", limit=MAX_FILE_BYTES // MEBIBYTE)
    if not data.startswith(database.SQLITE_MAGIC):
        yield _tables_of_text(data, guild_id)
        return
    with database.opened(data) as db:
        tables = [nadeko.read(db)] if nadeko.recognises(db) else database.tables_of(db, guild_id)
        for table in tables if database.is_in_wal_mode(data) else ():
            table.warnings.append(Refusal("import_wal_mode"))
        yield tables


def _tables_of_text(data: bytes, guild_id: int) -> list[RawTable]:
    if data.startswith(_PACKED):
        raise Refusal("import_packed")
    if len(data) > MAX_TEXT_BYTES:
        raise Refusal("import_text_too_large", limit=MAX_TEXT_BYTES // MEBIBYTE)
    text = decode(data)
    opening = text[:10_000].lstrip()
    if not opening:
        raise Refusal("import_empty")
    if not _JSON_OPENING.match(opening):
        return [sheet.read(text)]

    documents = jsontree.parse(text)
    if len(documents) == 1 and red.recognises(documents[0]):
        return [red.read(documents[0], guild_id)]
    tables, missing = tables_in(documents, guild_id), unbelievaboat.missing_pages(documents)
    for table in tables:
        unbelievaboat.recognise(table)
        table.warnings += missing
    return tables
