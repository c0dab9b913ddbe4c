"""Takes each member's id and money out of a table's records, for one server."""

import re
from collections.abc import Iterator, Sequence
from decimal import Context, Decimal
from functools import reduce

from bot.imports import names
from bot.imports.amounts import bears_out_thousands, doubtful_mark, has_float_noise, read_amount
from bot.imports.balances import HUNDREDTH, MAX_CHIPS
from bot.imports.ids import read_id, rounded_by_javascript, rounded_by_spreadsheet
from bot.imports.jsontree import REPEATED
from bot.imports.maybe_money import Survey
from bot.imports.rows import (
    Fields,
    Listing,
    RawRow,
    RawTable,
    Row,
    excerpt,
    listed,
    require_room_for,
)
from bot.imports.sheet import Sheet
from bot.imports.text import as_text, is_kept_as_text
from bot.refusal import Refusal

_AS_PROGRAMS_WRITE = re.compile(
    r"[+-]?(?:[0-9]{1,400}(?:\.[0-9]{1,400})?(?:[eE][+-]?[0-9]{1,9})?|Infinity)"
)
_ABSENT = object()
"""A field that a row lacks, which is less remarkable than an empty one."""
_NOISE = Decimal("1e-6")
"""A float that is less than this below 0 is no debt."""
# What overflows becomes infinite, and is refused as that.
_ADD = Context(prec=1000, traps=[]).add


def list_rows(table: RawTable, fields: Fields, guild_id: int, survey: Survey | None) -> Listing:
    """Refuses with a question, if the survey or the way that amounts are written leaves one."""
    assert fields.member
    is_sheet = isinstance(table, Sheet)
    listing = Listing(table.source, [], table.warnings)
    written_ids: list[object] = []
    written_money: list[list[object]] = [[] for _ in fields.money]
    for record, doubt in _of_server(table, fields, guild_id):
        number, cells, flaw = record
        if survey:
            survey.add(record)
        user = doubt or _id(cells.get(fields.member), fields.member, number)
        listing.rows.append(Row(number, user, flaw or ""))
        require_room_for(len(listing.rows))
        written_ids.append(cells.get(fields.member))
        for column, field in zip(written_money, fields.money, strict=True):
            column.append(_ABSENT if flaw else cells.get(field, _ABSENT))

    if survey and (rivals := survey.rivals()):
        raise Refusal("import_which_money", names=listed((*fields.money, *rivals)))
    for column in () if fields.decimal_mark else written_money:
        _require_clear_marks(listing.rows, column, is_sheet)
    _add_up(listing, fields, written_money, is_sheet)
    if not fields.trust_ids:
        _refuse_rounded_ids(listing, table, written_ids)
    _round_floats(listing, only_noise=is_sheet and not fields.decimal_mark)
    return listing


def _of_server(
    table: RawTable, fields: Fields, guild_id: int
) -> Iterator[tuple[RawRow, Refusal | None]]:
    """This server's records, and those whose server is in doubt with the reason."""
    others: set[int] = set()
    has_ours = False
    for record in table.members(fields) if isinstance(table, Sheet) else table.records:
        written = as_text(record.cells.get(fields.server)) if fields.server else ""
        server = read_id(written, record.number) if fields.server else guild_id
        if server == guild_id:
            has_ours = True
            yield record, None
        elif record.flaw or isinstance(server, Refusal):
            doubt = Refusal("import_bad_id", row=record.number, value=excerpt(written))
            yield record, record.flaw or doubt
        else:
            others.add(server)
    if others and not has_ours:
        raise Refusal("import_other_servers", guild=guild_id, servers=len(others))
    if others:
        table.warnings.append(Refusal("import_servers_left_out", servers=len(others)))
    if not fields.server and names.called(table.fields, names.SERVER):
        table.warnings.append(Refusal("import_all_servers"))


def _id(value: object, field: str, row: int) -> int | Refusal:
    if value is REPEATED:
        return Refusal("import_field_twice", row=row, key=excerpt(field))
    return read_id(as_text(value), row)


def _require_clear_marks(rows: list[Row], column: Sequence[object], is_sheet: bool) -> None:
    texts = [as_text(cell) if isinstance(cell, str) else "" for cell in column]
    for row, text in zip(rows, texts, strict=True):
        if not text.isdecimal() and (mark := doubtful_mark(text)):
            # A program writes 12.125 beside 40, and means decimals.
            if (is_sheet or mark == ",") and bears_out_thousands(mark, map(as_text, column)):
                return
            raise Refusal("import_which_mark", row=row.number, value=excerpt(text))


def _add_up(listing: Listing, fields: Fields, columns: list[list[object]], is_sheet: bool) -> None:
    def amount(cell: object, field: str, row: int) -> Decimal | str | Refusal:
        if cell is REPEATED:
            return Refusal("import_field_twice", row=row, key=excerpt(field))
        if isinstance(cell, Decimal):
            return cell
        text = as_text(cell)
        is_typed = is_sheet or (fields.decimal_mark and isinstance(cell, str))
        if not is_typed and _AS_PROGRAMS_WRITE.fullmatch(text):
            return Decimal(text)
        return read_amount(text, fields.decimal_mark)

    blanks: list[int] = []
    for index, cells in enumerate(zip(*columns, strict=True)):
        number, user, flaw = listing.rows[index]
        parts = [
            amount(cell, field, number)
            for cell, field in zip(cells, fields.money, strict=True)
            if cell is not _ABSENT
        ]
        listing.rows[index] = Row(number, user, balance := flaw or _sum(parts))
        if "" in parts and isinstance(balance, Decimal):
            blanks.append(number)
    if blanks:
        listing.warnings.append(Refusal("import_blank_as_zero", rows=len(blanks), row=blanks[0]))


def _sum(parts: list[Decimal | str | Refusal]) -> Decimal | str | Refusal:
    """An empty bank beside a wallet is 0. Whatever else is no number stands for the whole."""
    numbers = []
    for part in parts:
        if isinstance(part, Decimal):
            numbers.append(part)
        elif part != "":
            return part
    return reduce(_ADD, numbers) if numbers else ""


def _refuse_rounded_ids(listing: Listing, table: RawTable, written: list[object]) -> None:
    ids = [(index, row.user) for index, row in enumerate(listing.rows) if isinstance(row.user, int)]
    rounded: set[int] = set()
    # An id kept as text was never at risk, so it says nothing for or against the others.
    if isinstance(table, Sheet):
        ids = [(index, user) for index, user in ids if not is_kept_as_text(written[index])]
        rounded = rounded_by_spreadsheet([user for _, user in ids], is_export=table.is_export)
    elif listing.source != "nadeko":
        ids = [(index, user) for index, user in ids if not isinstance(written[index], str)]
        rounded = rounded_by_javascript([user for _, user in ids])
    for index, user in ids:
        if user in rounded:
            row, value = listing.rows[index], excerpt(as_text(written[index]))
            refusal = Refusal("import_rounded_id", row=row.number, value=value)
            listing.rows[index] = row._replace(user=refusal)


def _round_floats(listing: Listing, *, only_noise: bool) -> None:
    """Many bots keep floats. In a sheet, though, 1.2345 may be a person's slip."""
    rounded = 0
    for index, row in enumerate(listing.rows):
        exact = row.balance
        if not (isinstance(exact, Decimal) and exact.is_finite() and -_NOISE < exact < MAX_CHIPS):
            continue
        balance = exact.quantize(HUNDREDTH).copy_abs()
        if balance != exact and (not only_noise or has_float_noise(exact)):
            listing.rows[index] = row._replace(balance=balance)
            rounded += 1
    if rounded:
        listing.warnings.append(Refusal("import_floats_rounded", members=rounded))
