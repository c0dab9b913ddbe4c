"""The welcome to a new server, and the form and the answer of Set up."""

from collections.abc import Mapping, Sequence
from datetime import time

from babel.dates import format_time, get_day_names
from discord import ChannelType

from bot.casino.announcements import Announcement
from bot.features.schedule.entry import ScheduleEntry
from bot.features.welcome.set_up import Evening
from bot.refusal import Refusal
from bot.runtime.catalogs import locale_of
from bot.ui.components import (
    Accent,
    Component,
    Style,
    button,
    channel_menu,
    custom_id,
    labelled,
    menu,
    row,
    separator,
    text,
)
from bot.ui.i18n import Translator
from bot.ui.screen import Modal, Screen, panel
from bot.ui.views.schedule import entry_lines
from bot.ui.views.zone_picker import read_zone, zone_fields

_WEEKDAYS = range(7)
_HOURS = range(12, 24)


def welcome_screen(tr: Translator, announcement: Announcement) -> Screen:
    play = button(tr("welcome.play"), custom_id("rejoin"), Style.GREEN)
    return panel(Accent.FELT, text(tr("welcome.greeting")), row(play, set_up_button(tr)))


def set_up_button(tr: Translator, style: Style = Style.GREY) -> Component:
    return button(tr("welcome.set_up"), custom_id("set_up"), style)


def set_up_form(
    tr: Translator, channel_id: int, evening: Evening, now: float, *, sets_season: bool
) -> Modal:
    locale = locale_of(tr.language)
    channels = channel_menu(
        "channel", tr("settings.pick_channel"), (ChannelType.text, ChannelType.news), [channel_id]
    )
    days = {str(day): get_day_names("wide", "stand-alone", locale)[day] for day in _WEEKDAYS}
    hours = {str(hour): format_time(time(hour), "short", locale=locale) for hour in _HOURS}
    zone_menu, zone_box = zone_fields(tr, evening.zone, now)
    # A phone shows only three fields at first, so the box that few need comes last.
    return Modal(
        tr("welcome.set_up"),
        custom_id("set_up_now"),
        labelled(
            tr("welcome.channel"),
            channels | {"required": True, "min_values": 1},
            tr("welcome.gets_both" if sets_season else "welcome.gets_tournament"),
        ),
        zone_menu,
        labelled(tr("welcome.day"), menu("day", days, chosen=str(evening.weekday))),
        labelled(tr("welcome.hour"), menu("hour", hours, chosen=str(evening.hour))),
        zone_box | {"label": tr("welcome.other_zone")},
    )


def read_set_up(tr: Translator, entered: Mapping[str, str]) -> tuple[int, Evening]:
    """Return the channel's id and the evening."""
    channel_id, day, hour = (entered.get(name, "") for name in ("channel", "day", "hour"))
    is_picked = day in map(str, _WEEKDAYS) and hour in map(str, _HOURS) and channel_id.isdecimal()
    if not (is_picked and (zone := read_zone(tr, entered))):
        raise Refusal("unknown_button")
    return int(channel_id), Evening(zone, int(day), int(hour))


def set_up_screen(tr: Translator, entries: Sequence[ScheduleEntry]) -> Screen:
    is_season_kept = not all(entry.is_from_set_up for entry in entries)
    return panel(
        Accent.FELT,
        text(tr("welcome.done")),
        *(part for entry in entries for part in (text(*entry_lines(tr, entry)), separator())),
        text(tr("welcome.season_kept") if is_season_kept else None, tr("welcome.to_change")),
        row(button(tr("welcome.settings"), custom_id("settings", 0, 0))),
    )
