"""Reading a date that an admin types. dateparser reads it, and this refuses what it guesses at.

The first call takes a few tenths of a second to load it, so call from a thread.
"""

import re
import unicodedata
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from itertools import chain
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from bot.casino.settings.time_zones import abbreviations, offsets_by_abbreviation, zone_names
from bot.clock import DAY
from bot.refusal import Refusal
from bot.runtime.catalogs import FALLBACK, LANGUAGES, locale_of

MAX_YEARS = 10

_ORDERS = ("MDY", "DMY", "YMD")
_DISCORD_TIME = re.compile(r"<t:(\d{1,12})(?::[a-z])?>", re.ASCII)
# dateparser knows no `+9`, and takes `IST` for Israel's without a word, so it is given no zone.
_OFFSET = re.compile(r"(?:(?<=:\d\d)| |utc|gmt|z)([+-])(\d\d?)(?::?([0-5]\d))?$", re.ASCII)
_LAST_WORD = re.compile(r"[a-z][a-z/_-]*$")
# It would also take 2027-13-01 for 13 January.
_YEAR_FIRST = re.compile(r"^(\d{4})[-/年](\d+)[-/月](\d+)日?t?")
_RESPELLINGS = {
    r"(?<=\d) ?w\b": " weeks",
    r"曜日?": "曜日 ",
    r"時半": "時30分",
    r"日の?(?=\d|午)": "日 ",
}
"""What people write, and dateparser does not know."""


class _Reading(NamedTuple):
    local: datetime
    """On the wall clock, so it has no zone."""
    period: str
    """The finest unit that was typed: `time`, `day`, `week`…"""


def read_date(typed: str, now: float, zone: str, *, needs_time: bool = False) -> int:
    """It is in `zone` unless it names another. A day without a time means the end of that day."""
    text = " ".join(unicodedata.normalize("NFKC", typed).lower().split())
    try:
        if any(unicodedata.category(character) == "No" for character in typed):
            raise ValueError("a raised or circled digit would be read as a plain one")
        moments = _moments(text, int(now), zone, needs_time)
    except (ValueError, OverflowError):
        moments = set()
    if not moments:
        raise Refusal("date_unreadable", typed=typed)
    if len(moments) > 1:
        raise Refusal("date_ambiguous", typed=typed, first=min(moments), second=max(moments))
    [at] = moments
    require_ahead(at, now)
    return at


def require_ahead(at: int, now: float) -> None:
    if at <= now:
        raise Refusal("date_past", at=at)
    if at > now + MAX_YEARS * 366 * DAY:
        raise Refusal("date_far", at=at, years=MAX_YEARS)


def _moments(text: str, now: int, server_zone: str, needs_time: bool) -> set[int]:
    """All that the text could mean."""
    if found := _DISCORD_TIME.fullmatch(text):
        return {int(found[1])}
    text, zones = _split_zone(text, server_zone, datetime.fromtimestamp(now, UTC).year)
    text = _YEAR_FIRST.sub(lambda found: f"{date(*map(int, found.groups()))} ", text)
    for written, known in _RESPELLINGS.items():
        text = re.sub(written, known, text).strip()
    moments = set()
    for zone in zones:
        base = datetime.fromtimestamp(now, zone).replace(tzinfo=None)
        readings = _readings(text, base)
        if text.isdigit() or _ignores_a_number(text, base, readings):
            return set()
        for local, period in readings:
            if _is_duration(text, base, _Reading(local, period)):
                moments.add(now + int((local - base).total_seconds()))
            elif period == "time":
                # The folds differ in the hour that a change of summer time repeats or skips.
                moments |= {int(local.replace(tzinfo=zone, fold=f).timestamp()) for f in (0, 1)}
            elif period == "day" and needs_time:
                raise Refusal("date_needs_time")
            elif period == "day":
                midnight = datetime.combine(local.date() + timedelta(days=1), time(), zone)
                moments.add(int(midnight.timestamp()))
    return moments


def _split_zone(text: str, server_zone: str, year: int) -> tuple[str, list[tzinfo]]:
    """The text without the zone at its end, and the zones that it could be."""
    if found := _OFFSET.search(text):
        offset = timedelta(hours=int(found[2]), minutes=int(found[3] or 0))
        rest, _ = _split_zone(text[: found.start()].strip(), server_zone, year)
        return rest, [timezone(-offset if found[1] == "-" else offset)]
    if found := _LAST_WORD.search(text):
        rest, word = text[: found.start()].strip(), found[0]
        if word in zone_names():
            return rest, [ZoneInfo(zone_names()[word])]
        # In New York, people write `EST` all year. `GMT` is never summer time, even in London.
        if word != "gmt" and word in abbreviations(server_zone, year):
            return rest, [ZoneInfo(server_zone)]
        if offsets := offsets_by_abbreviation(year).get(word):
            return rest, [timezone(offset) for offset in offsets]
    return text, [ZoneInfo(server_zone)]


def _readings(text: str, base: datetime) -> set[_Reading]:
    """A day and its month are typed together or not at all: `friday 8` is not the 8th."""
    if whole := _in_any_order(text, base, ["day", "month"]):
        return whole
    if _in_any_order(text, base, ["day"]) or _in_any_order(text, base, ["month"]):
        return set()
    return _in_any_order(text, base, [])


def _in_any_order(text: str, base: datetime, required: list[str]) -> set[_Reading]:
    """English has every order of day, month and year. Other languages are held to their own."""
    from dateparser.date import DateDataParser

    def parse(language: str, **order: str) -> set[_Reading]:
        settings: Any = order | {
            "PARSERS": ["relative-time", "absolute-time"],
            "PREFER_DATES_FROM": "future",
            "RELATIVE_BASE": base,
            "REQUIRE_PARTS": required,
            "RETURN_TIME_AS_PERIOD": True,
            "TIMEZONE": "UTC",
        }
        parser = DateDataParser([locale_of(language).language], settings=settings)
        found = parser.get_date_data(text)
        if found.date_obj is None or found.date_obj.tzinfo:  # it guessed at a zone
            return set()
        return {_Reading(found.date_obj, str(found.period))}

    english = (parse(FALLBACK, DATE_ORDER=each, STRICT_DATE_ORDER="all") for each in _ORDERS)
    others = (parse(language) for language in LANGUAGES if language != FALLBACK)
    return set(chain(*english)) or set(chain(*others))


def _ignores_a_number(text: str, base: datetime, readings: set[_Reading]) -> bool:
    """dateparser drops the 8 of `tomorrow at 8`, which shows when another reads the same."""
    for number in re.finditer(r"\d+", text):
        other = f"{text[: number.start()]}{int(number[0]) + 1}{text[number.end() :]}"
        if _readings(other, base) == readings:
            return True
    return False


def _is_duration(text: str, base: datetime, reading: _Reading) -> bool:
    """Such as `12h`, which a later start makes as much later. `tomorrow` is a day."""
    if reading.period == "day" and not re.search(r"\d", text):
        return False
    second = timedelta(seconds=1)
    return reading._replace(local=reading.local + second) in _readings(text, base + second)
