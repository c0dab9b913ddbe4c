"""Takes each member's id and money out of a table's records, for one server."""

from collections.abc import Iterator
from decimal import Context, Decimal
from functools import reduce

from bot.imports import names
from bot.imports.amounts import bears_out_thousands, doubtful_mark, has_float_noise, read_amount
from bot.imports.balances import HUNDREDTH, MAX_CHIPS
from bot.imports.ids import read_id, rounded_by_javascript, rounded_by_spreadsheet
from bot.imports.jsontree import REPEATED
from bot.imports.maybe_money import Survey
from bot.imports.rows import Fields, RawRow, RawTable, Row, excerpt, listed, require_room_for
from bot.imports.sheet import Sheet
from bot.imports.text import as_text, is_kept_as_text
from bot.refusal import Refusal

_ABSENT = object()
"""A field that a row lacks, which is less remarkable than an empty one."""
_NOISE = Decimal("1e-6")
"""A float that is less than this below 0 is no debt."""
# What overflows becomes infinite, and is refused as that.
_ADD = Context(prec=1000, traps=[]).add


def list_rows(table: RawTable, fields: Fields, guild_id: int, survey: Survey | None) -> list[Row]:
    """Refuses with a question, if the survey or the way that amounts are written leaves one."""
    assert fields.member
    rows: list[Row] = []
    written_ids: list[object] = []
    written_money: list[list[object]] = [[] for _ in fields.money]
    for record, doubt in _of_server(table, fields, guild_id):
        number, cells, flaw = record
        if survey:
            survey.add(record)
        user = doubt or _id(cells.get(fields.member), fields.member, number)
        rows.append(Row(number, user, flaw or ""))
        require_room_for(len(rows))
        written_ids.append(cells.get(fields.member))
        for column, field in zip(written_money, fields.money, strict=True):
            column.append(_ABSENT if flaw else cells.get(field, _ABSENT))

    if survey and (rivals := survey.rivals()):
        raise Refusal("import_which_money", names=listed((*fields.money, *rivals)))
    for column in () if fields.decimal_mark else written_money:
        _require_clear_marks(table, rows, column)
    _add_up(table, rows, fields, written_money)
    if not fields.trust_ids:
        _refuse_rounded_ids(table, rows, written_ids)
    return rows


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


def _require_clear_marks(table: RawTable, rows: list[Row], column: list[object]) -> None:
    for row, cell in zip(rows, column, strict=True):
        text = as_text(cell) if isinstance(cell, str) else ""
        if not text.isdecimal() and (mark := doubtful_mark(text)):
            # A program writes 12.125 beside 40, and means decimals.
            may_group = table.source == "csv" or mark == ","
            if may_group and bears_out_thousands(mark, map(as_text, column)):
                return
            raise Refusal("import_which_mark", row=row.number, value=excerpt(text))


def _add_up(table: RawTable, rows: list[Row], fields: Fields, columns: list[list[object]]) -> None:
    # Many bots keep floats. In a sheet, though, 1.2345 may be a person's slip.
    has_floats = table.source != "csv" or bool(fields.decimal_mark)
    blanks, rounded = [], 0
    for index, cells in enumerate(zip(*columns, strict=True)):
        number, user, flaw = rows[index]
        parts = [
            _amount(cell, field, number, fields.decimal_mark)
            for cell, field in zip(cells, fields.money, strict=True)
            if cell is not _ABSENT
        ]
        balance = flaw or _sum(parts)
        if isinstance(balance, Decimal) and balance.is_finite() and -_NOISE < balance < MAX_CHIPS:
            if "" in parts:
                blanks.append(number)
            nearest = balance.quantize(HUNDREDTH).copy_abs()
            if nearest != balance and (has_floats or has_float_noise(balance)):
                balance, rounded = nearest, rounded + 1
        rows[index] = Row(number, user, balance)
    if blanks:
        table.warnings.append(Refusal("import_blank_as_zero", rows=len(blanks), row=blanks[0]))
    if rounded:
        table.warnings.append(Refusal("import_floats_rounded", members=rounded))


def _amount(cell: object, field: str, row: int, mark: str | None) -> Decimal | str | Refusal:
    if cell is REPEATED:
        return Refusal("import_field_twice", row=row, key=excerpt(field))
    if type(cell) in (int, float, Decimal):
        return Decimal(str(cell))
    return read_amount(as_text(cell), mark)


def _sum(parts: list[Decimal | str | Refusal]) -> Decimal | str | Refusal:
    """An empty bank beside a wallet is 0. Whatever else is no number stands for the whole."""
    numbers = []
    for part in parts:
        if isinstance(part, Decimal):
            numbers.append(part)
        elif part != "":
            return part
    return reduce(_ADD, numbers) if numbers else ""


def _refuse_rounded_ids(table: RawTable, rows: list[Row], written: list[object]) -> None:
    ids = [(index, row.user) for index, row in enumerate(rows) if isinstance(row.user, int)]
    rounded: set[int] = set()
    # An id kept as text was never at risk, so it says nothing for or against the others.
    if isinstance(table, Sheet):
        ids = [(index, user) for index, user in ids if not is_kept_as_text(written[index])]
        rounded = rounded_by_spreadsheet([user for _, user in ids], is_export=table.is_export)
    elif table.source != "nadeko":
        ids = [(index, user) for index, user in ids if not isinstance(written[index], str)]
        rounded = rounded_by_javascript([user for _, user in ids])
    for index, user in ids:
        if user in rounded:
            row, value = rows[index], excerpt(as_text(written[index]))
            refusal = Refusal("import_rounded_id", row=row.number, value=value)
            rows[index] = row._replace(user=refusal)
