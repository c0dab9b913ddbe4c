"""`/balance`, `/daily` and `/give`."""

import discord

from bot.client import BlackjackBot
from bot.client.cog import Cog, click, command, human
from bot.features.economy.cashier import Overview
from bot.refusal import Refusal
from bot.store.base import StoreError
from bot.ui.components import text
from bot.ui.context import Context
from bot.ui.screen import Screen
from bot.ui.views.economy import balance_lines, balance_screen, claim_line


class Economy(Cog):
    @command("balance")
    async def balance(self, ctx: Context, member: discord.User | None = None) -> None:
        user = member or ctx.interaction.user
        owner = await self.wallet_owner(ctx, user)
        if owner.id == ctx.user_id:
            await self.services.member_names.saw(ctx.guild_id, owner)
        overview, rank = await self._overview(ctx, owner.id)
        tr = ctx.translator_with(overview.settings)
        if owner.id == ctx.user_id:
            today = await self.services.points.today(ctx.guild_id, ctx.user_id)
            await ctx.send_private(balance_screen(tr, overview, rank, today))
        else:
            await ctx.send_text(balance_lines(tr, overview, rank, user.display_name))

    @click("claim")
    async def claim(self, ctx: Context) -> None:
        claim, settings = await self.services.cashier.daily(ctx.caller)
        tr = ctx.translator_with(settings)
        try:
            today = await self.services.points.today(ctx.guild_id, ctx.user_id)
            screen = balance_screen(tr, *await self._overview(ctx, ctx.user_id), today, claim)
        except StoreError:  # the chips have moved, so there is nothing to apologise for
            screen = Screen(text(claim_line(tr, claim)))
        await ctx.edit_message(screen)

    async def _overview(self, ctx: Context, user_id: int) -> tuple[Overview, int | None]:
        roles = ctx.caller.roles if user_id == ctx.user_id else ()
        overview = await self.services.cashier.overview(ctx.place, user_id, roles)
        if self.services.exchange and await self.services.exchange.is_open(ctx.guild_id):
            overview = overview._replace(is_exchange_open=True)
        if not overview.is_ranked:
            return overview, None
        leaderboard, chips = self.services.leaderboard, overview.wallet.worth
        return overview, await leaderboard.rank_by_chips(ctx.guild_id, overview.season, chips)

    @command("daily")
    async def daily(self, ctx: Context) -> None:
        claim, settings = await self.services.cashier.daily(ctx.caller)
        await ctx.send_text(claim_line(ctx.translator_with(settings), claim))

    @command("give")
    async def give(self, ctx: Context, member: discord.Member | discord.User, amount: str) -> None:
        if not isinstance(member, discord.Member):
            raise Refusal("not_a_member")
        giver, taker = ctx.caller.member, human(member)
        given, settings = await self.services.cashier.give(
            ctx.caller, taker, await self.read_amount(ctx, amount)
        )
        tr = ctx.public_translator(settings)
        gift = tr("wallet.gift", giver=giver.name, taker=taker.name, amount=given)
        await ctx.send_public(Screen(text(gift)))


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(Economy(bot.services))
