"""The words for dates and times under `[dates]` in the catalogs, and reading a length of time."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache

from bot.casino.bank.notation import fold
from bot.clock import DAY, HOUR, MINUTE
from bot.runtime.catalogs import LANGUAGES, vocabulary

SECONDS_IN = {"weeks": 7 * DAY, "days": DAY, "hours": HOUR, "minutes": MINUTE, "seconds": 1}
UNITS = ("months", *SECONDS_IN)


def plain(text: str) -> str:
    """Fold a text, and drop the accents, commas and brackets that people may or may not type."""
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", fold(text)))
    return " ".join(re.sub("[,、()]", " ", unicodedata.normalize("NFC", bare)).split())


@cache
def words(language: str, key: str) -> tuple[str, ...]:
    entry = vocabulary(language).get(f"dates.{key}", "")
    return tuple(filter(None, map(plain, entry.split(","))))


def other_languages(text: str) -> tuple[str, ...]:
    """The languages to try last for a `plain` text: all of them, if it is in another script.

    In Latin letters they would only find readings for slips: `mar` and `do` are weekdays somewhere.
    """
    return () if text.isascii() else LANGUAGES


def any_of(options: Iterable[str]) -> str:
    """Build a pattern for one of these words. With no words, it matches nothing."""
    longest_first = sorted(set(options), key=lambda word: (-len(word), word))
    return f"(?:{'|'.join(map(re.escape, longest_first)) or '(?!)'})"


def read_spans(
    text: str, language: str, units: tuple[str, ...] = UNITS
) -> Iterator[dict[str, int]]:
    """Yield each reading of a text such as `1w2d`, whose units go from the largest down.

    A word that a catalog lists under two units, as English does `m`, gives two readings.
    """
    for index, unit in enumerate(units):
        if found := _count_of(language, unit).match(text):
            count = {unit: int(found[1] or 1)}
            if rest := text[found.end() :]:
                yield from (count | more for more in read_spans(rest, language, units[index + 1 :]))
            else:
                yield count


@cache
def _count_of(language: str, unit: str) -> re.Pattern[str]:
    one, name = any_of(words(language, "one")), any_of(words(language, unit))
    return re.compile(rf"(?:(\d{{1,9}}) ?|{one} ){name} ?")


def seconds_of(span: dict[str, int]) -> int:
    """Add up a span, apart from its months, which have no fixed length."""
    return sum(seconds * span.get(unit, 0) for unit, seconds in SECONDS_IN.items())


def read_length(typed: str, unit: str) -> int | None:
    """Read a length of time in any language, if it is a whole number of `unit`: `2w` is 14 days."""
    spans = [span for each in LANGUAGES for span in read_spans(plain(typed), each)]
    lengths = {seconds_of(span) for span in spans}
    if len(lengths) != 1 or any("months" in span for span in spans):
        return None
    count, rest = divmod(lengths.pop(), SECONDS_IN[unit])
    return None if rest else count
