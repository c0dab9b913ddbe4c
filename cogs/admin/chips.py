"""Commands that change a member's wallet, or sum up the economy."""

import discord

from bot.casino.bank.ledger import Kind
from bot.client import BlackjackBot
from bot.client.cog import AdminCog, Reason, command
from bot.ui.context import Context
from bot.ui.views.admin import economy_screen


class Chips(AdminCog):
    @command("grant")
    async def grant(self, ctx: Context, member: discord.User, amount: str, reason: Reason) -> None:
        await self._adjust(ctx, Kind.GRANT, member, amount, reason)

    @command("take")
    async def take(self, ctx: Context, member: discord.User, amount: str, reason: Reason) -> None:
        await self._adjust(ctx, Kind.TAKE, member, amount, reason)

    @command("set")
    async def set(self, ctx: Context, member: discord.User, amount: str, reason: Reason) -> None:
        await self._adjust(ctx, Kind.SET, member, amount, reason)

    async def _adjust(
        self, ctx: Context, kind: Kind, user: discord.User, typed: str, reason: str
    ) -> None:
        member, words = await self.wallet_owner(ctx, user), await self.channel_translator(ctx)
        amount, wallet = await self.services.admin.adjust(
            ctx.caller, kind, member, words.read_amount(typed), reason
        )
        await ctx.send_text(
            words(f"admin.{kind}", name=user.display_name, amount=amount, balance=wallet.balance)
        )

    @command("economy")
    async def economy(self, ctx: Context) -> None:
        economy = await self.services.admin.economy(ctx.guild_id)
        await ctx.send_private(economy_screen(await self.channel_translator(ctx), economy))


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(Chips(bot.services))
