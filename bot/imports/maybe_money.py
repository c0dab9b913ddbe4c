"""Finds the fields that were left out and might be money, so that the admin is asked about them."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import inf, isclose

from bot.imports import names
from bot.imports.amounts import rough_number
from bot.imports.ids import is_like_id
from bot.imports.rows import Fields, RawRow, excerpt
from bot.imports.text import as_text

# From 2015 to 2040, in seconds and in milliseconds.
_TIMES = ((1.42e9, 2.21e9), (1.42e12, 2.21e12))


@dataclass(slots=True)
class _Tally:
    """Of one field's cells, other than empty ones and zeros."""

    example: str = ""
    total: float = 0
    least: float = inf
    most: float = -inf
    numbers: int = 0
    words: int = 0
    last_word: str = ""

    def add(self, text: str) -> None:
        if (number := rough_number(text)) is None or (len(text) > 16 and is_like_id(text)):
            self.words += text not in ("", self.last_word)  # A run of "n/a" counts once.
            self.last_word = text or self.last_word
        elif number:
            self.numbers += 1
            self.total += number
            if number < self.least:
                self.least = number
            if number > self.most:
                self.most, self.example = number, text

    def may_be_money(self, field: str) -> bool:
        if names.is_money_within(field):
            return self.numbers > 0 or any(map(str.isdecimal, self.last_word))
        is_time = any(start <= self.least and self.most <= end for start, end in _TIMES)
        return self.numbers >= max(self.words, 1) and not is_time


class Survey:
    """What each field holds in all the rows, since only the last member may use the bank."""

    def __init__(self, fields: Iterable[str], chosen: Fields, rows: Iterable[RawRow] = ()) -> None:
        self._money = chosen.money
        self._tallies = {
            field: _Tally()
            for field in fields
            if field not in (chosen.member, chosen.server) and not names.is_not_money(field)
        }
        if self._tallies.keys() <= {*chosen.money}:
            self._tallies.clear()
        for row in rows:
            self.add(row)

    def add(self, row: RawRow) -> None:
        for field, cell in row.cells.items() if self._tallies and not row.flaw else ():
            if tally := self._tallies.get(field):
                tally.add(as_text(cell))

    def rivals(self) -> dict[str, str]:
        """The fields that leave the chosen balance in doubt, each with an example."""
        rivals = {
            field: tally
            for field, tally in self._tallies.items()
            if field not in self._money and tally.may_be_money(field)
        }
        if self._is_total_of(rivals):
            return {}
        return {field: excerpt(each.example or each.last_word) for field, each in rivals.items()}

    def _is_total_of(self, parts: dict[str, _Tally]) -> bool:
        # One part that equals the balance may be a second purse with the same starting sum.
        if len(self._money) != 1 or (len(parts) < 2 and not any(map(names.is_money, parts))):
            return False
        total = self._tallies.get(self._money[0], _Tally()).total
        return isclose(total, sum(part.total for part in parts.values()), rel_tol=1e-12)
