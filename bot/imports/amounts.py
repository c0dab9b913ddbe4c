"""Amounts as people write them: 1,250.50 and 1.250,50 and 1 250,5 € are one number."""

import re
from decimal import Decimal

from bot.imports.balances import MAX_CHIPS
from bot.imports.rows import excerpt
from bot.refusal import Refusal
from bot.runtime.digits import GROUPED_DIGITS

_CURRENCY = "$€£¥￥₩₹円枚\\"  # Shift_JIS keeps the yen sign where ASCII has the backslash.
_UNITS = ("chips", "chip", "coins", "credits", "チップ", "コイン")
_MINUS = ("-", "▲", "△")
_INFINITY = {"inf", "infinity", "∞"}

_PLAIN = re.compile(r"[0-9]+|[0-9]*[.,](?:[0-9]{1,2}|[0-9]{4,})")
_GROUPED = re.compile(
    rf"(?P<whole>{GROUPED_DIGITS})(?:(?!(?P=mark))[.,](?P<fraction>\d+))?", re.ASCII
)
_THREE_PLACES = re.compile(r"[0-9]*[.,][0-9]{3}")
_SCIENTIFIC = re.compile(r"[0-9]+(?P<fraction>[.,][0-9]+)?e[+-]?[0-9]{1,9}")
_DECIMAL_MARK = re.compile(r"([.,])[0-9]{1,2}[^0-9.,]*+$")
_LONG_FRACTION = re.compile(r"([.,])[0-9]{7}")
_LONE_GROUP_MARK = re.compile(r"[^0-9]*+[1-9][0-9]{0,2}([.,])[0-9]{3}[^0-9]*+")

# From here up, a spreadsheet shortens a number of its own accord.
_SHORTENED_FROM = 10**11
# Programs print 14 to 17 digits of a float, less any zeros at its end.
_FLOAT_DIGITS = 12


def read_amount(text: str, row: int) -> Decimal | str | Refusal:
    """Chips, or the text itself if it is no number."""
    negative, digits = _split_sign(text.lower())
    if _PLAIN.fullmatch(digits):
        chips = Decimal(digits.replace(",", "."))
    elif match := _GROUPED.fullmatch(digits):
        whole = match["whole"].replace(match["mark"] or match["lakhs"], "")
        chips = Decimal(f"{whole}.{match['fraction'] or ''}")
    elif _THREE_PLACES.fullmatch(digits):
        # Three digits mean thousands, yet nobody groups them as 0.500 or 1234.500.
        return Refusal("import_ambiguous_balance", row=row, value=excerpt(text))
    elif match := _SCIENTIFIC.fullmatch(digits):
        chips = Decimal(digits.replace(",", "."))
        if not negative and _hides_digits(chips, has_fraction=bool(match["fraction"])):
            return Refusal("import_rounded_balance", row=row, value=excerpt(text))
    elif digits in _INFINITY:
        chips = Decimal("Infinity")
    else:
        return text
    return chips.copy_negate() if negative else chips


def doubtful_mark(column: list[str]) -> int | None:
    """The index of a "12.500" whose mark the same column uses for decimals, as in "7.25"."""
    decimal_marks = {match[1] for match in map(_DECIMAL_MARK.search, column) if match}
    for index, text in enumerate(column if decimal_marks else ()):
        if (match := _LONE_GROUP_MARK.fullmatch(text)) and match[1] in decimal_marks:
            return index
    return None


def has_float_noise(amount: Decimal) -> bool:
    """Whether it has more digits than anyone types, as 0.30000000000000004 has."""
    _, digits, exponent = amount.as_tuple()
    return len(digits) >= _FLOAT_DIGITS and int(exponent) < -3


def three_places_among_floats(column: list[str]) -> list[int]:
    """The indexes of each "12.125" in a column where a program printed floats with that mark."""
    marks = {match[1] for match in map(_LONG_FRACTION.search, column) if match}
    return [
        index
        for index, text in enumerate(column if marks else ())
        if (match := _LONE_GROUP_MARK.fullmatch(text)) and match[1] in marks
    ]


def _split_sign(text: str) -> tuple[bool, str]:
    if text.startswith("(") and text.endswith(")"):  # An accountant's minus.
        return True, _without_unit(text[1:-1])
    text = _without_unit(text)
    if text.startswith((*_MINUS, "+")):
        return text.startswith(_MINUS), _without_unit(text[1:])
    return False, text


def _without_unit(text: str) -> str:
    if text.endswith(_UNITS):
        text = next(text.removesuffix(unit) for unit in _UNITS if text.endswith(unit))
    return text.strip(_CURRENCY + " ")


def _hides_digits(chips: Decimal, *, has_fraction: bool) -> bool:
    """1.23E+06 could be any of 10,000 balances, while 2.50E+02 and 1e+06 say all there is."""
    stops_short = int(chips.as_tuple().exponent) > 0
    return stops_short and chips <= MAX_CHIPS and (has_fraction or chips >= _SHORTENED_FROM)
