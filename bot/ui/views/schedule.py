"""What is scheduled: the page that lists it, and the lines that describe one event."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import Any
from zlib import crc32

from babel.units import format_unit

from bot.casino.announcements import Announcement
from bot.casino.settings.time_zones import zone_names
from bot.clock import DAY, HOUR, MINUTE
from bot.features.leaderboard.boards import Board
from bot.features.schedule.entry import (
    EMPTY_TIMES_TO_PAUSE,
    Pause,
    Recurrence,
    Repeat,
    ScheduleEntry,
    ScheduleKind,
)
from bot.features.schedule.service import may_change
from bot.features.seasons.ending import SeasonPlan
from bot.features.tournaments.opening import Terms
from bot.features.tournaments.tournament import Tournament
from bot.game.chips import CHIP
from bot.refusal import Refusal
from bot.runtime.caller import Caller
from bot.runtime.catalogs import locale_of
from bot.ui.components import (
    Accent,
    Component,
    Style,
    button,
    container,
    custom_id,
    row,
    separator,
    text,
)
from bot.ui.i18n import Translator
from bot.ui.screen import Screen, panel
from bot.ui.views.confirm import confirmation
from bot.ui.views.paging import pager

DATES_SHOWN = 3
ENTRIES_PER_PAGE = 5
EVENTS_FOR_MEMBERS = 5


def date_lines(tr: Translator, when: Recurrence, after: float = 0) -> str:
    """The next few dates, and how they repeat."""
    first, *later = islice(when.dates(after), DATES_SHOWN)
    lines = [tr("schedule.first_date", at=first)]
    lines += [tr("schedule.date", at=at) for at in later]
    if when.repeat:
        lines.append(_repeating(tr, when))
    return "\n".join(lines)


def zone_note(tr: Translator, server_zone: str) -> str:
    return tr("schedule.read_in", zone=server_zone)


def repeat_code(when: Recurrence) -> str:
    """How a date repeats, in the eight characters that a button's id has left: `w.1a2b3c`."""
    return f"{when.repeat[:1]}{'-' if when.ends_day else '.'}{_digest(when.time_zone)}"


def recurrence_from(at: int, code: str, server_zone: str) -> Recurrence:
    """Undo `repeat_code`. A button that was posted before 1.3.0 has a plain `weekly` instead."""
    if code in tuple(Repeat):
        return Recurrence(at, Repeat(code), server_zone)
    for zone in zone_names().values():
        if code.endswith(_digest(zone)):
            for when in (Recurrence(at, each, zone, "-" in code) for each in Repeat):
                if repeat_code(when) == code:
                    return when
    raise Refusal("unknown_button")


def _digest(zone: str) -> str:
    return f"{crc32(zone.encode()):08x}"[:6]


def remark(tr: Translator, note: str) -> str:
    """For the log: how an event repeats, or why it was paused."""
    return tr(f"schedule.note.{note}", times=EMPTY_TIMES_TO_PAUSE)


def plan_tournament_screen(tr: Translator, entry: ScheduleEntry, server_zone: str) -> Screen:
    """Its button holds all that was asked for, in at most 99 of the 100 characters allowed."""
    terms, when = Terms(**entry.terms), entry.recurrence
    lines = (tr("schedule.question"), *_tournament_in_full(tr, entry), zone_note(tr, server_zone))
    click = custom_id(
        "plan",
        *(terms.fee // CHIP, terms.rounds, terms.starts_in // MINUTE, terms.added // CHIP),
        *(terms.required_role, terms.mentioned_role, when.first_at, repeat_code(when)),
    )
    return confirmation(tr, "\n".join(lines), tr("schedule.button"), click)


def planned_tournament_text(tr: Translator, entry: ScheduleEntry) -> str:
    lines = _tournament_in_full(tr, entry)
    return "\n".join((tr("schedule.planned"), *lines, tr("schedule.see_page")))


def scheduled_screen(tr: Translator, announcement: Announcement) -> Screen:
    """Tells a channel what has just been scheduled in it."""
    events = (text(*_news(tr, *event)) for event in announcement.facts["events"])
    parts = (part for event in events for part in (event, separator()))
    return panel(Accent.BLUE, text(tr("schedule.coming")), *parts, text(tr("schedule.see_coming")))


def rescheduled_screen(tr: Translator, announcement: Announcement) -> Screen:
    """Tells a channel that what it was told of was stopped, or has gone to another channel."""
    events = (
        text(
            _name(tr, kind, repeat),
            _struck_out(tr, was_at) if was_at else None,
            tr("schedule.moved", at=now[0], where=now[1]) if now else tr("schedule.stopped"),
        )
        for kind, repeat, was_at, now in announcement.facts["events"]
    )
    return panel(
        Accent.BLUE, text(tr("schedule.changed")), *events, text(tr("schedule.see_coming"))
    )


def _struck_out(tr: Translator, at: int) -> str:
    return f"~~{tr('schedule.date', at=at)}~~"


def _news(
    tr: Translator, kind: str, at: int, repeat: str, terms: dict[str, Any], was_at: int
) -> Iterator[str]:
    """`terms` are a `ScheduleEntry`'s, and `was_at` is the date that this one replaces, or 0."""
    yield _name(tr, kind, repeat)
    if was_at:
        yield _struck_out(tr, was_at)
    yield tr("schedule.when", at=at)
    if kind == ScheduleKind.TOURNAMENT:
        yield from _terms(tr, Terms(**terms)._replace(mentioned_role=0))
    else:
        yield season_effect(tr, SeasonPlan(terms["keeps_wallets"], Board(terms["prize"])))


def coming_up(tr: Translator, entries: Sequence[ScheduleEntry]) -> Component | None:
    """What members see of the schedule. One that waits for an admin may never come."""
    coming = [each for each in entries if not each.waits_for_admin]
    events = [
        text(
            f"{_name(tr, each.kind, each.recurrence.repeat)} · <#{each.place.channel_id}>",
            tr("schedule.rests") if each.paused_for else tr("schedule.when", at=each.next_at),
            _fee(tr, Terms(**each.terms)) if each.kind is ScheduleKind.TOURNAMENT else None,
        )
        for each in sorted(coming, key=_soonest_first)[:EVENTS_FOR_MEMBERS]
    ]
    return container(Accent.BLUE, text(tr("schedule.coming")), *events) if events else None


def _name(tr: Translator, kind: str, repeat: str) -> str:
    name = tr(f"schedule.event.{kind}")
    return f"{name} · {remark(tr, repeat)}" if repeat else name


def _soonest_first(event: ScheduleEntry | Tournament) -> tuple[bool, int]:
    if isinstance(event, Tournament):
        return False, event.starts_at
    return bool(event.paused_for), event.next_at


def schedule_screen(
    tr: Translator,
    events: Sequence[ScheduleEntry | Tournament],
    viewer: Caller,
    time_zone: str,
    page: int,
    unmentioned: Collection[int] = (),
) -> Screen:
    """A `Tournament` is an open lobby. `unmentioned` are ids of entries that cannot ping."""
    page = min(page, max(0, len(events) - 1) // ENTRIES_PER_PAGE)
    first, parts = page * ENTRIES_PER_PAGE, list[Component | None]()
    for event in sorted(events, key=_soonest_first)[first : first + ENTRIES_PER_PAGE]:
        if isinstance(event, Tournament):
            parts += _open_lobby(tr, event)
        else:
            lines = list(entry_lines(tr, event))
            if event.id in unmentioned:
                lines.append(tr("schedule.cannot_mention"))
            parts += [
                text(*lines),
                _buttons(tr, event, page) if may_change(viewer, event) else None,
            ]
        parts.append(separator())
    return panel(
        Accent.BLUE,
        text(tr("schedule.title")),
        *(parts or [text(tr("schedule.empty"))]),
        text(tr("schedule.footer", zone=time_zone)),
        pager(tr, page, len(events) > first + ENTRIES_PER_PAGE, "schedule"),
    )


def stop_screen(tr: Translator, entry: ScheduleEntry, page: int) -> Screen:
    question = "\n".join((tr("schedule.stop_question"), *entry_lines(tr, entry)))
    stop, keep = custom_id("unschedule_now", entry.id, page), custom_id("keep_scheduled", page)
    return confirmation(tr, question, tr("schedule.stop"), stop, keep)


def _open_lobby(tr: Translator, lobby: Tournament) -> list[Component]:
    heading = tr("schedule.kind.tournament", where=lobby.place.channel_id)
    return [
        text(heading, tr("schedule.next", at=lobby.starts_at), tr("schedule.is_open")),
        row(button(tr("button.call_off"), custom_id("call_off", lobby.number))),
    ]


def _buttons(tr: Translator, entry: ScheduleEntry, page: int) -> Component:
    resume = button(tr("schedule.resume"), custom_id("unpause", entry.id, page), Style.GREEN)
    stop = button(tr("schedule.stop"), custom_id("unschedule", entry.id, page), Style.RED)
    return row(resume if entry.paused_for else None, stop)


def entry_lines(tr: Translator, entry: ScheduleEntry) -> Iterator[str]:
    yield tr(f"schedule.kind.{entry.kind}", where=entry.place.channel_id)
    if entry.paused_for is Pause.NOBODY_ENTERED:
        yield tr("schedule.rests")
    elif entry.paused_for:
        yield tr("schedule.paused", why=remark(tr, entry.paused_for))
    else:
        yield tr("schedule.next", at=entry.next_at)
    if entry.recurrence.repeat:
        yield _repeating(tr, entry.recurrence)
    if entry.kind is ScheduleKind.TOURNAMENT:
        yield from _terms(tr, Terms(**entry.terms))
    else:
        yield season_effect(tr, SeasonPlan.of(entry))


def season_effect(tr: Translator, plan: SeasonPlan) -> str:
    effect = tr("season.keeps_wallets" if plan.keeps_wallets else "season.resets")
    return effect + tr("format.gap") + tr(f"season.won_by.{plan.prize}")


def _repeating(tr: Translator, when: Recurrence) -> str:
    return tr("schedule.repeats", how=remark(tr, when.repeat), zone=when.time_zone)


def _tournament_in_full(tr: Translator, entry: ScheduleEntry) -> Iterator[str]:
    yield date_lines(tr, entry.recurrence)
    yield from _terms(tr, Terms(**entry.terms))


def _fee(tr: Translator, terms: Terms) -> str:
    return tr("tournament.fee", fee=terms.fee) if terms.fee else tr("tournament.free")


def _terms(tr: Translator, terms: Terms) -> Iterator[str]:
    yield _fee(tr, terms)
    yield tr("schedule.rounds", rounds=terms.rounds)
    if terms.added:
        yield tr("schedule.added", added=terms.added)
    if terms.required_role:
        yield tr("tournament.required_role", role=terms.required_role)
    yield tr("schedule.lobby", span=_span(tr, terms.starts_in))
    if terms.mentioned_role:
        yield tr("schedule.mentions", role=terms.mentioned_role)


def _span(tr: Translator, seconds: int) -> str:
    """Such as `1 hour 30 minutes`. Babel's `format_timedelta` would round it."""
    parts = []
    for unit, size in (("day", DAY), ("hour", HOUR), ("minute", MINUTE)):
        count, seconds = divmod(seconds, size)
        if count:
            parts.append(format_unit(count, f"duration-{unit}", locale=locale_of(tr.language)))
    return " ".join(parts).replace(" ", tr("format.gap"))
