"""What is scheduled: the page that lists it, and the lines that describe one event."""

from collections.abc import Iterator, Sequence
from itertools import islice

from bot.caller import Caller
from bot.clock import MINUTE
from bot.game.chips import CHIP
from bot.schedule.event import EMPTY_TIMES_TO_PAUSE, Event, Kind, Recurrence
from bot.schedule.service import may_change
from bot.seasons.ending import SeasonPlan
from bot.tournaments.opening import Terms
from bot.ui.components import Accent, Component, Style, button, custom_id, row, separator, text
from bot.ui.i18n import Words
from bot.ui.screen import Screen, panel
from bot.ui.views.confirm import confirmation
from bot.ui.views.paging import pager

DATES_SHOWN = 3
EVENTS_PER_PAGE = 5


def date_lines(words: Words, when: Recurrence, after: float = 0) -> str:
    """The next few dates, and how they repeat."""
    first, *later = islice(when.dates(after), DATES_SHOWN)
    lines = [words("schedule.first_date", at=first)]
    lines += [words("schedule.date", at=at) for at in later]
    if when.repeat:
        lines.append(_repeating(words, when))
    return "\n".join(lines)


def zone_note(words: Words, when: Recurrence) -> str:
    return words("schedule.read_in", zone=when.time_zone)


def remark(words: Words, note: str) -> str:
    """For the log: how an event repeats, or why it was paused."""
    return words(f"schedule.note.{note}", times=EMPTY_TIMES_TO_PAUSE)


def plan_tournament_screen(words: Words, event: Event) -> Screen:
    """Its button holds all that was asked for, in at most 98 of the 100 characters allowed."""
    terms, when = Terms(**event.terms), event.recurrence
    lines = (words("schedule.question"), *_tournament_in_full(words, event), zone_note(words, when))
    click = custom_id(
        "plan",
        *(terms.fee // CHIP, terms.rounds, terms.starts_in // MINUTE, terms.added // CHIP),
        *(terms.required_role, terms.mentioned_role, when.first_at, when.repeat),
    )
    return confirmation(words, "\n".join(lines), words("schedule.button"), click)


def planned_tournament_text(words: Words, event: Event) -> str:
    lines = _tournament_in_full(words, event)
    return "\n".join((words("schedule.planned"), *lines, words("schedule.see_page")))


def schedule_screen(
    words: Words, events: Sequence[Event], viewer: Caller, time_zone: str, page: int
) -> Screen:
    page = min(page, max(0, len(events) - 1) // EVENTS_PER_PAGE)
    first, parts = page * EVENTS_PER_PAGE, list[Component | None]()
    for event in events[first : first + EVENTS_PER_PAGE]:
        buttons = _buttons(words, event, page) if may_change(viewer, event) else None
        parts += [text(*_summary(words, event)), buttons, separator()]
    return panel(
        Accent.BLUE,
        text(words("schedule.title")),
        *(parts or [text(words("schedule.empty"))]),
        text(words("schedule.footer", zone=time_zone)),
        pager(words, page, len(events) > first + EVENTS_PER_PAGE, "schedule"),
    )


def _buttons(words: Words, event: Event, page: int) -> Component:
    resume = button(words("schedule.resume"), custom_id("unpause", event.id, page), Style.GREEN)
    stop = button(words("schedule.stop"), custom_id("unschedule", event.id, page), Style.RED)
    return row(resume if event.paused_for else None, stop)


def _summary(words: Words, event: Event) -> Iterator[str]:
    yield words(f"schedule.kind.{event.kind}", where=event.place.channel_id)
    if event.paused_for:
        yield words("schedule.paused", why=remark(words, event.paused_for))
    else:
        yield words("schedule.next", at=event.next_at)
    if event.recurrence.repeat:
        yield _repeating(words, event.recurrence)
    if event.kind is Kind.TOURNAMENT:
        yield from _terms(words, Terms(**event.terms))
    else:
        yield season_effect(words, SeasonPlan.of(event))


def season_effect(words: Words, plan: SeasonPlan) -> str:
    effect = words("season.keeps_wallets" if plan.keeps_wallets else "season.resets")
    return effect + words("format.gap") + words(f"season.won_by.{plan.prize}")


def _repeating(words: Words, when: Recurrence) -> str:
    return words("schedule.repeats", how=remark(words, when.repeat), zone=when.time_zone)


def _tournament_in_full(words: Words, event: Event) -> Iterator[str]:
    yield date_lines(words, event.recurrence)
    yield from _terms(words, Terms(**event.terms))


def _terms(words: Words, terms: Terms) -> Iterator[str]:
    yield words("tournament.fee", fee=terms.fee) if terms.fee else words("tournament.free")
    yield words("schedule.rounds", rounds=terms.rounds)
    if terms.added:
        yield words("schedule.added", added=terms.added)
    if terms.required_role:
        yield words("tournament.required_role", role=terms.required_role)
    yield words("schedule.lobby", count=terms.starts_in // MINUTE)
    if terms.mentioned_role:
        yield words("schedule.mentions", role=terms.mentioned_role)
