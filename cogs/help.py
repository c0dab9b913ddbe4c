"""`/help`, and the Cancel button that every confirmation shares."""

from discord.ext import commands

from bot.client import BlackjackBot
from bot.cog import Cog, click, command
from bot.refusal import Refusal
from bot.ui.commands import leaves
from bot.ui.views.help import help_screen
from bot.ui.visit import Visit


class Help(Cog):
    @command("help")
    async def help(self, visit: Visit) -> None:
        await self.turn_page(visit, 0)

    @click("help")
    async def turn_page(self, visit: Visit, page: int) -> None:
        client = self.services.client
        assert isinstance(client, commands.AutoShardedBot)
        cogs = [cog for cog in client.cogs.values() if await _admits(cog, visit)]
        usable = [each for each in leaves(client.tree) if each.binding in cogs]
        await visit.display(help_screen(visit.words, usable, page))

    @click("cancel")
    async def cancel(self, visit: Visit) -> None:
        is_certain = self.services.interactions.confirmations.cancel(visit)
        await visit.conclude(visit.words("notice.cancelled" if is_certain else "notice.closed"))


async def _admits(cog: commands.Cog, visit: Visit) -> bool:
    assert isinstance(cog, Cog)
    try:
        await cog.admit(visit)
    except Refusal:
        return False
    return True


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(Help(bot.services))
