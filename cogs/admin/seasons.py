"""`/casino season`: end the season now or on a date, with or without resetting the wallets."""

from discord.app_commands import Range

from bot.client import BlackjackBot
from bot.cog import AdminCog, click, command, confirms
from bot.seasons.dates import read_end
from bot.ui.views.seasons import SeasonQuestion, end_later_screen, end_now_screen, planned_text
from bot.ui.visit import Visit


class Seasons(AdminCog):
    @command("season")
    async def ask_season(
        self, visit: Visit, ends: Range[str, 1, 40] = "", keep_wallets: bool | None = None
    ) -> None:
        season = await self.services.seasons.current(visit.guild_id)
        planned = await self.services.seasons.planned(visit.guild_id)
        if keep_wallets is None:  # moving the date must not turn into a reset of the wallets
            keep_wallets = bool(planned and planned.keeps_wallets)
        tournaments = await self.services.tournaments.unfinished(visit.guild_id)
        question = SeasonQuestion(season, keep_wallets, planned, tournaments)
        if ends:
            visit.require_to_post()
            at = read_end(ends, self.services.clock.now())
            await visit.show(end_later_screen(visit.words, question, at))
        else:
            can_announce = not visit.missing_permissions
            await visit.show(end_now_screen(visit.words, question, can_announce=can_announce))

    @click("season")
    @confirms
    async def start_season(self, visit: Visit, ending: int) -> None:
        await self._end(visit, ending, keep_wallets=False)

    @click("season_boards")
    @confirms
    async def reset_boards(self, visit: Visit, ending: int) -> None:
        await self._end(visit, ending, keep_wallets=True)

    async def _end(self, visit: Visit, ending: int, *, keep_wallets: bool) -> None:
        await self.services.seasons.end(visit.caller, ending, keep_wallets=keep_wallets)
        await visit.conclude(visit.words("season.started", ending=ending, next=ending + 1))

    @click("season_date")
    @confirms
    async def set_date(self, visit: Visit, ending: int, at: int, keep_wallets: int) -> None:
        seasons = self.services.seasons
        plan = await seasons.plan(visit.caller, ending, at, keep_wallets=bool(keep_wallets))
        await visit.conclude(planned_text(visit.words, plan))

    @click("season_no_date")
    @confirms
    async def cancel_date(self, visit: Visit, at: int) -> None:
        await self.services.seasons.cancel_plan(visit.caller, at)
        await visit.conclude(visit.words("season.no_date"))


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(Seasons(bot.services))
