"""A spreadsheet saved as CSV, with the titles, totals and stray separators that people leave."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from bot.imports import names
from bot.imports.amounts import readings
from bot.imports.export import HEADER
from bot.imports.ids import is_like_id
from bot.imports.records import opening, records, separators
from bot.imports.rows import Fields, RawRow, RawTable
from bot.imports.text import as_text
from bot.refusal import Refusal

_DIGIT = re.compile(r"\d")
_REST_OF_NUMBER = re.compile(r"\d{1,3}(?:\.\d+)?\D*")
_SURPLUS = "\0"
"""No field has this name. Under it are the cells of a record that lie beyond the last heading."""


@dataclass
class Sheet(RawTable):
    header: list[str] = field(default_factory=list)
    """As written, and empty if the file has none."""
    is_export: bool = False
    """Whether it begins exactly as this bot's own do. Few spreadsheets end their lines so."""

    def members(self, fields: Fields) -> Iterator[RawRow]:
        """The records but for captions, repeated headers and a last row of totals."""
        assert fields.member
        money = [self.fields.index(name) for name in fields.money]
        used = {*money, *(self.fields.index(f) for f in (fields.member, fields.server) if f)}
        last: RawRow | None = None
        for number, named, _ in self.records:
            cells, user = _in_order(named), as_text(named.get(fields.member))
            is_caption = not user or (last is None and user.startswith(("(", "[", "-")))
            if is_caption and not any(_DIGIT.search(str(named.get(f))) for f in fields.money):
                continue
            if cells != self.header:
                if last:
                    yield last
                is_ragged = self._is_ragged(cells, money, used)
                flaw = Refusal("import_ragged_row", row=number) if is_ragged else None
                last = RawRow(number, named, flaw)
        if last and _is_total(last, fields.member):
            self.warnings.append(Refusal("import_total_row", row=last.number))
        elif last:
            yield last

    def _is_ragged(self, cells: list[str], money: list[int], used: set[int]) -> bool:
        """Whether a row's cells may not be under their headings."""
        width = len(self.fields)
        for after in (index + 1 for index in money if index + 1 not in used):
            # An unquoted 1,250 must not pass for 1, even once a spreadsheet has padded the header.
            has_room_to_spill = len(cells) > width or self.header[after : after + 1] == [""]
            if has_room_to_spill and after < len(cells) and _REST_OF_NUMBER.fullmatch(cells[after]):
                return True
        # A short row could lack any of its cells, unless those that matter come first.
        lacks_named = len(cells) < width and (not self.header or any(self.header[len(cells) :]))
        return bool("".join(cells[width:]).strip()) or (lacks_named and max(used) >= len(used))


def read(text: str) -> Sheet:
    """By whichever separator gives it a known header, or a column of ids."""
    openings = {separator: opening(text, separator) for separator in separators(text)}
    for find_header in (_named_header, _header_above_ids, _header_of_money):
        for separator, rows in openings.items():
            if found := find_header(rows):
                return _sheet(text, separator, *found)
    raise Refusal("import_unknown_format")


def _sheet(text: str, separator: str, header_row: int, header: list[str], width: int) -> Sheet:
    labels: dict[str, None] = {}
    for position, cell in enumerate(header or [""] * width, 1):
        label = cell.replace(_SURPLUS, "").strip() or str(position)
        while label in labels:
            label += f" ({position})"
        labels[label] = None
    rows = (
        RawRow(row, {**dict(zip(labels, cells, strict=False)), _SURPLUS: cells[width:]})
        for row, cells in records(text, separator)
        if row > header_row
    )
    is_ours = text.startswith(HEADER)
    return Sheet("csv", [*labels], rows, has_names=bool(header), header=header, is_export=is_ours)


_Header = tuple[int, list[str], int] | None
"""The row after which the members begin, the headings if there are any, and the width."""


def _named_header(rows: list[tuple[int, list[str]]]) -> _Header:
    return _header_of_money([row for row in rows if names.called(row[1], names.MEMBER)])


def _header_of_money(rows: list[tuple[int, list[str]]]) -> _Header:
    for number, cells in rows:
        if len(cells) > 1 and names.called(cells, names.WALLET + names.BANK):
            return number, cells, len(cells)
    return None


def _header_above_ids(rows: list[tuple[int, list[str]]]) -> _Header:
    """A row above them that has a number is no heading, but a member whose id is broken."""
    header: tuple[int, list[str]] = (0, [])
    for index, (number, cells) in enumerate(rows):
        texts = [text for text in map(as_text, cells) if text]
        if len(cells) > 1 and any(map(is_like_id, texts)):
            return (*header, len(header[1] or cells)) if _is_table(rows[index:]) else None
        if len(texts) < 2:
            header = (number, [])  # a title
        elif not any(map(readings, texts)):
            header = (number, cells)
    return None


def _is_table(rows: list[tuple[int, list[str]]]) -> bool:
    """Whether at least half have an id where the first does, and are no tuples of some program."""
    at = next(index for index, cell in enumerate(rows[0][1]) if is_like_id(as_text(cell)))
    fitting = sum(
        len(cells) > max(at, 1) and is_like_id(as_text(cells[at])) and not _is_tuple(cells)
        for _, cells in rows
    )
    return 2 * fitting >= len(rows)


def _is_tuple(cells: list[str]) -> bool:
    """A bracket opens in its first cell, and closes only at its end."""
    opened = sum(map(cells[0].count, "([{")) > sum(map(cells[0].count, ")]}"))
    return opened and "".join(cells).rstrip(",; ").endswith((")", "]", "}"))


def _in_order(named: object) -> list[str]:
    assert isinstance(named, dict)
    *cells, surplus = named.values()
    return [*cells, *surplus]


def _is_total(record: RawRow, member: str) -> bool:
    user = as_text(record.cells.get(member))
    labels = [user] if user else _in_order(record.cells)
    return bool(names.called(labels, names.TOTAL_ROW))
