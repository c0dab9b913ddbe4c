"""Takes each member's id and money out of a table's records, for one server."""

import re
from collections.abc import Iterator
from decimal import Context, Decimal
from functools import reduce

from bot.imports import names
from bot.imports.amounts import (
    doubtful_mark,
    has_float_noise,
    read_amount,
    three_places_among_floats,
)
from bot.imports.balances import HUNDREDTH, MAX_CHIPS
from bot.imports.ids import read_id, rounded_by_javascript, rounded_by_spreadsheet
from bot.imports.jsontree import REPEATED
from bot.imports.maybe_money import Survey
from bot.imports.rows import Fields, Listing, RawRow, RawTable, Row, excerpt, require_room_for
from bot.imports.sheet import Sheet
from bot.imports.text import as_text, is_kept_as_text
from bot.refusal import Refusal

_AS_PROGRAMS_WRITE = re.compile(
    r"[+-]?(?:[0-9]{1,400}(?:\.[0-9]{1,400})?(?:[eE][+-]?[0-9]{1,9})?|Infinity)"
)
_NOISE = Decimal("1e-6")
"""A float that is less than this below 0 is no debt."""
# What overflows becomes infinite, and is refused as that.
_ADD = Context(prec=1000, traps=[]).add


def list_rows(table: RawTable, fields: Fields, guild_id: int, survey: Survey | None) -> Listing:
    assert fields.member
    is_sheet = isinstance(table, Sheet)
    listing = Listing(table.source, [], table.warnings)
    written_ids: list[object] = []
    written_money: list[list[str]] = [[] for _ in fields.money]
    blanks: list[int] = []
    for record, doubt in _of_server(table, fields, guild_id):
        number, cells, flaw = record
        if survey:
            survey.add(record)
        parts = [_amount(cells.get(field), field, number, is_sheet) for field in fields.money]
        user = doubt or _id(cells.get(fields.member), fields.member, number)
        listing.rows.append(Row(number, user, flaw or _sum(parts)))
        require_room_for(len(listing.rows))
        has_blank = "" in parts and any(not as_text(cells.get(f, 0)) for f in fields.money)
        if has_blank and isinstance(listing.rows[-1].balance, Decimal):
            blanks.append(number)
        written_ids.append(cells.get(fields.member))
        for column, field in zip(written_money, fields.money if is_sheet else (), strict=False):
            column.append(as_text(cells.get(field)))

    _refuse_rounded_ids(listing, written_ids)
    if blanks:
        listing.warnings.append(Refusal("import_blank_as_zero", rows=len(blanks), row=blanks[0]))
    _check_marks(listing, written_money)
    _round_floats(listing, only_noise=is_sheet)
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
            doubt = Refusal("import_bad_server", row=record.number, value=excerpt(written))
            yield record, record.flaw or doubt
        else:
            others.add(server)
    if others and not has_ours:
        raise Refusal("import_other_servers", guild=guild_id, servers=len(others))
    if others:
        table.warnings.append(Refusal("import_servers_left_out", servers=len(others)))
    if not fields.server and names.called(table.fields, names.SERVER):
        table.warnings.append(Refusal("import_any_server"))


def _id(value: object, field: str, row: int) -> int | Refusal:
    if value is REPEATED:
        return Refusal("import_field_twice", row=row, key=excerpt(field))
    return read_id(as_text(value), row)


def _amount(value: object, field: str, row: int, is_sheet: bool) -> Decimal | str | Refusal:
    if value is REPEATED:
        return Refusal("import_field_twice", row=row, key=excerpt(field))
    if isinstance(value, Decimal):
        return value
    text = as_text(value)
    if not is_sheet and _AS_PROGRAMS_WRITE.fullmatch(text):
        return Decimal(text)
    return read_amount(text, row)


def _sum(parts: list[Decimal | str | Refusal]) -> Decimal | str | Refusal:
    """An empty bank beside a wallet is 0. Whatever else is no number stands for the whole."""
    numbers = []
    for part in parts:
        if isinstance(part, Decimal):
            numbers.append(part)
        elif part != "":
            return part
    return reduce(_ADD, numbers) if numbers else ""


def _refuse_rounded_ids(listing: Listing, written: list[object]) -> None:
    ids = [(index, row.user) for index, row in enumerate(listing.rows) if isinstance(row.user, int)]
    rounded: set[int] = set()
    if listing.source == "csv":
        # An id kept as text was never at risk, so it says nothing for or against the others.
        ids = [(index, user) for index, user in ids if not is_kept_as_text(written[index])]
        rounded = rounded_by_spreadsheet([user for _, user in ids])
    elif listing.source != "nadeko" and not any(isinstance(value, str) for value in written):
        rounded = rounded_by_javascript([user for _, user in ids])
    for index, user in ids:
        if user in rounded:
            row, value = listing.rows[index], excerpt(as_text(written[index]))
            refusal = Refusal("import_rounded_id", row=row.number, value=value)
            listing.rows[index] = row._replace(user=refusal)


def _check_marks(listing: Listing, written_money: list[list[str]]) -> None:
    """A "12.125" is thousands, unless the rest of its column says otherwise."""
    for column in written_money:
        for index in three_places_among_floats(column):
            row, value = listing.rows[index], excerpt(column[index])
            refusal = Refusal("import_ambiguous_balance", row=row.number, value=value)
            listing.rows[index] = row._replace(balance=refusal)
    for column in written_money:
        if (first := doubtful_mark(column)) is not None:
            number, value = listing.rows[first].number, excerpt(column[first])
            listing.warnings.append(Refusal("import_read_as_thousands", row=number, value=value))
            break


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
