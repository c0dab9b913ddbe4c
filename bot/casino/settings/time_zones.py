"""Time zones and their names, from the tzdata package alone, so that every host agrees."""

import re
from datetime import datetime, timedelta, timezone, tzinfo
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from bot.casino.settings.time_words import other_languages, plain
from bot.runtime.catalogs import FALLBACK, locale_of

_SHORT_NAMES = {
    "UTC": "utc gmt z",
    "America/New_York": "et est edt eastern",
    "America/Chicago": "ct cst cdt central",
    "America/Denver": "mt mst mdt mountain",
    "America/Phoenix": "mst arizona",
    "America/Los_Angeles": "pt pst pdt pacific",
    "America/Anchorage": "akst akdt alaska",
    "Pacific/Honolulu": "hst hawaii",
    "America/Halifax": "adt atlantic",
    "America/Sao_Paulo": "brt",
    "Europe/London": "bst",
    "Europe/Berlin": "cet cest",
    "Europe/Athens": "eet eest",
    "Europe/Moscow": "msk",
    "Africa/Johannesburg": "sast",
    "Asia/Karachi": "pkt",
    "Asia/Kolkata": "ist",
    "Europe/Dublin": "ist",
    "Asia/Jerusalem": "ist idt",
    "Asia/Jakarta": "wib",
    "Asia/Singapore": "sgt",
    "Asia/Hong_Kong": "hkt",
    "Asia/Seoul": "kst",
    "Asia/Tokyo": "jst",
    "Australia/Perth": "awst",
    "Australia/Sydney": "aest aedt",
    "Australia/Brisbane": "aest",
    "Pacific/Auckland": "nzst nzdt",
}
"""These stand for places and not for offsets, since people in New York write `EST` all year."""

_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-])(\d\d?)(?::?([0-5]\d))?")


def offset_name(offset: timedelta) -> str:
    """Name a fixed offset, such as `UTC+05:45`."""
    return timezone(offset).tzname(None)


_OFFSETS = {
    offset_name(offset): offset
    for offset in (timedelta(minutes=15 * quarters) for quarters in range(-12 * 4, 14 * 4 + 1))
}


@cache
def load_zone(name: str) -> tzinfo:
    """Load one of `zone_names`. `ZoneInfo(name)` would prefer the host's own data."""
    if name in _OFFSETS:
        return timezone(_OFFSETS[name])
    with files("tzdata").joinpath(f"zoneinfo/{name}").open("rb") as file:
        return ZoneInfo.from_file(file, key=name)


@cache
def zone_names() -> dict[str, str]:
    """Map lower-case names to zones: places, and fixed offsets.

    `EST` and `Etc/GMT+9` are left out because they mislead: the first has no summer time, and the
    second is nine hours behind UTC.
    """
    listed = files("tzdata").joinpath("zones").read_text("utf-8").split()
    places = (name for name in listed if "/" in name and not name.startswith("Etc/"))
    return {name.lower(): name for name in (*sorted(places), *_OFFSETS)}


def zones_called(word: str) -> list[str]:
    """List the zones that a name, an abbreviation or an offset can mean. `ist` has three."""
    if found := _OFFSET.fullmatch(word):
        word = f"utc{found[1]}{int(found[2]):02}:{found[3] or '00'}"
        word = "utc" if word.endswith("00:00") else word
    if word in zone_names():
        return [zone_names()[word]]
    return [name for name, words in _SHORT_NAMES.items() if word in words.split()]


def abbreviations(name: str, year: int) -> set[str]:
    """Return a zone's own names for its winter and summer time, such as `est` and `edt`."""
    names = (datetime(year, month, 1, tzinfo=load_zone(name)).tzname() for month in (1, 7))
    # `GMT` is never summer time, even in London.
    return {each.lower() for each in names if each and each.isalpha()} - {"gmt"}


def city_of(name: str, language: str) -> str:
    city = locale_of(language).time_zones.get(name, {}).get("city")
    return str(city or _last_part(name))


def find_zone(typed: str, locale: str = FALLBACK) -> str | None:
    """Find the one zone with this name, abbreviation or offset, or else this city."""
    wanted = plain(typed)
    found = zones_called(wanted.removesuffix(" time")) or zones_called(wanted.replace(" ", "_"))
    if found:
        return found[0] if len(found) == 1 else None
    by_city = (_zones_by_city(each) for each in (FALLBACK, locale, *other_languages(wanted)))
    return next(filter(None, (zones.get(wanted.replace("_", " ")) for zones in by_city)), None)


@cache
def _zones_by_city(locale: str) -> dict[str, str]:
    """Such a name as `Brazil/West` is no city. `Asia/Calcutta` is one, though it is an old name."""
    lines = files("tzdata").joinpath("zoneinfo/zone.tab").read_text("utf-8").splitlines()
    current = [line.split("\t")[2] for line in lines if not line.startswith("#")]
    old = [name for name in zone_names().values() if name.startswith(("Asia/", "Europe/"))]
    return {
        plain(city): name
        for name in (*old, *current)
        for city in (_last_part(name), city_of(name, locale))
    }


def _last_part(name: str) -> str:
    return name.rpartition("/")[2].replace("_", " ")
