"""`/help`, and the Cancel button that every confirmation shares."""

from discord.ext import commands

from bot.client import BlackjackBot
from bot.cog import Cog, click, command
from bot.refusal import Refusal
from bot.ui.commands import Leaf, leaves
from bot.ui.screen import Screen
from bot.ui.views.help import help_screen
from bot.ui.visit import Visit


class Help(Cog):
    @command("help")
    async def help(self, visit: Visit) -> None:
        await visit.show(await self._page(visit, 0))

    @click("help")
    async def turn_page(self, visit: Visit, page: int) -> None:
        await visit.update(await self._page(visit, page))

    async def _page(self, visit: Visit, page: int) -> Screen:
        client = self.services.client
        assert isinstance(client, commands.AutoShardedBot)
        usable = [each for each in leaves(client.tree) if await _may_use(visit, each)]
        return help_screen(visit.words, usable, page)

    @click("cancel")
    async def cancel(self, visit: Visit) -> None:
        await visit.conclude(visit.words("notice.cancelled"))


async def _may_use(visit: Visit, command: Leaf) -> bool:
    assert isinstance(command.binding, Cog)
    try:
        await command.binding.admit(visit)
    except Refusal:
        return False
    return True


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(Help(bot.services))
