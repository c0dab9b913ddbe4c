"""`/casino season`: end the season now, on a date, or again and again."""

from typing import Literal

from bot.client import BlackjackBot
from bot.client.cog import AdminCog, Date, RepeatOption, click, command, confirms
from bot.features.leaderboard.boards import Board
from bot.features.schedule.dates import DateReader
from bot.features.schedule.entry import Recurrence, Repeat, ScheduleEntry
from bot.features.seasons.ending import SeasonPlan
from bot.ui.context import Context
from bot.ui.views.schedule import recurrence_from
from bot.ui.views.seasons import SeasonQuestion, end_later_screen, end_now_screen, planned_text


class Seasons(AdminCog):
    @command("season", ends=AdminCog.suggest_end)
    async def ask_season(
        self,
        ctx: Context,
        ends: Date = "",
        keep_wallets: bool | None = None,
        repeat: RepeatOption | None = None,
        prize: Literal["points", "chips", "net"] | None = None,
    ) -> None:
        """With a date set, any option changes that plan, and what is left out stays as planned."""
        season = await self.services.seasons.current(ctx.guild_id)
        planned = await self.services.seasons.planned(ctx.guild_id)
        plan = SeasonPlan.of(planned) if planned else SeasonPlan()
        is_pending = planned and (
            planned.recurrence.repeat or planned.next_at > self.services.clock.now()
        )
        is_later = bool(ends or repeat or (is_pending and (prize or keep_wallets is not None)))
        if keep_wallets is None:
            keep_wallets = plan.keeps_wallets or not is_later
        plan = SeasonPlan(keep_wallets, Board(prize or plan.prize))
        tournaments = await self.services.tournaments.unfinished(ctx.guild_id)
        bought = await self.services.exchange_admin.bought_chips(ctx.guild_id)
        question, tr = (
            SeasonQuestion(season, plan, planned, tournaments, bought > 0),
            await self.channel_translator(ctx),
        )
        if not is_later:
            can_announce = not ctx.missing_permissions
            await ctx.send_private(end_now_screen(tr, question, can_announce=can_announce))
            return
        ctx.require_to_post()
        reader = await self.date_reader(ctx)
        how_often = Repeat(repeat or (planned.recurrence.repeat if planned else ""))
        when = _ending(reader, ends, how_often, planned)
        entry = await self.services.seasons.preview(ctx.caller, when, plan)
        await ctx.send_private(end_later_screen(tr, question, entry, reader.zone))

    @click("season_end")
    @confirms
    async def end_now(self, ctx: Context, ending: int, keep_wallets: int, prize: Board) -> None:
        seasons = self.services.seasons
        await seasons.end(ctx.caller, ending, keep_wallets=bool(keep_wallets), prize=prize)
        await ctx.edit_to_text(ctx.tr("season.started", ending=ending, next=ending + 1))

    @click("season_plan")
    @confirms
    async def plan(
        self, ctx: Context, ending: int, at: int, keep_wallets: int, prize: Board, repeat: str
    ) -> None:
        when = recurrence_from(at, repeat, await self.time_zone(ctx))
        plan = SeasonPlan(bool(keep_wallets), prize)
        entry = await self.services.seasons.plan(ctx.caller, ending, when, plan)
        await ctx.edit_to_text(planned_text(await self.channel_translator(ctx), ending, entry))

    @click("season_no_date")
    @confirms
    async def cancel_date(self, ctx: Context, at: int) -> None:
        await self.services.seasons.cancel_plan(ctx.caller, at)
        await ctx.edit_to_text(ctx.tr("season.no_date"))


def _ending(
    reader: DateReader, typed: str, repeat: Repeat, planned: ScheduleEntry | None
) -> Recurrence:
    if typed:
        end = reader.read(typed)
        return Recurrence(end.at, repeat, end.zone, end.ends_day)
    if planned and planned.recurrence.repeat is repeat:
        # Counting afresh from the next date would turn the 31st into the 28th in February.
        return planned.recurrence
    if planned and planned.next_at > reader.now:
        return planned.recurrence._replace(first_at=planned.next_at, repeat=repeat)
    from_now = Recurrence(reader.now, repeat, reader.zone)
    return from_now._replace(first_at=next(from_now.dates(after=reader.now)))


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(Seasons(bot.services))
