"""`/casino season`: end the season now, on a date, or again and again."""

import asyncio
from typing import Literal

from bot.boards.leaderboard import Board
from bot.client import BlackjackBot
from bot.cog import AdminCog, Date, RepeatOption, click, command, confirms
from bot.schedule.dates import read_date
from bot.schedule.event import Recurrence, Repeat
from bot.seasons.ending import SeasonPlan
from bot.ui.views.seasons import SeasonQuestion, end_later_screen, end_now_screen, planned_text
from bot.ui.visit import Visit


class Seasons(AdminCog):
    @command("season")
    async def ask_season(
        self,
        visit: Visit,
        ends: Date = "",
        keep_wallets: bool | None = None,
        repeat: RepeatOption | None = None,
        prize: Literal["chips", "net"] | None = None,
    ) -> None:
        """What is left out stays as planned: moving a date must not turn into a reset."""
        season = await self.services.seasons.current(visit.guild_id)
        planned = await self.services.seasons.planned(visit.guild_id)
        plan = SeasonPlan.of(planned) if planned else SeasonPlan()
        plan = SeasonPlan(
            plan.keeps_wallets if keep_wallets is None else keep_wallets, Board(prize or plan.prize)
        )
        tournaments = await self.services.tournaments.unfinished(visit.guild_id)
        exchange = self.services.exchange
        has_exchange = exchange is not None and await exchange.is_open(visit.guild_id)
        question, words = (
            SeasonQuestion(season, plan, planned, tournaments, has_exchange),
            await self.words_here(visit),
        )
        if not (ends or repeat):
            can_announce = not visit.missing_permissions
            await visit.show(end_now_screen(words, question, can_announce=can_announce))
            return
        visit.require_to_post()
        now, zone = self.services.clock.now(), await self.time_zone(visit)
        how_often = Repeat(repeat or (planned.recurrence.repeat if planned else ""))
        if ends:
            at = await asyncio.to_thread(read_date, ends, now, zone)
        elif planned and planned.next_at > now:
            at = planned.next_at
        else:
            at = next(Recurrence(int(now), how_often, zone).dates(after=now))
        await visit.show(end_later_screen(words, question, Recurrence(at, how_often, zone)))

    @click("season_end")
    @confirms
    async def end_now(self, visit: Visit, ending: int, keep_wallets: int, prize: Board) -> None:
        seasons = self.services.seasons
        await seasons.end(visit.caller, ending, keep_wallets=bool(keep_wallets), prize=prize)
        await visit.conclude(visit.words("season.started", ending=ending, next=ending + 1))

    @click("season_plan")
    @confirms
    async def plan(
        self, visit: Visit, ending: int, at: int, keep_wallets: int, prize: Board, repeat: Repeat
    ) -> None:
        when = Recurrence(at, repeat, await self.time_zone(visit))
        plan = SeasonPlan(bool(keep_wallets), prize)
        event = await self.services.seasons.plan(visit.caller, ending, when, plan)
        await visit.conclude(planned_text(await self.words_here(visit), ending, event))

    @click("season_no_date")
    @confirms
    async def cancel_date(self, visit: Visit, at: int) -> None:
        await self.services.seasons.cancel_plan(visit.caller, at)
        await visit.conclude(visit.words("season.no_date"))

    # The buttons that earlier releases drew.

    @click("season")
    async def start_season(self, visit: Visit, ending: int) -> None:
        await self.end_now(visit, ending, False, Board.CHIPS)

    @click("season_boards")
    async def reset_boards(self, visit: Visit, ending: int) -> None:
        await self.end_now(visit, ending, True, Board.CHIPS)

    @click("season_date")
    async def set_date(self, visit: Visit, ending: int, at: int, keep_wallets: int) -> None:
        await self.plan(visit, ending, at, keep_wallets, Board.CHIPS, Repeat.NEVER)


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(Seasons(bot.services))
