"""Amounts as members type them: `10`, `1,000`, `2.5k`, `half`, `１０`, `1万`."""

import re
import unicodedata
from decimal import Decimal
from enum import Enum, auto
from typing import TypeAlias

from bot.game import chips
from bot.refusal import Refusal

MAX_TYPED = 24
"""Room for any wallet, and few enough digits that `Decimal` rounds none away."""


class Share(Enum):
    """An amount that depends on the wallet."""

    HALF = auto()
    ALL = auto()


Amount: TypeAlias = int | Share

_SHARES = {
    **dict.fromkeys(("half", "半分", "半額", "はんぶん"), Share.HALF),
    **dict.fromkeys(("all", "max", "all in", "全部", "全額", "ぜんぶ", "オールイン"), Share.ALL),
}
_UNITS = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9}
_NUMBER = r"(?:[1-9]\d{0,2}(?:,\d{3})+|\d+)(?:\.\d+)?|\.\d+"
_WESTERN = re.compile(rf"({_NUMBER}) ?([kmb]?)", re.ASCII)
_JAPANESE = re.compile(
    rf"(?:({_NUMBER})億)?(?:({_NUMBER})万)?(?:({_NUMBER})千)?(?:({_NUMBER})百)?({_NUMBER})?",
    re.ASCII,
)
_JAPANESE_UNITS = (10**8, 10**4, 1000, 100, 1)


def parse_amount(typed: str) -> Amount:
    """Hundredths of a chip, which may be zero or less, or a share of the wallet."""
    text = unicodedata.normalize("NFKC", typed[: MAX_TYPED + 1]).strip().lower()
    if text in _SHARES:
        return _SHARES[text]
    digits = text.removeprefix("+").removeprefix("-").removeprefix("−")
    value = _value(digits) if len(typed) <= MAX_TYPED else None
    if value is None:
        raise Refusal("amount_unreadable", typed=typed)
    try:
        # Anything past the ceiling is refused later, with the limit that applies.
        size = chips.from_decimal(min(value, Decimal(10**15)))
    except ValueError:
        raise Refusal("amount_too_fine", typed=typed) from None
    return -size if text.startswith(("-", "−")) else size


def _value(text: str) -> Decimal | None:
    # 1.000 is one chip in London and a thousand in Berlin; we do not guess with a stake.
    if not text or re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", text):
        return None
    if match := _WESTERN.fullmatch(text):
        return Decimal(match[1].replace(",", "")) * _UNITS[match[2]]
    if match := _JAPANESE.fullmatch(text):
        parts = zip(match.groups(), _JAPANESE_UNITS, strict=True)
        return Decimal(sum(Decimal(part.replace(",", "")) * unit for part, unit in parts if part))
    return None


def share_of(amount: Amount, available: int, step: int = 1) -> int:
    """What `amount` comes to, with a share rounded down to a multiple of `step`."""
    if isinstance(amount, int):
        return amount
    return (available // 2 if amount is Share.HALF else available) // step * step
