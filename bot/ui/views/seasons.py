"""Asking an admin about a season's end, and announcing it."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.announcements import Announcement
from bot.boards.leaderboard import Board, Standing
from bot.boards.season_plans import SeasonPlan
from bot.ui.components import Accent, Style, button, container, custom_id, row, separator, text
from bot.ui.i18n import Words
from bot.ui.screen import Screen, panel
from bot.ui.views.confirm import confirmation
from bot.ui.views.leaderboard import podium_lines


class SeasonQuestion(NamedTuple):
    season: int
    keeps_wallets: bool
    planned: SeasonPlan | None
    tournaments: Sequence[int]
    """Those that ending it would cancel."""


def _effect(words: Words, keeps_wallets: bool) -> str:
    return words("season.keeps_wallets" if keeps_wallets else "season.resets")


def _consequences(words: Words, asked: SeasonQuestion) -> str:
    effect = _effect(words, asked.keeps_wallets)
    names = words.listing([words("tournament.name", number=number) for number in asked.tournaments])
    return f"{effect}\n{words('season.cancels', names=names)}" if names else effect


def end_now_screen(words: Words, asked: SeasonQuestion, *, can_announce: bool) -> Screen:
    """It is also where an end date is seen and cancelled."""
    season, keeps_wallets, planned, _ = asked
    question = words(
        "season.end_now",
        ending=season,
        effect=_consequences(words, asked),
        announcing=words("season.announced_here" if can_announce else "season.not_announced"),
    )
    click = custom_id("season_boards" if keeps_wallets else "season", season)
    end = button(words("season.end_button", next=season + 1), click, Style.RED)
    asking = (text(question), row(end, button(words("button.cancel"), custom_id("cancel"))))
    if planned is None:
        return panel(Accent.RED, *asking, text(words("season.other_ways")))
    undo = button(words("season.no_date_button"), custom_id("season_no_date", planned.ends_at))
    return Screen(
        container(Accent.BLUE, text(planned_text(words, planned)), row(undo)),
        container(Accent.RED, *asking),
    )


def end_later_screen(words: Words, asked: SeasonQuestion, at: int) -> Screen:
    season, keeps_wallets, planned, _ = asked
    question = words("season.end_later", ending=season, at=at, effect=_consequences(words, asked))
    if planned:
        question += "\n" + words("season.replaces", at=planned.ends_at)
    click = custom_id("season_date", season, at, int(keeps_wallets))
    return confirmation(words, question, words("season.date_button"), click)


def planned_text(words: Words, plan: SeasonPlan) -> str:
    return words(
        "season.planned",
        ending=plan.season,
        at=plan.ends_at,
        effect=_effect(words, plan.keeps_wallets),
        where=plan.channel_id,
    )


def season_over_screen(words: Words, announcement: Announcement) -> Screen:
    facts, members = announcement.facts, iter(announcement.members)
    season, chips = facts["season"], facts["chips"]
    boards = []
    for board, places in facts["boards"].items():
        rows = [Standing(rank, *next(members), score) for rank, score in places]
        if rows:
            lines = podium_lines(words, Board(board), rows, facts.get("tied", {}).get(board, 0))
            boards.append(text(f"**{words(f'leaderboard.by.{board}')}**", *lines))
    if chips is None:
        ahead = words("season.next_kept", next=season + 1)
    else:
        ahead = words("season.next_reset", next=season + 1, chips=chips)
    return panel(
        Accent.GOLD,
        text(words("season.over", ending=season)),
        *(boards or [text(words("season.no_winners"))]),
        text(words("season.prize", role=facts["role_id"])) if facts["role_id"] else None,
        separator(),
        text(ahead),
    )
