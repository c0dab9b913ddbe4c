"""The moments that `starts` and `ends` suggest while they are typed."""

import re
from collections.abc import Iterator
from datetime import timedelta
from itertools import islice

from dateutil.relativedelta import SU, relativedelta

from bot.casino.settings.days import day_of
from bot.casino.settings.time_words import UNITS, plain, words
from bot.clock import HOUR, MINUTE
from bot.features.schedule.date_forms import DAYS_AHEAD, forms_of
from bot.features.schedule.dates import DateReader, Moment, is_ahead, moments_on
from bot.runtime.catalogs import FALLBACK
from bot.ui.components import MAX_CHOICES

_EVENING_HOURS = (20, 21, 19, 18)
_ENDINGS = ("pm", ":00", "00", "0", "d")
"""What may be missing after `friday 8`, `friday 20:` or `30`."""
_MOST_COMPLETIONS = 8


def date_suggestions(reader: DateReader, typed: str, *, needs_time: bool) -> dict[str, str]:
    """Return labels by value. Each value is its label, so picking and pasting are the same.

    Text that leads to no date gets no suggestion, since Enter would pick an unrelated one.
    """
    if text := plain(typed):
        moments = reader.meanings(text) or [
            moment for each in _completions(text, reader.locale) for moment in reader.meanings(each)
        ]
    else:
        moments = _usual_starts(reader) if needs_time else _usual_ends(reader)
    if needs_time:
        moments = [timed for moment in moments for timed in _with_times(moment)]
    # A label has no seconds, so it means the start of its minute.
    ahead = (each for each in moments if is_ahead(each.at // MINUTE * MINUTE, reader.now))
    return {label: label for label in map(reader.label, islice(ahead, MAX_CHOICES))}


def _usual_starts(reader: DateReader) -> list[Moment]:
    today = day_of(reader.now, reader.zone)
    days = (today + timedelta(days=ahead) for ahead in range(8))
    return [moments_on(day, _EVENING_HOURS[0] * HOUR, reader.zone)[0] for day in days]


def _usual_ends(reader: DateReader) -> list[Moment]:
    """The ends of this week and month, of the next, and of the year."""
    today = day_of(reader.now, reader.zone)
    steps = (
        *(relativedelta(weeks=ahead, weekday=SU) for ahead in (0, 1)),
        *(relativedelta(months=ahead, day=31) for ahead in (0, 1)),
        relativedelta(month=12, day=31),
    )
    return sorted(moments_on(today + step, None, reader.zone)[0] for step in steps)


def _with_times(moment: Moment) -> list[Moment]:
    if moment.has_time:
        return [moment]
    day = day_of(moment.at - 1, moment.zone)
    return [moments_on(day, hour * HOUR, moment.zone)[0] for hour in _EVENING_HOURS]


def _completions(text: str, locale: str) -> list[str]:
    """List what the text could become once its last word or number is finished."""
    if not (last := re.search(r"[^\d\s:]+$", text)):
        return [text + ending for ending in _ENDINGS]
    known = dict.fromkeys(word for each in (locale, FALLBACK) for word in _last_words(each))
    fitting = (word for word in known if word.startswith(last[0]))
    return [text[: last.start()] + word for word in islice(fitting, _MOST_COMPLETIONS)]


def _last_words(locale: str) -> Iterator[str]:
    forms = forms_of(locale)
    for key in (*DAYS_AHEAD, "noon", "midnight"):
        yield from words(forms.language, key)[:1]
    yield from ("pm", "am")
    for names in (forms.weekdays, forms.months):
        # Of all the spellings of a name, the longest begins with most of the others.
        yield from {names[name]: name for name in sorted(names, key=len)}.values()
    for unit in UNITS:
        yield from words(forms.language, unit)[:1]
