"""Finds the fields that were left out and might be money, so that the admin is asked about them."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import isclose

from bot.imports import names
from bot.imports.amounts import rough_number
from bot.imports.ids import PLAUSIBLE_IDS
from bot.imports.rows import Fields, RawRow, excerpt
from bot.imports.text import as_text


@dataclass(slots=True)
class _Tally:
    has_money_name: bool
    example: str = ""
    total: float = 0
    numbers: int = 0
    words: int = 0
    last_word: str = ""

    def add(self, text: str) -> None:
        number = rough_number(text)
        if number is None and not (self.has_money_name and any(map(str.isdecimal, text))):
            self.words += text not in ("", self.last_word)  # A run of "n/a" counts once.
            self.last_word = text or self.last_word
        elif number != 0 and (self.has_money_name or not _is_time_or_id(number or 0)):
            self.numbers += 1
            self.total += number or 0
            self.example = self.example or excerpt(text)


class Survey:
    """What each field holds in all the rows, since only the last member may use the bank."""

    def __init__(self, fields: Iterable[str], chosen: Fields, rows: Iterable[RawRow] = ()) -> None:
        used = (chosen.member, chosen.server, *chosen.money)
        self._others = [f for f in fields if f not in used and not names.is_not_money(f)]
        self._money = chosen.money if self._others and len(chosen.money) == 1 else ()
        self._tallies = {f: _Tally(names.is_money_within(f)) for f in (*self._others, *self._money)}
        for row in rows:
            self.add(row)

    def add(self, row: RawRow) -> None:
        for field, cell in row.cells.items() if self._others and not row.flaw else ():
            if tally := self._tallies.get(field):
                tally.add(as_text(cell))

    def rivals(self) -> dict[str, str]:
        """Each with an example. There are none if they add up to the field that was chosen."""
        rivals = {
            field: tally
            for field in self._others
            if (tally := self._tallies[field]).numbers
            if tally.has_money_name or tally.numbers >= tally.words
        }
        # One field that equals the balance may be a second purse with the same starting sum.
        if self._money and (len(rivals) > 1 or any(map(names.is_money, rivals))):
            parts = sum(tally.total for tally in rivals.values())
            if isclose(self._tallies[self._money[0]].total, parts, rel_tol=1e-12):
                return {}
        return {field: tally.example for field, tally in rivals.items()}


def _is_time_or_id(number: float) -> bool:
    """Times are those from 2015 to 2040, in seconds or in milliseconds."""
    return 1.42e9 < number < 2.21e9 or 1.42e12 < number < 2.21e12 or number >= PLAUSIBLE_IDS.start
