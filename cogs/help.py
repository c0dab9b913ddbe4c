"""`/help`, and the Cancel button that every confirmation shares."""

from discord.ext import commands

from bot.client import BlackjackBot
from bot.client.cog import Cog, click, command
from bot.refusal import Refusal
from bot.ui.commands import Leaf, is_ours, leaves
from bot.ui.context import Context
from bot.ui.views.help import first_help_screen, help_screen


class Help(Cog):
    @command("help")
    async def help(self, ctx: Context) -> None:
        await self.first_page(ctx)

    @click("help_first")
    async def first_page(self, ctx: Context) -> None:
        await ctx.send_or_edit(first_help_screen(ctx.tr, await self._usable(ctx)))

    @click("help")
    async def turn_page(self, ctx: Context, page: int) -> None:
        await ctx.send_or_edit(help_screen(ctx.tr, await self._usable(ctx), page))

    async def _usable(self, ctx: Context) -> list[Leaf]:
        client = self.services.client
        assert isinstance(client, commands.AutoShardedBot)
        ours = [cog for cog in client.cogs.values() if isinstance(cog, Cog)]
        admitted = [cog for cog in ours if await _admits(cog, ctx)]
        return [
            each
            for each in leaves(client.tree)
            if (each.binding in admitted if is_ours(each) else _is_offered(each, ctx))
        ]

    @click("cancel")
    async def cancel(self, ctx: Context) -> None:
        is_certain = self.services.interactions.confirmations.cancel(ctx)
        await ctx.edit_to_text(ctx.tr("notice.cancelled" if is_certain else "notice.closed"))


async def _admits(cog: Cog, ctx: Context) -> bool:
    try:
        await cog.admit(ctx)
    except Refusal:
        return False
    return True


def _is_offered(command: Leaf, ctx: Context) -> bool:
    """As Discord decides for an extension's command. Checks are not run: one may count a use."""
    held = ctx.interaction.permissions
    needed = (command.root_parent or command).default_permissions
    return needed is None or held.administrator or (bool(needed.value) and needed <= held)


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(Help(bot.services))
