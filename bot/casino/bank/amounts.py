"""Amounts as members type them: `10`, `1,000 chips`, `2.5k`, `10%`, `half`, `１０`, `二千五百`."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from functools import lru_cache
from typing import TypeAlias

from bot.casino.bank.chip_name import forms_of
from bot.casino.bank.notation import Notation, fold, notation_of
from bot.game.chips import CHIP
from bot.refusal import Refusal
from bot.runtime.catalogs import FALLBACK
from bot.runtime.digits import GROUPED_DIGITS

MAX_TYPED = 120
"""Room for any wallet as the bot prints it, with the longest name and emoji."""

_CEILING = 10**15
"""Anything larger counts as this many chips, to be refused with the limit that applies."""

_CURRENCY = r"[$¢£¤¥฿\u20a0-\u20c0]"
_NUMBER = re.compile(rf"(?P<whole>{GROUPED_DIGITS}|\d*)(?:(?P<point>[.,])(?P<fraction>\d+))?")
_ONE_MARK = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
_SCIENTIFIC = re.compile(r"(.*\d)e([+-]?\d{1,2})")


class Share(Enum):
    """An amount that depends on the wallet. As a bet, it is brought within the table's limits."""

    HALF = auto()
    ALL = auto()


@dataclass(frozen=True)
class Percent:
    """Of the wallet. It names an exact amount, so a table's limits refuse it as they would that."""

    value: Fraction


Amount: TypeAlias = int | Share | Percent


class _Ambiguous(Exception):
    """The text could be either of two numbers."""


def parse_amount(
    typed: str, locale: str = FALLBACK, chip_name: str = "", chip_emoji: str = ""
) -> Amount:
    """Hundredths of a chip, which may be zero or less, or a part of the wallet."""
    if len(typed) > MAX_TYPED:
        raise Refusal("amount_unreadable", typed=typed)
    if typed.isdecimal():
        return min(int(typed), _CEILING) * CHIP
    try:
        reading = _only_reading(_folded(typed, chip_emoji), locale, chip_name, chip_emoji)
        if reading is None:
            reading = _suggested(fold(typed), notation_of(locale))
    except _Ambiguous:
        raise Refusal("amount_ambiguous", typed=typed) from None
    if reading is None:
        raise Refusal("amount_unreadable", typed=typed)
    if isinstance(reading, Percent) and not 0 < reading.value <= 100:
        raise Refusal("amount_percent", typed=typed)
    if not isinstance(reading, Fraction):
        return reading
    if (reading * CHIP).denominator != 1:
        raise Refusal("amount_too_fine", typed=typed)
    return max(-_CEILING * CHIP, min(int(reading * CHIP), _CEILING * CHIP))


def share_of(amount: Amount, available: int, step: int = 1) -> int:
    """What `amount` comes to, with a part of the wallet rounded down to a multiple of `step`."""
    if isinstance(amount, int):
        return amount
    if isinstance(amount, Percent):
        return available * amount.value // 100 // step * step
    return (available // 2 if amount is Share.HALF else available) // step * step


def _folded(typed: str, emoji: str) -> str:
    """The chips' emoji becomes a currency sign first, or Ⓜ️ would fold to the `m` of `5m`."""
    text, sign = (each.replace("\ufe0f", "") for each in (typed, emoji))
    return fold(text.replace(sign, "¤") if sign else text)


def _only_reading(
    text: str, locale: str, name: str, emoji: str
) -> Fraction | Share | Percent | None:
    labels = _labels(locale, emoji)
    plain = _read(text, notation_of(locale), labels)
    if not name or (plain is not None and " " not in text):
        return plain
    # A server may call its chips "K". Then "5k" is still 5,000, but "5 K" is ambiguous.
    forms = {re.escape(fold(form)) for form in forms_of(name)}
    ends = (end for form in forms for end in (rf"^{labels}{form}", rf"{form}{labels}$"))
    named = (_read(re.sub(end, "", text), notation_of(locale), labels) for end in ends)
    readings = {plain, *named} - {None}
    if len(readings) > 1:
        raise _Ambiguous
    return next(iter(readings), None)


def _suggested(text: str, notation: Notation) -> Fraction | None:
    """After a paste or a change of channel, Discord sends a suggestion's label for its value."""
    for before, after in notation.suggestions:
        if text.startswith(before) and text.endswith(after):
            number = _chips(text.removeprefix(before).removesuffix(after), notation)
            if number is not None:
                return number
    return None


@lru_cache(maxsize=256)
def _labels(locale: str, emoji: str) -> str:
    """A pattern for any run of what can stand beside a number."""
    # A server's own emoji is sent as <:name:id>, and copied as :name:.
    emojis = set(re.findall(r":\w+:", fold(emoji)))
    words = sorted(notation_of(locale).labels | emojis, key=len, reverse=True)
    return f"(?:{'|'.join(map(re.escape, words))}|{_CURRENCY}| )*+"


def _read(text: str, notation: Notation, labels: str) -> Fraction | Share | Percent | None:
    if text in notation.shares:
        return Share[notation.shares[text].upper()]
    parts = re.fullmatch(rf"{labels}([+±-]?){labels}(.*?){labels}", text)
    assert parts
    sign, body = -1 if parts[1] == "-" else 1, parts[2].translate(notation.digits)
    for run in re.finditer(r"\d{2,}", body):
        # 二〇〇 is 200. But 二三 is also "two or three", and 5일 is "five days".
        typed = parts[2][run.start() : run.end()]
        if not typed.isdecimal() and ("0" not in run[0] or re.search(r"\d", typed)):
            return None
    if body.endswith("%") or body.startswith("%"):
        percent = _number(body.replace("%", "", 1), notation, is_scaled=True)
        return None if percent is None else Percent(sign * percent)
    chips = _chips(body, notation)
    return None if chips is None else sign * chips


def _chips(text: str, notation: Notation) -> Fraction | None:
    scales = [(text.removesuffix(s), v) for s, v in notation.suffixes.items() if text.endswith(s)]
    for digits, scale in scales:
        if (number := _number(digits, notation, is_scaled=True)) is not None:
            return number * scale
    if power := _SCIENTIFIC.fullmatch(text):
        number = _number(power[1], notation, is_scaled=True)
        return None if number is None else number * Fraction(10) ** int(power[2])
    return _numeral(text, notation)


def _numeral(text: str, notation: Notation, *, is_scaled: bool = False) -> Fraction | None:
    """`2千5百万300` is (`2千5百`) times 万, plus (`300`)."""
    for place, value in notation.places.items():
        before, found, after = text.partition(place)
        if place in after:
            return None
        if found:
            times = _numeral(before or "1", notation, is_scaled=True)
            rest = _numeral(after or "0", notation, is_scaled=is_scaled)
            if times is None or rest is None or rest >= value:
                return None
            # Speech drops the last unit: 1万5 may be 15,000, and 1億5千 may be 150,000,000.
            if value >= 1000 and 0 < rest < max(10, value // 10**4) and after.strip()[0] != "0":
                raise _Ambiguous
            return times * value + rest
    return _number(text, notation, is_scaled=is_scaled)


def _number(text: str, notation: Notation, *, is_scaled: bool) -> Fraction | None:
    """`is_scaled` says that a multiplier follows, which makes a fraction likely: `1,5k`."""
    text = text.strip()
    # The bot prints 1,000, so that is a thousand for everyone. 1.000 is one only where the client
    # writes it so: in London it could be a single chip.
    if (lone := _ONE_MARK.fullmatch(text)) and lone[1] != notation.group_mark:
        if is_scaled and lone[1] == notation.decimal_mark:
            return Fraction(text.replace(",", "."))
        if is_scaled or lone[1] == ".":
            raise _Ambiguous
    if not text or not (parts := _NUMBER.fullmatch(text)):
        return None
    mark, point, fraction = parts["mark"] or parts["lakhs"], parts["point"], parts["fraction"]
    if point and (point == mark or (point == "," and not parts["whole"])):
        return None
    # The bot prints 7,5 in German, but never 1,00, which in English may be 1,000 less a digit.
    may_be_slip = point == "," and fraction.endswith("0") and not (mark or is_scaled)
    if point and point != notation.decimal_mark and (len(fraction) == 3 or may_be_slip):
        raise _Ambiguous
    return Fraction(f"0{parts['whole'].replace(mark or ' ', '')}.{fraction or 0}")
