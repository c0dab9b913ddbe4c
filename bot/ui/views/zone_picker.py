"""A modal's two fields for a time zone: a menu of likely zones, and a box for any other."""

from collections.abc import Mapping
from datetime import datetime

from babel.dates import format_time

from bot.casino.settings.kinds import TimeZone
from bot.casino.settings.time_zones import city_of, load_zone
from bot.runtime.catalogs import locale_of
from bot.ui.components import MAX_CHOICES, Component, labelled, menu, text_box
from bot.ui.i18n import Translator

PICKED, TYPED = "time_zone_picked", "time_zone"

_KIND = TimeZone(40)
_WORLD = (
    *("UTC", "America/Los_Angeles", "America/Denver", "America/Chicago", "America/New_York"),
    *("Europe/London", "Europe/Berlin", "Asia/Tokyo", "America/Sao_Paulo", "Asia/Kolkata"),
    *("Australia/Sydney", "Europe/Moscow", "Asia/Seoul", "America/Mexico_City", "Europe/Athens"),
    *("Asia/Singapore", "Asia/Jakarta", "Europe/Istanbul", "Asia/Dubai", "Pacific/Auckland"),
    *("Africa/Johannesburg", "Africa/Lagos", "America/Bogota", "Asia/Karachi", "Asia/Dhaka"),
)
"""They fill the menu, in this order, after the zones that the admin's catalog names."""


def zone_fields(tr: Translator, current: str, now: float) -> tuple[Component, Component]:
    """Each zone in the menu shows its time now, which an admin can check against a clock."""
    own = tr("dates.zones").replace(",", " ").split()
    likely = list(dict.fromkeys((current, *own, *_WORLD)))[:MAX_CHOICES]
    times = {name: datetime.fromtimestamp(now, load_zone(name)) for name in likely}
    labels = {}
    for name in sorted(likely, key=lambda name: (name not in own, times[name].utcoffset())):
        clock = format_time(times[name].time(), "short", locale=locale_of(tr.language))
        labels[name] = f"{city_of(name, tr.language)} · {clock}"
    box = text_box(TYPED, limit=_KIND.limit, required=False)
    return (
        labelled(tr("setting.time_zone"), menu(PICKED, labels, chosen=current)),
        labelled(tr("settings.other_zone"), box, tr("settings.time_zone_hint")),
    )


def read_zone(tr: Translator, entered: Mapping[str, str]) -> str | None:
    """Return the zone that was typed, or else the one that was picked, if `entered` has either."""
    chosen = entered.get(TYPED, "").strip() or entered.get(PICKED)
    return _KIND.read(TYPED, chosen, tr.locale) if chosen else None
