"""`/help`, and the Cancel button that every confirmation shares."""

from discord.ext import commands

from bot.client import BlackjackBot
from bot.cog import Cog, click, command
from bot.refusal import Refusal
from bot.ui.commands import Leaf, is_ours, leaves
from bot.ui.views.help import first_help_screen, help_screen
from bot.ui.visit import Visit


class Help(Cog):
    @command("help")
    async def help(self, visit: Visit) -> None:
        await self.first_page(visit)

    @click("help_first")
    async def first_page(self, visit: Visit) -> None:
        await visit.display(first_help_screen(visit.words, await self._usable(visit)))

    @click("help")
    async def turn_page(self, visit: Visit, page: int) -> None:
        await visit.display(help_screen(visit.words, await self._usable(visit), page))

    async def _usable(self, visit: Visit) -> list[Leaf]:
        client = self.services.client
        assert isinstance(client, commands.AutoShardedBot)
        ours = [cog for cog in client.cogs.values() if isinstance(cog, Cog)]
        admitted = [cog for cog in ours if await _admits(cog, visit)]
        return [
            each
            for each in leaves(client.tree)
            if (each.binding in admitted if is_ours(each) else _is_offered(each, visit))
        ]

    @click("cancel")
    async def cancel(self, visit: Visit) -> None:
        is_certain = self.services.interactions.confirmations.cancel(visit)
        await visit.conclude(visit.words("notice.cancelled" if is_certain else "notice.closed"))


async def _admits(cog: Cog, visit: Visit) -> bool:
    try:
        await cog.admit(visit)
    except Refusal:
        return False
    return True


def _is_offered(command: Leaf, visit: Visit) -> bool:
    """As Discord decides for an extension's command. Checks are not run: one may count a use."""
    held = visit.interaction.permissions
    needed = (command.root_parent or command).default_permissions
    return needed is None or held.administrator or (bool(needed.value) and needed <= held)


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(Help(bot.services))
