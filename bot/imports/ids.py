"""Discord user ids, and the marks that rounding leaves on them."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal

from bot.imports.rows import excerpt
from bot.refusal import Refusal

# Ids count time from 2015, and had 17 digits before Discord opened.
PLAUSIBLE_IDS = range(10**16, 2**63)

_SPREADSHEET_DIGITS = 15
_LONG_COLUMN = 1000
"""From this many ids on, some are sure to end in zeros by chance."""
_ID = re.compile(r"([0-9]{17,19})(?:[.,]0+)?|<@!?([0-9]{17,19})>")
_GROUPED = re.compile(r"[0-9]{1,3}([., '])(?:[0-9]{3}\1){4,5}[0-9]{3}")
_SCIENTIFIC = re.compile(r"[0-9](?:[.,][0-9]{1,30})?[eE]\+?0?1[678]")


def read_id(text: str, row: int) -> int | Refusal:
    digits = text.replace(grouped[1], "") if (grouped := _GROUPED.fullmatch(text)) else text
    if (match := _ID.fullmatch(digits)) and (user := int(match[1] or match[2])) in PLAUSIBLE_IDS:
        return user
    if _SCIENTIFIC.fullmatch(text):
        return Refusal("import_rounded_id", row=row, value=text)
    return Refusal("import_bad_id", row=row, value=excerpt(text))


def is_like_id(text: str) -> bool:
    """Whether it is an id, or was one until it was rounded."""
    return bool(_ID.fullmatch(text) or _GROUPED.fullmatch(text) or _SCIENTIFIC.fullmatch(text))


class IdColumn:
    """Judges which ids of a column have lost their last digits, without keeping them.

    A spreadsheet keeps 15 digits and pads with zeros, but a real id can end that way too. So such
    ids count as rounded when the column has no others, or more of them than chance gives.
    """

    def __init__(self, users: Iterable[int] = ()) -> None:
        self._count = self._suspects = 0
        self._by_chance = 0.0
        for user in users:
            self.add(user)

    def add(self, user: int) -> None:
        self._count += 1
        self._suspects += _is_suspect(user)
        # Many real ids are multiples of a large power of two, so a zero is one in five, not in ten.
        self._by_chance += 5.0 ** -_digits_at_risk(user)

    def is_rounded(self, user: int) -> bool:
        too_many = self._suspects == self._count or self._suspects > max(2, self._by_chance)
        return too_many and _is_suspect(user)


def rounded_by_spreadsheet(column: Sequence[int], *, is_export: bool) -> set[int]:
    """Chance excuses an id only in a long column, or in a file that is as this bot writes it."""
    trusts_chance = is_export or len(column) >= _LONG_COLUMN
    return set(filter(IdColumn(column).is_rounded if trusts_chance else _is_suspect, column))


def rounded_by_javascript(column: Sequence[int]) -> set[int]:
    """Ids without quotes may have been its numbers. If so, each is just what a float prints."""
    return set(column) if all(Decimal(repr(float(user))) == user for user in column) else set()


def _is_suspect(user: int) -> bool:
    return not user % 10 ** _digits_at_risk(user)


def _digits_at_risk(user: int) -> int:
    return max(len(str(user)) - _SPREADSHEET_DIGITS, 0)
