"""Tells by its values, and not by its name, whether a field that was left out might be money."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import combinations

from bot.imports import names
from bot.imports.amounts import read_amount
from bot.imports.ids import PLAUSIBLE_IDS
from bot.imports.rows import Fields, RawRow, excerpt
from bot.imports.text import as_text
from bot.refusal import Refusal

_FIELDS_KEPT = 2000
_VALUES_KEPT = 500
_ROWS_ADDED_UP = 100
_PARTS_TRIED = 10

# A level or a streak stays under this, and under a fifth of the largest balance.
_COUNTERS_BELOW = 100
_COUNTERS_SHARE = 5
# From 2015 to 2040, in seconds and in milliseconds.
_TIMES = ((1.42e9, 2.21e9), (1.42e12, 2.21e12))


class Survey:
    """The different values in each field of some records. A bank may be empty for many rows."""

    def __init__(self, records: Iterable[RawRow] = ()) -> None:
        self._seen: dict[str, set[object]] = {}
        self._first: list[RawRow] = []
        for record in records:
            self.add(record)

    def add(self, record: RawRow) -> None:
        if record.flaw:
            return
        if len(self._first) < _ROWS_ADDED_UP:
            self._first.append(record)
        for field, cell in record.cells.items():
            if (seen := self._seen.get(field)) is None and len(self._seen) < _FIELDS_KEPT:
                seen = self._seen[field] = set()
            if seen is not None and len(seen) < _VALUES_KEPT and not isinstance(cell, (dict, list)):
                seen.add(cell)

    def rivals(self, chosen: Fields) -> dict[str, str]:
        """The fields that leave the chosen balance in doubt, each with an example."""
        used = (chosen.member, chosen.server, *chosen.money)
        others = {f: found for f in self._seen if f not in used and (found := self._amounts(f))}
        if len(chosen.money) == 1 and self._is_total(chosen.money[0], list(others)):
            return {}
        rivals = set(filter(_has_money_name, others))
        # A wallet and a bank make a whole account, so only a name like theirs casts doubt on it.
        if sum(bool(self._amounts(field)) for field in chosen.money) < 2:
            rivals.update(self.like_money(others, self.largest(chosen.money)))
        return {field: excerpt(max(others[field])) for field in others if field in rivals}

    def like_money(self, fields: Iterable[str], largest_balance: Decimal) -> Iterator[str]:
        for field in fields:
            amounts = self._amounts(field)
            is_key = names.called([field], names.MEMBER)  # such as a running `id`
            is_known = is_key or names.called([field.rpartition(".")[2]], names.PROGRESS)
            if amounts and not is_known and not _is_something_else(amounts, largest_balance):
                yield field

    def largest(self, fields: Iterable[str]) -> Decimal:
        cells = (cell for field in fields for cell in self._seen.get(field, ()))
        return max((_amount(as_text(cell)) or Decimal(0) for cell in cells), default=Decimal(0))

    def _amounts(self, field: str) -> list[Decimal]:
        """Those other than 0, unless most of the field is words."""
        texts = set(map(as_text, self._seen.get(field, ()))) - {""}
        amounts = [amount for amount in map(_amount, texts) if amount is not None]
        return [each for each in amounts if each] if 2 * len(amounts) >= len(texts) else []

    def _is_total(self, field: str, others: list[str]) -> bool:
        """Whether, in most rows, it is the sum of other fields."""
        others = sorted(others, key=names.is_money_within, reverse=True)[:_PARTS_TRIED]
        rows = [
            {f: float(_amount(as_text(record.cells.get(f))) or 0) for f in (field, *others)}
            for record in self._first
        ]
        rows = [row for row in rows if row[field]]
        return any(
            2 * sum(abs(row[field] - sum(row[f] for f in parts)) < 0.01 for row in rows) > len(rows)
            for size in (2, 3, 1)
            for parts in combinations(others, size)
            # One part alone is a copy, which says nothing about any other field.
            if size > 1 or len(others) == 1
        )


def _has_money_name(field: str) -> bool:
    """`extra.bank` has, but `stats.total` and `levels.points` are of something else."""
    return names.is_money(field) or bool(names.called([field.rpartition(".")[2]], names.BANK))


def _amount(text: str) -> Decimal | None:
    amount = read_amount(text, 0)
    if isinstance(amount, Refusal):  # 1234.500 is no sure balance, but it is a number
        amount = read_amount(f"{text}0", 0)
    if isinstance(amount, Decimal) and amount.copy_abs() < PLAUSIBLE_IDS.start:
        return amount
    return None


def _is_something_else(amounts: list[Decimal], largest_balance: Decimal) -> bool:
    """Times, small counters, or places in a ranking."""
    least, most = min(amounts), max(amounts)
    if any(start <= float(least) and float(most) <= end for start, end in _TIMES):
        return True
    if any(amount != amount.to_integral_value() for amount in amounts):
        return False
    size = max(most, -least)
    is_counter = size < _COUNTERS_BELOW and size * _COUNTERS_SHARE <= largest_balance
    return is_counter or 1 < len(amounts) == most - least + 1
