"""Reading a date that an admin types, and writing one so that it can be typed back.

A text is read in every way that `date_forms.py` allows, and accepted only if they all agree.
"""

import re
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from babel.dates import format_date, format_time
from dateutil.relativedelta import relativedelta

from bot.casino.settings.days import day_of, day_start
from bot.casino.settings.time_words import other_languages, plain, read_spans, seconds_of
from bot.casino.settings.time_zones import abbreviations, load_zone, offset_name, zones_called
from bot.clock import DAY
from bot.features.schedule.date_forms import DateForms, Day, forms_of, splits
from bot.refusal import Refusal
from bot.runtime.catalogs import FALLBACK, locale_of

MAX_YEARS = 10
MAX_TYPED = 100
"""Discord's limit for a suggestion."""

_DISCORD_TIME = re.compile(r"<t:(\d{1,11})(?::[a-z])?>")
_ISO_T = re.compile(r"(?<![a-z])t(?=\d\d?:)")


class Moment(NamedTuple):
    at: int
    zone: str
    """The zone that was typed, or else the server's."""
    ends_day: bool = False
    """It was given as the end of a day, so it belongs to the day before `at`."""
    has_time: bool = True


class DateReader(NamedTuple):
    now: int
    zone: str
    """The server's."""
    locale: str = FALLBACK
    """The admin's, as Discord names it. It needs no catalog."""

    def read(self, typed: str, *, needs_time: bool = False) -> Moment:
        """Return the one moment that a text means. A day without a time means its end."""
        moments = self.meanings(typed)
        if not moments:
            raise Refusal("date_unreadable", typed=typed)
        if needs_time and not all(moment.has_time for moment in moments):
            raise Refusal("date_needs_time")
        if len(moments) > 1:
            first, second = self.label(moments[0]), self.label(moments[-1])
            raise Refusal("date_ambiguous", typed=typed, first=first, second=second)
        require_ahead(moments[0].at, self.now)
        return moments[0]

    def meanings(self, typed: str) -> list[Moment]:
        """List all that a text could mean in the admin's language, or else in English."""
        if len(typed) > MAX_TYPED:
            return []
        text = plain(typed)
        if found := _DISCORD_TIME.fullmatch(text):
            return [Moment(int(found[1]), self.zone)]
        for locales in ([self.locale], [FALLBACK], other_languages(text)):
            by_time: dict[int, Moment] = {}
            for locale in locales:
                if not self._is_false_friend(text, forms_of(locale)):
                    for moment in self._read_with(forms_of(locale), text):
                        by_time.setdefault(moment.at, moment)
            if by_time:
                return sorted(by_time.values())
        return []

    def label(self, moment: Moment) -> str:
        """Spell a moment out, to the minute, in a way that `read` takes back."""
        babel, zone = locale_of(self.locale), moment.zone
        local = datetime.fromtimestamp(moment.at, load_zone(zone))
        if moment.ends_day:
            return f"{format_date(day_of(moment.at - 1, zone), 'full', babel)} 24:00 ({zone})"
        if local.replace(fold=1 - local.fold).utcoffset() != local.utcoffset():
            # This hour comes twice as summer time ends, and only the offset tells which is meant.
            zone = offset_name(local.utcoffset() or timedelta())
        has_am_pm = "a" in str(babel.time_formats["short"])
        clock = format_time(local.time(), "short" if has_am_pm else "HH:mm", locale=babel)
        return f"{format_date(local.date(), 'full', babel)} {clock} ({zone})"

    def _is_false_friend(self, text: str, forms: DateForms) -> bool:
        """To a Spanish admin, `mar 16` is a Tuesday, and must not be read as English for March."""
        own = forms_of(self.locale)
        weekdays = own.weekdays.keys() & re.findall(r"[^\W\d]+", text)
        return forms is not own and not weekdays.isdisjoint(forms.months)

    def _read_with(self, forms: DateForms, text: str) -> Iterator[Moment]:
        for bare in (text, *forms.inside(text, "in")):
            for span in read_spans(bare, forms.language):
                yield from self._after(span)
        for rest, zone in self._zones(text):
            today = day_of(self.now, zone)
            for day, seconds in forms.days_and_times(_ISO_T.sub(" ", rest), today):
                yield from self._on(day, seconds, zone)

    def _after(self, span: dict[str, int]) -> Iterator[Moment]:
        # Anything near this limit is refused as too far, and anything past it may have no date.
        if (months := span.get("months", 0)) * 31 * DAY + seconds_of(span) < 1000 * 365 * DAY:
            start = datetime.fromtimestamp(self.now, load_zone(self.zone))
            at = (start + relativedelta(months=months)).timestamp() if months else self.now
            yield Moment(int(at) + seconds_of(span), self.zone)

    def _zones(self, text: str) -> Iterator[tuple[str, str]]:
        """Yield the text in the server's zone, and without each zone that could be at its end."""
        yield text, self.zone
        own = abbreviations(self.zone, day_of(self.now, self.zone).year)
        for rest, word in splits(text):
            # Outside an ISO date, `8:00-10:00` is from eight to ten, and not an offset.
            is_range = word[0] == "-" and text == rest + word and not _ISO_T.search(rest)
            if not is_range:
                for zone in [self.zone] if word in own else zones_called(word):
                    yield rest, zone

    def _on(self, day: Day, seconds: int | None, zone: str) -> Iterator[Moment]:
        """Yield the first date that fits and is still ahead, or else the last that fits."""
        today, moments = day_of(self.now, zone), list[Moment]()
        for each in day.dates(today):
            if not 1970 < each.year < 3000:
                return
            moments = moments_on(each, seconds, zone)
            if day.weekday not in (None, each.weekday()):
                # Either the weekday or the date is a slip, so both are meanings.
                nearest = timedelta(days=(day.weekday - each.weekday() + 3) % 7 - 3)
                moments += moments_on(each + nearest, seconds, zone)
            if moments[0].at > self.now:
                break
        yield from moments


def moments_on(day: date, seconds: int | None, zone: str) -> list[Moment]:
    """List the moments at a time of day: two in the hour that summer time repeats or skips."""
    if seconds is None or seconds == DAY:
        end = day_start(day + timedelta(days=1), zone)
        return [Moment(end, zone, ends_day=True, has_time=seconds is not None)]
    local = datetime.combine(day, time(), load_zone(zone)) + timedelta(seconds=seconds)
    times = {int(local.replace(fold=fold).timestamp()) for fold in (0, 1)}
    return [Moment(at, zone) for at in sorted(times, reverse=True)]


def is_ahead(at: int, now: float) -> bool:
    return now < at <= now + MAX_YEARS * 366 * DAY


def require_ahead(at: int, now: float) -> None:
    if at <= now:
        raise Refusal("date_past", at=at)
    if not is_ahead(at, now):
        raise Refusal("date_far", at=at, years=MAX_YEARS)
