"""`/casino season`."""

from bot.client import BlackjackBot
from bot.cog import AdminCog, click, command
from bot.ui.components import custom_id
from bot.ui.views.confirm import confirmation
from bot.ui.visit import Visit


class Seasons(AdminCog):
    @command("season")
    async def ask_season(self, visit: Visit) -> None:
        words, ending = visit.words, await self.services.seasons.current(visit.guild_id)
        question = words("admin.season_question", ending=ending, next=ending + 1)
        label = words("admin.season_button", next=ending + 1)
        await visit.show(confirmation(words, question, label, custom_id("season", ending)))

    @click("season")
    async def start_season(self, visit: Visit, ending: int) -> None:
        await self.services.seasons.end(visit.caller, ending)
        await visit.conclude(visit.words("admin.season_started", ending=ending, next=ending + 1))


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(Seasons(bot.services))
