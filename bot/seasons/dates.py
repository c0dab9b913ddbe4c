"""Reading the end date that an admin types."""

import re
import unicodedata
from datetime import datetime, timedelta, timezone

from bot.clock import DAY
from bot.refusal import Refusal

MAX_DAYS = 730

_DAYS = re.compile(r"(\d{1,4}) ?(?:d|days?|日|日後)", re.ASCII)
_DISCORD_TIME = re.compile(r"<t:(\d{1,12})(?::[a-z])?>", re.ASCII)
# The year comes first, since 3/4 is in March or in April depending on who reads it.
_DATE = re.compile(
    r"""(?P<year>\d{4}) [-/年] (?P<month>\d\d?) [-/月] (?P<day>\d\d?) 日?
    (?: (?:\ |t|(?<=日)) (?P<hour>\d\d?) : (?P<minute>\d\d) )?
    \ ? (?:utc|gmt|z)?
    (?: (?:(?<=[\ a-z])|(?<=:\d\d))  # or 2030-03-31-18 would be read as 18 hours behind UTC
        (?P<sign>[+-]) (?P<hours>\d\d?) (?::?(?P<minutes>[0-5]\d))? )?""",
    re.ASCII | re.VERBOSE,
)


def read_end(typed: str, now: float) -> int:
    """A day without a time means the end of that day. Times are in UTC unless they say."""
    text = " ".join(unicodedata.normalize("NFKC", typed).lower().split())
    try:
        if any(unicodedata.category(character) == "No" for character in typed):
            raise ValueError("a raised or circled digit would be read as a plain one")
        at = _read(text, int(now))
    except (ValueError, OverflowError):
        raise Refusal("season_date_unreadable", typed=typed) from None
    require_ahead(at, now)
    return at


def require_ahead(at: int, now: float) -> None:
    if at <= now:
        raise Refusal("season_date_past")
    if at > now + MAX_DAYS * DAY:
        raise Refusal("season_date_far", days=MAX_DAYS)


def _read(text: str, now: int) -> int:
    if found := _DAYS.fullmatch(text):
        return now + int(found[1]) * DAY
    if found := _DISCORD_TIME.fullmatch(text):
        return int(found[1])
    if not (found := _DATE.fullmatch(text)):
        raise ValueError(text)
    year, month, day, hour, minute, hours, minutes = (
        int(found[name] or 0)
        for name in ("year", "month", "day", "hour", "minute", "hours", "minutes")
    )
    offset = timedelta(hours=hours, minutes=minutes) * (-1 if found["sign"] == "-" else 1)
    start = datetime(year, month, day, hour, minute, tzinfo=timezone(offset))
    return int(start.timestamp()) + (0 if found["hour"] else DAY)
