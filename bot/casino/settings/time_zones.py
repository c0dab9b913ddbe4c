"""Time zones, by the names that people type."""

from datetime import UTC, datetime, timedelta
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo, available_timezones

from bot.runtime.catalogs import LANGUAGES, locale_of


@cache
def load_zone(name: str) -> ZoneInfo:
    """Load a zone from the tzdata package. `ZoneInfo(name)` would prefer the host's own data."""
    with files("tzdata").joinpath(f"zoneinfo/{name}").open("rb") as file:
        return ZoneInfo.from_file(file, key=name)


@cache
def zone_names() -> dict[str, str]:
    """Map lower-case names to zones.

    `EST` and `Etc/GMT+9` are left out because they mislead: the first has no summer time, and the
    second is nine hours behind UTC.
    """
    places = (name for name in available_timezones() if "/" in name and name[:4] != "Etc/")
    return {name.lower(): name for name in ("UTC", *sorted(places))}


def find_zone(typed: str) -> str | None:
    """Find a zone by its name, such as `Asia/Tokyo`, or by its city in any of our languages."""
    wanted = typed.lower().replace(" ", "_")
    for lower, name in zone_names().items():
        cities = (locale_of(each).time_zones.get(name, {}).get("city", "") for each in LANGUAGES)
        if wanted in (lower, lower.rpartition("/")[2]) or typed in filter(None, cities):
            return name
    return None


def abbreviations(name: str, year: int) -> dict[str, timedelta]:
    """A zone's names for its winter and summer time, in lower case, with their offsets."""
    times = (datetime(year, month, 1, tzinfo=UTC).astimezone(ZoneInfo(name)) for month in (1, 7))
    return {str(each.tzname()).lower(): each.utcoffset() or timedelta() for each in times}


@cache
def offsets_by_abbreviation(year: int) -> dict[str, set[timedelta]]:
    """Map each abbreviation to its offsets. `ist` has three: India's, Ireland's and Israel's."""
    offsets: dict[str, set[timedelta]] = {"z": {timedelta()}}
    for name in zone_names().values():
        for abbreviation, offset in abbreviations(name, year).items():
            offsets.setdefault(abbreviation, set()).add(offset)
    return offsets
