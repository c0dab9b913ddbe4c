"""What a player can do beside betting and moving: a hint, a claim, Share, and the coach's line."""

import asyncio
import math

from cachetools import TTLCache

from bot.client import BlackjackBot
from bot.client.cog import TableCog, click, command
from bot.client.services import Services
from bot.clock import MINUTE
from bot.refusal import Refusal
from bot.ui.context import Context
from bot.ui.views.coach import hint_text
from bot.ui.views.economy import claim_line
from bot.ui.views.share import share_picture, share_screen

SHARE_EVERY_SECONDS = 5 * MINUTE


class Hand(TableCog):
    group = "blackjack"

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._next_share_at = TTLCache[tuple[int, int], float](
            math.inf, SHARE_EVERY_SECONDS, services.clock.steady
        )
        self._drawing = asyncio.Lock()
        """One picture at a time, since each thread takes its share of the interpreter."""

    @click("hint")
    async def hint(self, ctx: Context, number: int) -> None:
        presenter = self.services.live.presenter
        table = await self.services.tables.find(ctx.place, ctx.table_slot)
        is_stale = table and not (table.open_round and table.number == number)
        if table and is_stale and not ctx.is_on_private_message:
            presenter.catch_up(ctx, table)
        advice, bet = await self.services.coach.hint(table, ctx.user_id, number)
        assert table
        if not table.tournament:
            await self.services.tables.note_hint(ctx.caller, number, table.slot)
        costs_point = await self.services.points.counts(ctx.guild_id, ctx.user_id, table)
        tr = ctx.translator_with(table.settings)
        await self.tell(ctx, table, hint_text(tr, advice, bet, costs_point=costs_point))

    @click("refresh")
    async def refresh(self, ctx: Context) -> None:
        if table := await self.table_on_hand(ctx):
            await self.services.live.presenter.show_hand(ctx, table)
        else:
            await ctx.edit_to_text(ctx.tr("table.closed"))

    @click("refill")
    async def claim(self, ctx: Context) -> None:
        claim, settings = await self.services.cashier.daily(ctx.caller)
        await self.services.open_hands.refresh((ctx.guild_id, ctx.user_id))
        table = await self.services.tables.find(ctx.place, ctx.table_slot)
        await self.tell(ctx, table, claim_line(ctx.translator_with(settings), claim))

    @click("share")
    async def share(self, ctx: Context, number: int) -> None:
        table = await self.services.tables.find(ctx.place, ctx.user_id)
        if not (table and table.round_log) or table.open_round or table.number != number:
            raise Refusal("result_gone")
        wallet, settings = await self.services.cashier.balance(ctx.place, ctx.user_id)
        now, member = self.services.clock.now(), (ctx.guild_id, ctx.user_id)
        wallet.require_may_play(now)
        settings.require_play(ctx.place)
        if member in self._next_share_at:
            raise Refusal("just_posted", again_at=self._next_share_at[member])
        self._next_share_at[member] = now + SHARE_EVERY_SECONDS
        image = None
        if ctx.interaction.app_permissions.attach_files:
            async with self._drawing:
                image = await asyncio.to_thread(share_picture, table)
        await ctx.send_public(share_screen(table, self.services.card_emoji, image))

    @command("coach")
    async def coach(self, ctx: Context) -> None:
        if not await self.services.tables.switch_coach_line(ctx.caller):
            await ctx.send_text(ctx.tr("hand.coach_off"))
            return
        has_hints = (await self.services.cashier.settings(ctx.place)).hints
        await ctx.send_text(ctx.tr("hand.coach_on" if has_hints else "hand.coach_on_elsewhere"))


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(Hand(bot.services))
