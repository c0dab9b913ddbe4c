"""`/blackjack history`, `stats`, `strategy` and `train`."""

import asyncio
import math

import discord
from cachetools import LRUCache, TTLCache

from bot.client import BlackjackBot
from bot.client.cog import Cog, click, command, human
from bot.client.services import Services
from bot.clock import MINUTE
from bot.features.coach.drills import Question
from bot.game.hand import Action
from bot.game.rules import Rules
from bot.refusal import Refusal
from bot.runtime.caller import Member
from bot.ui.context import Context
from bot.ui.i18n import Translator
from bot.ui.screen import Screen
from bot.ui.views.coach import drill_screen, strategy_screen
from bot.ui.views.history import history_screen
from bot.ui.views.stats import stats_screen

CHARTS_KEPT = 32
POST_EVERY_SECONDS = 10 * MINUTE


class Coach(Cog):
    group = "blackjack"

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._charts: LRUCache[Rules, bytes] = LRUCache(CHARTS_KEPT)
        self._next_post_at = TTLCache[tuple[int, int], float](
            math.inf, POST_EVERY_SECONDS, services.clock.steady
        )
        self._drawing = asyncio.Lock()
        """One picture at a time, since each thread takes its share of the interpreter."""

    @command("history")
    async def history(self, ctx: Context) -> None:
        await self.history_page(ctx, 0)

    @click("history")
    async def history_page(self, ctx: Context, page: int) -> None:
        rounds, has_more = await self.services.coach.history(ctx.guild_id, ctx.user_id, page)
        await ctx.send_or_edit(
            history_screen(await self.channel_translator(ctx), rounds, page, has_more)
        )

    @command("stats")
    async def stats(self, ctx: Context, member: discord.User | None = None) -> None:
        wallet, settings = await self.services.cashier.balance(ctx.place, ctx.user_id)
        tr = ctx.translator_with(settings)
        if member and member.id != ctx.user_id:
            await ctx.send_private(await self._stats(ctx, tr, human(member)))
        else:
            may_post = wallet.may_play(self.services.clock.now())
            await ctx.send_private(await self._stats(ctx, tr, may_post=may_post))

    @click("post_stats")
    async def post_stats(self, ctx: Context) -> None:
        wallet, settings = await self.services.cashier.balance(ctx.place, ctx.user_id)
        now, member = self.services.clock.now(), (ctx.guild_id, ctx.user_id)
        wallet.require_may_play(now)
        tr = ctx.public_translator(settings)
        screen = await self._stats(ctx, tr, ctx.caller.member)
        if member in self._next_post_at:
            raise Refusal("just_posted", again_at=self._next_post_at[member])
        self._next_post_at[member] = now + POST_EVERY_SECONDS
        await ctx.send_public(screen)

    async def _stats(
        self, ctx: Context, tr: Translator, named: Member | None = None, *, may_post: bool = False
    ) -> Screen:
        """What the coach makes of a member's play is theirs alone to show."""
        user_id, name = named or (ctx.user_id, None)
        is_own = user_id == ctx.user_id
        report = await self.services.coach.stats(ctx.guild_id, user_id, review=is_own)
        tallies = await self.services.tournaments.tallies(ctx.guild_id, user_id)
        if not (report or tallies):
            raise Refusal("no_rounds", name=ctx.caller.member.name if name is None else name)
        from bot.ui.art.charts import winnings_picture  # Pillow is loaded only to draw

        image = None
        if report and report.winnings:
            async with self._drawing:
                image = await asyncio.to_thread(
                    winnings_picture, report.winnings, lambda n: tr("value.chips", amount=n)
                )
        days = await self.services.points.record(ctx.guild_id, user_id)
        return stats_screen(
            tr, report, tallies, days, image, name, coached=is_own, may_post=may_post
        )

    @command("strategy")
    async def strategy(self, ctx: Context) -> None:
        from bot.ui.art.charts import strategy_picture

        rules = (await self.settings_in_play(ctx)).rules
        chart, player_ev = await self.services.coach.solve(rules, ctx.user_id)
        async with self._drawing:
            if rules not in self._charts:
                self._charts[rules] = await asyncio.to_thread(strategy_picture, chart)
            image = self._charts[rules]
        await ctx.send_private(strategy_screen(ctx.tr, chart, image, player_ev))

    @command("train")
    async def train(self, ctx: Context) -> None:
        settings = await self.services.cashier.settings(ctx.place)
        await self.services.coach.review_new_rounds(ctx.guild_id, ctx.user_id)
        drill = await self.services.coach.drill(ctx.caller, settings.rules)
        await ctx.send_private(drill_screen(ctx.tr, self.services.card_emoji, drill))

    @click("drill")
    async def answer_drill(self, ctx: Context, code: str, answer: Action) -> None:
        coach = self.services.coach
        rules = (await self.services.cashier.settings(ctx.place)).rules
        advice = await coach.mark_answer(ctx.caller, rules, Question.parse(code), answer)
        drill = await coach.drill(ctx.caller, rules, last=code)
        await ctx.edit_message(
            drill_screen(ctx.tr, self.services.card_emoji, drill, (advice, answer))
        )


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(Coach(bot.services))
