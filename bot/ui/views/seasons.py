"""Asking an admin about a season's end, and announcing it."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.casino.announcements import Announcement
from bot.casino.titles import Title
from bot.features.leaderboard.boards import Board, Standing
from bot.features.schedule.entry import ScheduleEntry
from bot.features.seasons.ending import SeasonPlan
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
from bot.ui.views.leaderboard import podium_lines
from bot.ui.views.schedule import date_lines, repeat_code, season_effect, zone_note


class SeasonQuestion(NamedTuple):
    season: int
    plan: SeasonPlan
    planned: ScheduleEntry | None
    tournaments: Sequence[Title]
    """Those that are not over, which a reset of the wallets would cancel."""
    has_bought_chips: bool = False


def _consequences(tr: Translator, asked: SeasonQuestion) -> str:
    effect = season_effect(tr, asked.plan)
    if asked.has_bought_chips and not asked.plan.keeps_wallets:
        effect += f"\n{tr('season.keeps_bought')}"
    if asked.plan.keeps_wallets or not asked.tournaments:
        return effect
    names = tr.listing([tr.title(title) for title in asked.tournaments])
    return f"{effect}\n{tr('season.cancels', names=names)}"


def end_now_screen(tr: Translator, asked: SeasonQuestion, *, can_announce: bool) -> Screen:
    """It is also where an end date is seen and cancelled."""
    season, plan, planned, *_ = asked
    question = tr(
        "season.end_now",
        ending=season,
        effect=_consequences(tr, asked),
        announcing=tr("season.announced_here" if can_announce else "season.not_announced"),
    )
    click = custom_id("season_end", season, int(plan.keeps_wallets), plan.prize)
    end = button(tr("season.end_button", next=season + 1), click, Style.RED)
    asking = (text(question), row(end, button(tr("button.cancel"), custom_id("cancel"))))
    if planned is None or planned.paused_for:
        return panel(Accent.RED, *asking, text(tr("season.other_ways")))
    undo = button(tr("season.no_date_button"), custom_id("season_no_date", planned.next_at))
    return Screen(
        container(Accent.BLUE, text(planned_text(tr, season, planned)), row(undo)),
        container(Accent.RED, *asking),
    )


def end_later_screen(
    tr: Translator, asked: SeasonQuestion, entry: ScheduleEntry, server_zone: str
) -> Screen:
    season, plan, planned, *_ = asked
    when = entry.recurrence
    dates, effect = date_lines(tr, when, after=entry.next_at - 1), season_effect(tr, plan)
    lines = [tr("season.end_later", ending=season, dates=dates, effect=effect)]
    if planned and planned.next_at != when.first_at:
        lines.append(tr("season.replaces", at=planned.next_at))
    if planned and planned.place.channel_id != entry.place.channel_id:
        lines.append(tr("season.moves", where=planned.place.channel_id))
    lines.append(zone_note(tr, server_zone))
    terms = (int(plan.keeps_wallets), plan.prize, repeat_code(when))
    click = custom_id("season_plan", season, when.first_at, *terms)
    return confirmation(tr, "\n".join(lines), tr("season.date_button"), click)


def planned_text(tr: Translator, season: int, entry: ScheduleEntry) -> str:
    effect = season_effect(tr, SeasonPlan.of(entry))
    if entry.recurrence.repeat:
        later = date_lines(tr, entry.recurrence, after=entry.next_at)
        effect = f"{tr('season.later_ends')}\n{later}\n{effect}"
    where = entry.place.channel_id
    return tr("season.planned", ending=season, at=entry.next_at, effect=effect, where=where)


def season_over_screen(tr: Translator, announcement: Announcement) -> Screen:
    facts, members = announcement.facts, iter(announcement.members)
    season, chips = facts["season"], facts["chips"]
    boards: list[Component] = []
    for board, places in facts["boards"].items():
        rows = [Standing(rank, *next(members), score) for rank, score in places]
        if rows:
            lines = podium_lines(tr, Board(board), rows, facts["tied"].get(board, 0))
            podium = text(f"**{tr(f'leaderboard.by.{board}')}**", *lines)
            boards.insert(0 if board == facts["prize"] else len(boards), podium)
    if chips is None:
        ahead = tr("season.next_kept", next=season + 1)
    else:
        ahead = tr("season.next_reset", next=season + 1, chips=chips)
    return panel(
        Accent.GOLD,
        text(tr("season.over", ending=season)),
        text(tr(f"season.won_by.{facts['prize']}")) if boards else None,
        *(boards or [text(tr("season.no_winners"))]),
        text(tr("season.prize", role=facts["role_id"])) if facts["role_id"] else None,
        separator(),
        text(ahead, tr("season.who_can_win")),
    )
