"""A spreadsheet saved as CSV: one column of user ids and one of balances."""

import re
from typing import NamedTuple

from bot.imports.amounts import doubtful_mark, read_amount
from bot.imports.columns import Columns, name_of
from bot.imports.ids import read_id, rounded_by_spreadsheet
from bot.imports.records import split
from bot.imports.rows import Listing, Row, excerpt, require_room_for
from bot.imports.text import plain
from bot.refusal import Refusal

_TOTAL_LABELS = {"total", "totals", "grandtotal", "sum", "合計", "総計", "計"}
_KEPT_AS_TEXT = re.compile(r"""="([^"]*)"|'([^']*)'?""")
_DIGIT = re.compile(r"\d")


class _Entry(NamedTuple):
    row: int
    user: str
    balance: str
    id_is_text: bool
    misfit: Refusal | None


def read(text: str) -> Listing:
    columns, records = split(text)
    listing = Listing("csv", warnings=_choices_made(columns))

    entries: list[_Entry] = []
    last_cells: list[str] = []
    for row, cells in records:
        entry = _entry(row, cells, columns)
        if cells != columns.header and not _is_caption(entry, is_first=not entries):
            entries.append(entry)
            last_cells = cells
            require_room_for(len(entries) - 1)  # The last may prove to be a total.
    if entries and _is_total(entries[-1], last_cells):
        listing.warnings.append(Refusal("import_total_row", row=entries.pop().row))
    require_room_for(len(entries))

    if (index := doubtful_mark([entry.balance for entry in entries])) is not None:
        row, value = entries[index].row, excerpt(entries[index].balance)
        listing.warnings.append(Refusal("import_read_as_thousands", row=row, value=value))
    listing.rows = [
        Row(entry.row, user, entry.misfit or read_amount(entry.balance, entry.row))
        for entry, user in zip(entries, _users(entries), strict=True)
    ]
    return listing


def _choices_made(columns: Columns) -> list[Refusal]:
    if not columns.header:
        return [Refusal("import_no_header", column=columns.balance + 1)]
    if columns.passed_over:
        chosen, other = columns.header[columns.balance].strip(), columns.passed_over
        return [Refusal("import_column_chosen", chosen=excerpt(chosen), other=excerpt(other))]
    return []


def _entry(row: int, cells: list[str], columns: Columns) -> _Entry:
    user, id_is_text = _cell(cells, columns.user)
    balance, _ = _cell(cells, columns.balance)
    return _Entry(row, user, balance, id_is_text, columns.misfit(cells, row))


def _cell(cells: list[str], index: int) -> tuple[str, bool]:
    """The cell's text, and whether it was written as ="123" or '123 to keep it from rounding."""
    text = plain(cells[index]) if index < len(cells) else ""
    if match := _KEPT_AS_TEXT.fullmatch(text):
        return match[1] or match[2] or "", True
    return text, False


def _is_caption(entry: _Entry, *, is_first: bool) -> bool:
    """A row that says nothing of any member, such as the units under the header."""
    if _DIGIT.search(entry.balance):
        return False
    return not entry.user or (is_first and entry.user.startswith(("(", "[", "-")))


def _is_total(entry: _Entry, cells: list[str]) -> bool:
    labels = [entry.user] if entry.user else cells
    return any(name_of(label) in _TOTAL_LABELS for label in labels)


def _users(entries: list[_Entry]) -> list[int | Refusal]:
    users = [read_id(entry.user, entry.row) for entry in entries]
    # An id kept as text was never at risk, so it says nothing for or against the others.
    at_risk = [user for entry, user in zip(entries, users, strict=True) if not entry.id_is_text]
    rounded = rounded_by_spreadsheet([user for user in at_risk if isinstance(user, int)])
    return [
        Refusal("import_rounded_id", row=entry.row, value=excerpt(entry.user))
        if user in rounded and not entry.id_is_text
        else user
        for entry, user in zip(entries, users, strict=True)
    ]
