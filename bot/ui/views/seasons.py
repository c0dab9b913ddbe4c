"""Asking an admin about a season's end, and announcing it."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.announcements import Announcement
from bot.boards.leaderboard import Board, Standing
from bot.schedule.event import Event, Recurrence
from bot.seasons.ending import SeasonPlan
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
from bot.ui.i18n import Words
from bot.ui.screen import Screen, panel
from bot.ui.views.confirm import confirmation
from bot.ui.views.leaderboard import podium_lines
from bot.ui.views.schedule import date_lines, season_effect, zone_note


class SeasonQuestion(NamedTuple):
    season: int
    plan: SeasonPlan
    planned: Event | None
    tournaments: Sequence[int]
    """Those that are not over, which a reset of the wallets would cancel."""
    has_exchange: bool = False
    """It is open, so members may have paid for their chips."""


def _consequences(words: Words, asked: SeasonQuestion) -> str:
    effect = season_effect(words, asked.plan)
    if asked.has_exchange and not asked.plan.keeps_wallets:
        effect += f"\n{words('season.takes_paid')}"
    if asked.plan.keeps_wallets or not asked.tournaments:
        return effect
    names = words.listing([words("tournament.name", number=number) for number in asked.tournaments])
    return f"{effect}\n{words('season.cancels', names=names)}"


def end_now_screen(words: Words, asked: SeasonQuestion, *, can_announce: bool) -> Screen:
    """It is also where an end date is seen and cancelled."""
    season, plan, planned, *_ = asked
    question = words(
        "season.end_now",
        ending=season,
        effect=_consequences(words, asked),
        announcing=words("season.announced_here" if can_announce else "season.not_announced"),
    )
    click = custom_id("season_end", season, int(plan.keeps_wallets), plan.prize)
    end = button(words("season.end_button", next=season + 1), click, Style.RED)
    asking = (text(question), row(end, button(words("button.cancel"), custom_id("cancel"))))
    if planned is None or planned.paused_for:
        return panel(Accent.RED, *asking, text(words("season.other_ways")))
    undo = button(words("season.no_date_button"), custom_id("season_no_date", planned.next_at))
    return Screen(
        container(Accent.BLUE, text(planned_text(words, season, planned)), row(undo)),
        container(Accent.RED, *asking),
    )


def end_later_screen(words: Words, asked: SeasonQuestion, when: Recurrence) -> Screen:
    season, plan, planned, *_ = asked
    dates, effect = date_lines(words, when), _consequences(words, asked)
    lines = [words("season.end_later", ending=season, dates=dates, effect=effect)]
    if planned:
        lines.append(words("season.replaces", at=planned.next_at))
    lines.append(zone_note(words, when))
    terms = (int(plan.keeps_wallets), plan.prize, when.repeat)
    click = custom_id("season_plan", season, when.first_at, *terms)
    return confirmation(words, "\n".join(lines), words("season.date_button"), click)


def planned_text(words: Words, season: int, event: Event) -> str:
    effect = season_effect(words, SeasonPlan.of(event))
    if event.recurrence.repeat:
        later = date_lines(words, event.recurrence, after=event.next_at)
        effect = f"{words('season.later_ends')}\n{later}\n{effect}"
    where = event.place.channel_id
    return words("season.planned", ending=season, at=event.next_at, effect=effect, where=where)


def season_over_screen(words: Words, announcement: Announcement) -> Screen:
    facts, members = announcement.facts, iter(announcement.members)
    season, chips = facts["season"], facts["chips"]
    by_net = facts.get("prize") == Board.NET
    boards: list[Component] = []
    for board, places in facts["boards"].items():
        rows = [Standing(rank, *next(members), score) for rank, score in places]
        if rows:
            lines = podium_lines(words, Board(board), rows, facts.get("tied", {}).get(board, 0))
            podium = text(f"**{words(f'leaderboard.by.{board}')}**", *lines)
            boards.insert(0 if board == facts.get("prize") else len(boards), podium)
    if chips is None:
        ahead = words("season.next_kept", next=season + 1)
    else:
        ahead = words("season.next_reset", next=season + 1, chips=chips)
    prize = "season.net_prize" if by_net else "season.prize"
    return panel(
        Accent.GOLD,
        text(words("season.over", ending=season)),
        text(words("season.won_by.net")) if by_net and boards else None,
        *(boards or [text(words("season.no_winners"))]),
        text(words(prize, role=facts["role_id"])) if facts["role_id"] else None,
        separator(),
        text(ahead),
    )
