"""The one way in: a reader finds a file's tables, and the same steps follow for every format."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from bot.imports import database, jsontree, nadeko, red, sheet, unbelievaboat
from bot.imports.balances import CLAMPABLE_REASONS, Balances, judge
from bot.imports.columns import Columns, choose, require_complete
from bot.imports.jsontables import tables_in
from bot.imports.limits import MAX_FILE_BYTES, MAX_TEXT_BYTES, MEBIBYTE
from bot.imports.listing import list_rows
from bot.imports.maybe_money import Survey
from bot.imports.rows import Fields, RawTable
from bot.imports.text import decode
from bot.refusal import Refusal

# Zip (and so .xlsx and .ods), .xls, gzip, 7-Zip and RAR.
_PACKED = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!\x1a")

# A bracket alone is not enough: a CSV's title may be "[EU] Balances". JSON under a comment is
# still taken for JSON, so that the refusal points at the comment.
_JSON_OPENING = re.compile(r"""(?://[^\n]*+\s*+)*+(?:\{\s*+["'}/]|\[\s*+[\[\]{/])""")
# Only what stands before the first id is searched, since a member's name could be anything.
_SQL = re.compile(
    r"\APGDMP|FROM stdin;|(?:^|;)[ \t]*+(?:CREATE TABLE|(?:INSERT|REPLACE)(?: \w+){0,2} INTO)\b",
    re.IGNORECASE | re.MULTILINE,
)
_ID_DIGITS = re.compile(r"[0-9]{17}")
_FLAWS_KEPT = 3


class Reading(NamedTuple):
    outcome: Balances | Refusal
    columns: Columns | None
    """None if the file was refused before any table was found in it."""
    flaws: tuple[Refusal, ...] = ()
    """The first few rows that were refused, if that is why the file was."""
    remedies: Mapping[str, int] = {}
    """Those of "trust_ids", "clamp" and "skip" that are worth offering, and for how many rows."""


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
    the rows that are still in doubt. A refusal whose reason begins with `import_which_` is a
    question, which `fields` answers. A large file takes seconds, so keep this off an event loop.
    """
    outcome = examine(data, guild_id, fields or Fields(), {}, clamp=clamp, skip=skip).outcome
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
    columns = survey = None
    try:
        with _tables(data, guild_id) as tables:
            found, columns = choose(tables, guild_id, picked)
            table, chosen = require_complete(found, columns), columns.chosen
            if not (picked.money or table.known.money):
                survey = Survey(table.fields, chosen)
                if not table.has_names and chosen.money[0].isdecimal():
                    table.warnings.append(Refusal("import_no_header", column=int(chosen.money[0])))
            rows = list_rows(table, chosen, guild_id, survey)
        balances = judge(table, rows, past_limit, clamp)
    except Refusal as refusal:
        if columns and survey and refusal.reason == "import_which_money":
            columns = columns.in_doubt(survey.rivals())
        return Reading(refusal, columns)
    if skip or not (flaws := balances.skipped):
        return Reading(balances, columns)
    return Reading(flaws[0], columns, tuple(flaws[:_FLAWS_KEPT]), _remedies(balances))


def _remedies(balances: Balances) -> dict[str, int]:
    """A file with more unreadable rows than others was not understood, so nothing is offered."""
    flaws, read = balances.skipped, len(balances.by_user)
    clampable = sum(flaw.reason in CLAMPABLE_REASONS for flaw in flaws)
    if len(flaws) - clampable > read + clampable:
        return {}
    in_doubt = sum(
        flaw.reason == "import_rounded_id" and str(flaw.facts["value"]).isdecimal()
        for flaw in flaws
    )
    counts = {"trust_ids": in_doubt, "clamp": clampable, "skip": len(flaws) if read else 0}
    return {remedy: rows for remedy, rows in counts.items() if rows}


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
        raise Refusal("import_too_large", limit=MAX_TEXT_BYTES // MEBIBYTE)
    text = decode(data)
    opening = text[:10_000].lstrip()
    if not opening:
        raise Refusal("import_no_members")
    if not _JSON_OPENING.match(opening):
        if _SQL.search(_ID_DIGITS.split(text[:1_000_000], maxsplit=1)[0]):
            raise Refusal("import_sql_dump")
        return [sheet.read(text)]

    documents = jsontree.parse(text)
    if len(documents) == 1 and red.recognises(documents[0]):
        return [red.read(documents[0], guild_id)]
    tables, missing = tables_in(documents, guild_id), unbelievaboat.missing_pages(documents)
    for table in tables:
        unbelievaboat.recognise(table)
        table.warnings += missing
    return tables
