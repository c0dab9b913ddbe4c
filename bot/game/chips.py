"""Amounts are integers of hundredths of a chip, so no payout is ever rounded."""

from decimal import Decimal

CHIP = 100
MAX_WALLET = 10**12 * CHIP


def from_decimal(chips: Decimal) -> int:
    """Hundredths, or a `ValueError` if that would lose anything."""
    # The exponent is checked first: 1e999999999 must not be multiplied out.
    if not chips.is_finite() or (chips and not -2 <= chips.adjusted() <= 15):
        raise ValueError(f"{chips} is not an amount of chips")
    numerator, denominator = chips.as_integer_ratio()
    hundredths, rest = divmod(numerator * CHIP, denominator)
    if rest:
        raise ValueError(f"{chips} is finer than a hundredth of a chip")
    return hundredths


def to_decimal(hundredths: int) -> Decimal:
    """Chips without trailing zeros: 750 is 7.5."""
    return Decimal(hundredths) / CHIP


def to_json(hundredths: int) -> int | float:
    """A JSON number. Floats print back exactly up to 15 digits, more than any wallet has."""
    return hundredths / CHIP if hundredths % CHIP else hundredths // CHIP
