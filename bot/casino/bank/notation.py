"""How a member writes amounts: their locale's number format, and the catalogs' `[amounts]`."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from string import Formatter

from babel.numbers import get_decimal_symbol, get_group_symbol

from bot.runtime.catalogs import FALLBACK, LANGUAGES, locale_of, nearest_language, vocabulary

_EMOJI_SELECTOR = "\ufe0f"


@dataclass(frozen=True)
class Notation:
    decimal_mark: str
    group_mark: str
    shares: dict[str, str]
    """From a word to "half" or "all"."""
    suffixes: dict[str, int]
    """What multiplies the number before it, as in `2.5k`."""
    digits: dict[int, str]
    """For `str.translate`: 五 is 5."""
    places: dict[str, int]
    """Numerals that combine, as in `1億2千万`, largest first."""
    labels: frozenset[str]
    """What may stand beside a number without changing it, such as "chips"."""
    suggestions: frozenset[tuple[str, str]]
    """What stands before and after the number in the label of a suggested bet."""


@cache
def notation_of(locale: str) -> Notation:
    """Every language's words are understood. Where two clash, this one's win, then English."""
    languages = (*LANGUAGES, FALLBACK, nearest_language(locale))

    def listed(key: str) -> Iterator[str]:
        yield from (word for each in languages for word in _words(each, key))
        yield from _words(nearest_language(locale), f"own_{key}")

    def valued(key: str) -> dict[str, int]:
        pairs = (entry.split("=") for entry in listed(key))
        return {word.strip(): int(value) for word, value in pairs}

    numerals = sorted(valued("numerals").items(), key=lambda numeral: -numeral[1])
    return Notation(
        decimal_mark=get_decimal_symbol(locale_of(locale)),
        group_mark=fold(get_group_symbol(locale_of(locale))),
        shares={w: s for each in languages for s in ("half", "all") for w in _words(each, s)},
        suffixes=valued("suffixes"),
        digits={ord(numeral): str(value) for numeral, value in numerals if value < 10},
        places={numeral: value for numeral, value in numerals if value >= 10},
        labels=frozenset(filter(None, (*listed("labels"), *_printed_labels()))),
        suggestions=frozenset(_suggestions()),
    )


def fold(text: str) -> str:
    """One spelling for what looks alike: lower case, ASCII digits, single spaces."""
    folded = unicodedata.normalize("NFC", "".join(map(_fold_character, text))).casefold()
    return " ".join(folded.replace("’", "'").replace("−", "-").split())


def _fold_character(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Cf" or character == _EMOJI_SELECTOR:
        return ""
    if category == "Nd":
        return str(int(character))
    plain = unicodedata.normalize("NFKC", character)
    # NFKC would make 102 of "10²", and 11⁄2 of "1½".
    return character if any(map(str.isdecimal, plain)) else plain


def _words(language: str, key: str) -> Iterator[str]:
    entry = vocabulary(language).get(f"amounts.{key}", "")
    return filter(None, map(str.strip, fold(entry).split(",")))


def _suggestions() -> Iterator[tuple[str, str]]:
    for language in LANGUAGES:
        for key, template in vocabulary(language).items():
            before, number, after = template.partition("{bet:amount}")
            if key.startswith("suggestion.") and number:
                yield fold(before), fold(after)


def _printed_labels() -> Iterator[str]:
    """Taken from the templates that print amounts, so that those can always be typed back."""
    for language in LANGUAGES:
        for key, template in vocabulary(language).items():
            if key.startswith(("format.chips", "format.named_chips")):
                yield from (fold(literal) for literal, *_ in Formatter().parse(template))
