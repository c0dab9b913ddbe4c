"""Amounts as people write them: 1,250.50 and 1.250,50 and 1 250,5 € are one number."""

import re
from collections.abc import Iterable
from decimal import Decimal

from bot.imports.balances import MAX_CHIPS
from bot.imports.names import words_for
from bot.runtime.digits import GROUPED_DIGITS

_CURRENCY = "$€£¥￥₩₹\\"  # Shift_JIS keeps the yen sign where ASCII has the backslash.
_UNITS = tuple(sorted(words_for("units"), key=len, reverse=True))
_MINUS = ("-", "▲", "△")
_INFINITY = {"inf", "infinity", "∞"}

_PLAIN = re.compile(r"[0-9]+|[0-9]*[.,](?:[0-9]{1,2}|[0-9]{4,})")
_GROUPED = re.compile(
    rf"(?P<whole>{GROUPED_DIGITS})(?:(?!(?P=mark))[.,](?P<fraction>\d+))?", re.ASCII
)
_THREE_PLACES = re.compile(r"[0-9]{0,20}([.,])[0-9]{3}")
_SCIENTIFIC = re.compile(r"[0-9]+(?P<fraction>[.,][0-9]+)?e[+-]?[0-9]{1,9}")
_AMID_SIGNS = re.compile(r"(?:[A-Z]{1,3}[$ ])?\W*+([0-9][0-9., ']*+)\D*+")
_DIGITS_AND_MARKS = re.compile(r"[0-9., ']*[0-9]")

# From here up, a spreadsheet shortens a number of its own accord.
_SHORTENED_FROM = 10**11
# Programs print 14 to 17 digits of a float, less any zeros at its end.
_FLOAT_DIGITS = 12


def read_amount(text: str, decimal_mark: str | None = None) -> Decimal | str:
    """Chips, or the text itself if it is no exact number.

    `decimal_mark` matters only before three digits, which are otherwise read as thousands.
    """
    if text.isascii() and text.isdecimal():
        return Decimal(text)
    negative, digits = _split_sign(text.lower())
    if _PLAIN.fullmatch(digits) or (decimal_mark and doubtful_mark(digits) == decimal_mark):
        chips = Decimal(digits.replace(",", "."))
    elif match := _GROUPED.fullmatch(digits):
        whole = match["whole"].replace(match["mark"] or match["lakhs"], "")
        chips = Decimal(f"{whole}.{match['fraction'] or ''}")
    elif match := _SCIENTIFIC.fullmatch(digits):
        chips = Decimal(digits.replace(",", "."))
        if not negative and _hides_digits(chips, has_fraction=bool(match["fraction"])):
            return text
    elif digits in _INFINITY:
        chips = Decimal("Infinity")
    else:
        return text
    return chips.copy_negate() if negative else chips


def rough_number(text: str) -> float | None:
    """Also for what is no sure balance, yet looks like one: 1234.500, 1.2k, 500 gold."""
    if text.isascii() and text.isdecimal():
        return float(text)
    if _SCIENTIFIC.fullmatch(bare := text.lower().removeprefix("-")) or bare in ("inf", "infinity"):
        return float(text.replace(",", "."))
    if not (match := _AMID_SIGNS.fullmatch(text)):
        return None
    digits = "-" * text.startswith(_MINUS) + match[1].rstrip("., '")
    if isinstance(amount := read_amount(digits), str):
        amount = read_amount(digits, doubtful_mark(digits))
    return None if isinstance(amount, str) else float(amount)


def doubtful_mark(text: str) -> str | None:
    """The mark in "12.500", which could be that of thousands or of decimals."""
    match = _THREE_PLACES.fullmatch(_split_sign(text.lower())[1])
    return match[1] if match else None


def readings(text: str) -> dict[str, Decimal]:
    """What it is by each decimal mark. 0.500 has no reading as thousands."""
    amounts = {mark: read_amount(text, mark) for mark in ".,"}
    return {mark: amount for mark, amount in amounts.items() if isinstance(amount, Decimal)}


def bears_out_thousands(mark: str, column: Iterable[str]) -> bool:
    """Whether the column has other numbers, and all are written as by one who groups with it.

    40 and 1.250.000 bear out that 12.500 is thousands, while 12500, 7.25 and 0.500 do not.
    """
    other = ".,".replace(mark, "")
    grouped = rf"(?!0)\d{{1,3}}(?:,\d\d)*(?:[{mark}]\d{{3}})+(?:[{other}]\d+)?"
    fits = re.compile(rf"{grouped}|\d{{0,3}}(?:[{other}](?!\d{{3}}$)\d+)?").fullmatch
    numbers = [*filter(_DIGITS_AND_MARKS.fullmatch, (_split_sign(t.lower())[1] for t in column))]
    return all(map(fits, numbers)) and not all(map(_THREE_PLACES.fullmatch, numbers))


def has_float_noise(amount: Decimal) -> bool:
    """Whether it has more digits than anyone types, as 0.30000000000000004 has."""
    _, digits, exponent = amount.as_tuple()
    return len(digits) >= _FLOAT_DIGITS and int(exponent) < -3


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
