"""The closed list of ways to write a day and a time of day. Each is matched whole.

Names of days and months, and their order, come from Babel. Other words come from the catalog.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import date, timedelta
from functools import cache
from typing import NamedTuple

from babel.dates import format_date, tokenize_pattern

from bot.casino.settings.time_words import any_of, plain, words
from bot.clock import DAY, HOUR, MINUTE
from bot.runtime.catalogs import locale_of, nearest_language

DAYS_AHEAD = {"today": 0, "tomorrow": 1, "day_after_tomorrow": 2}

_YEAR, _MONTH, _DAY = r"(?P<year>\d{4})", r"(?P<month>\d\d?)", r"(?P<day>\d\d?)"
_IN_DIGITS = (
    rf"{_YEAR}(?P<mark>[-/.]) ?{_MONTH}(?P=mark) ?{_DAY}\.?",
    # Both orders are read, so that `03/04` has two meanings and `31/12` has one.
    *(
        form
        for first, second in ((_DAY, _MONTH), (_MONTH, _DAY))
        for form in (
            rf"{first}(?P<mark>[-/.]){second}(?P=mark){_YEAR}",
            rf"{first}/{second}",
            rf"{first}\.{second}\.",  # without the last dot, it could be a time
        )
    ),
)
_HOUR = r"(?P<hour>\d\d?)"
_PERIODS = ("am", "pm", "night")


class Day(NamedTuple):
    """What was typed of a day."""

    year: int | None = None
    month: int | None = None
    day: int | None = None
    weekday: int | None = None

    def dates(self, today: date) -> Iterator[date]:
        """Yield the dates that fit, in order. The weekday counts only if it stands alone."""
        if self.day is None:
            coming = (today + timedelta(days=days) for days in range(8))
            yield from (each for each in coming if self.weekday in (None, each.weekday()))
            return
        # Eight years always hold a 29 February.
        for year in range(today.year, today.year + 9) if self.year is None else [self.year]:
            for month in range(1, 13) if self.month is None else [self.month]:
                with suppress(ValueError):
                    yield date(year, month, self.day)


def _on(day: date) -> Day:
    return Day(day.year, day.month, day.day)


class DateForms:
    """The forms of one locale. Every text must have been through `plain`."""

    def __init__(self, locale: str) -> None:
        self.language = nearest_language(locale)
        self._babel = locale_of(locale)
        self.weekdays = _names(self._babel.days)
        self.months = _names(self._babel.months)
        periods = self._babel.day_periods["format"]["abbreviated"]
        self.periods = {word: key for key in _PERIODS for word in words(self.language, key)}
        for key in ("am", "pm"):
            self.periods |= {key: key, plain(periods[key]): key}
        self._clock_ams = {"am", "a.m.", "a. m.", plain(periods["am"])}
        self._weekday = rf"{any_of(self.weekdays)}\.?"
        self._day_forms = [re.compile(form) for form in self._list_day_forms()]
        self._time_forms = [re.compile(form) for form in self._list_time_forms()]

    def _list_day_forms(self) -> Iterator[str]:
        babel, ordinal = self._babel, any_of(words(self.language, "ordinal"))
        own = (babel.date_formats["long"], babel.datetime_skeletons["MMMMd"])
        patterns = dict.fromkeys([*map(str, own), "d MMMM y", "d MMMM"])
        for form in (*_IN_DIGITS, _DAY + ordinal, *map(self._from_pattern, patterns)):
            yield form
            yield f"(?P<weekday>{self._weekday}) ?{form}"
            yield f"{form} ?(?P<weekday>{self._weekday})"
        yield self._from_pattern(str(babel.date_formats["full"]))
        yield f"(?P<weekday>{self._weekday})"

    def _from_pattern(self, pattern: str) -> str:
        """Turn one of Babel's patterns, such as `d 'de' MMMM`, into a regular expression."""
        ordinal = any_of(words(self.language, "ordinal"))
        parts = []
        for _, token in tokenize_pattern(pattern):
            match token:
                case ("y", _):
                    parts.append(rf"(?<!\d){_YEAR}(?!\d)")
                case ("M", 1 | 2):
                    parts.append(rf"(?<!\d){_MONTH}(?!\d)")
                case ("M", _):
                    parts.append(rf"(?P<month>{any_of(self.months)})\.?")
                case ("d", _):
                    parts.append(rf"(?<!\d){_DAY}(?!\d){ordinal}?")
                case ("E" | "c", _):
                    parts.append(f"(?P<weekday>{self._weekday})")
                case ("G", _):
                    parts.append(f"{any_of([plain(format_date(date.max, 'G', self._babel))])}?")
                case str() if literal := plain(token):
                    # A sign such as 月 tells what its number is. A word such as "de" tells nothing.
                    parts.append(any_of([literal]) + ("" if token[0].isalpha() else "?"))
        return " ?".join(parts)

    def _list_time_forms(self) -> Iterator[str]:
        # `am 10.12` is German for a day, so `am` comes first only in a locale that writes it so.
        period_is_first = str(self._babel.datetime_skeletons["hm"])[0] in "aB"
        first = any_of(word for word in self.periods if period_is_first or word != "am")
        before, after = f"(?:(?P<before>{first}) ?)?", f"(?: ?(?P<after>{any_of(self.periods)}))?"
        yield rf"{before}{_HOUR}:(?P<minute>\d\d)(?::(?P<second>[0-5]\d)(?:\.0+)?)?{after}"
        yield rf"{before}(?P<bare>){_HOUR}(?:\.(?P<minute>\d\d))?{after}"
        for key, mark in (("clock", ""), ("half_past", "(?P<half>)")):
            for template in words(self.language, key):
                form = re.escape(template).replace(r"\ ", " ?").replace(r"\#", _HOUR, 1)
                yield before + form.replace(r"\#", r"(?P<minute>\d\d?)", 1) + mark + after

    def inside(self, text: str, key: str) -> Iterator[str]:
        """Yield what stands for the `#` in each of an entry's templates that fits, as in `in #`."""
        for template in words(self.language, key):
            before, _, after = template.partition("#")
            if text.startswith(before) and text.endswith(after):
                yield text.removeprefix(before).removesuffix(after).strip()

    def days(self, text: str, today: date) -> Iterator[Day]:
        """Yield each reading of a text as a day."""
        for bare in (text, *self.inside(text, "on")):
            for key, ahead in DAYS_AHEAD.items():
                if bare in words(self.language, key):
                    yield _on(today + timedelta(days=ahead))
            for form in self._day_forms:
                if found := form.fullmatch(bare):
                    yield self._day(found.groupdict())
            # People disagree on whether "next friday" is the coming one or the one after it.
            for name in self.inside(bare, "next"):
                if name in self.weekdays:
                    ahead = (self.weekdays[name] - today.weekday()) % 7
                    yield from (_on(today + timedelta(days=n)) for n in (ahead or 7, ahead + 7))

    def _day(self, typed: Mapping[str, str]) -> Day:
        year, month, day, weekday = (typed.get(name, "").rstrip(".") for name in Day._fields)
        return Day(
            int(year) if year else None,
            int(self.months.get(month, month)) if month else None,
            int(day) if day else None,
            self.weekdays.get(weekday),
        )

    def times(self, text: str, period: str = "") -> Iterator[int]:
        """Yield each reading of a text as a time of day, in seconds. Midnight ends its day."""
        for bare in (text, *self.inside(text, "at")):
            if bare in words(self.language, "noon") and not period:
                yield 12 * HOUR
            if bare in words(self.language, "midnight"):
                yield DAY
            for form in self._time_forms:
                if found := form.fullmatch(bare):
                    yield from self._time(found.groupdict(), period)

    def _time(self, typed: Mapping[str, str | None], period: str) -> Iterator[int]:
        hour, minute, second = (int(typed.get(name) or 0) for name in ("hour", "minute", "second"))
        named = {self.periods[word] for word in (typed["before"], typed["after"]) if word}
        periods = named | {period} if period else named
        if minute > 59 or ("bare" in typed and not periods):
            return
        hours = {_hour_in(each, hour) for each in periods} or {hour}
        if len(hours) == 1 and (agreed := hours.pop()) is not None:
            seconds = agreed * HOUR + (30 if "half" in typed else minute) * MINUTE + second
            if seconds <= DAY:
                yield seconds
            # 12:30 am is at night, but many who say "12:30 in the morning" mean midday.
            if (hour, agreed) == (12, 0) and self._clock_ams.isdisjoint(typed.values()):
                yield seconds + 12 * HOUR

    def days_and_times(self, text: str, today: date) -> Iterator[tuple[Day, int | None]]:
        """Yield each reading of a text as a day, a time, or both in either order."""
        yield from ((day, None) for day in self.days(text, today))
        yield from ((Day(), seconds) for seconds in self.times(text))
        for left, right in splits(text):
            for day_text, time_text in ((left, right), (right, left)):
                if day_text in words(self.language, "tonight"):
                    yield from ((_on(today), each) for each in self.times(time_text, "night"))
                for seconds in self.times(time_text):
                    yield from ((day, seconds) for day in self.days(day_text, today))


@cache
def forms_of(locale: str) -> DateForms:
    return DateForms(locale)


def splits(text: str) -> Iterator[tuple[str, str]]:
    """Yield each way to cut a text in two, but not inside a number or a word in Latin letters."""
    for cut in re.finditer(r"(?<=[^ ])(?=.)(?!(?<=\d)\d|(?<=[a-z])[a-z])", text):
        yield text[: cut.start()], text[cut.start() :].lstrip()


def _hour_in(period: str, hour: int) -> int | None:
    """Convert to the 24-hour clock. "Friday night at 1" could be on either day, so it has none."""
    if period == "am":
        return hour % 12 if hour <= 12 else None
    is_possible = hour < 24 and (period == "pm" or hour % 12 >= 5)
    return hour % 12 + 12 if is_possible else None


def _names(babel_names: Mapping[str, Mapping[str, Mapping[int, str]]]) -> dict[str, int]:
    """Map names to numbers. A name may be cut anywhere after its abbreviation, as in `thurs`."""
    whole: dict[str, int] = {}
    cut: dict[str, set[int]] = {}
    for context in ("stand-alone", "format"):
        for number, name in babel_names[context]["wide"].items():
            wide = plain(name).rstrip(".")
            short = plain(babel_names[context]["abbreviated"][number]).rstrip(".")
            whole |= {wide: number, short: number}
            for length in range(len(short), len(wide)):
                cut.setdefault(wide[:length].strip(), set()).add(number)
    return {name: min(numbers) for name, numbers in cut.items() if len(numbers) == 1} | whole
