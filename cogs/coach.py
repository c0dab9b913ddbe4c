"""`/blackjack history`, `stats`, `strategy` and `train`."""

import asyncio
import math

import discord
from cachetools import LRUCache, TTLCache

from bot.caller import Member
from bot.client import BlackjackBot
from bot.clock import MINUTE
from bot.coach.drills import Question
from bot.cog import Cog, click, command, human
from bot.game.hand import Action
from bot.game.rules import Rules
from bot.refusal import Refusal
from bot.services import Services
from bot.ui.i18n import Words
from bot.ui.screen import Screen
from bot.ui.views.coach import drill_screen, strategy_screen
from bot.ui.views.history import history_screen
from bot.ui.views.stats import stats_screen
from bot.ui.visit import Visit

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
    async def history(self, visit: Visit) -> None:
        await self.history_page(visit, 0)

    @click("history")
    async def history_page(self, visit: Visit, page: int) -> None:
        rounds, has_more = await self.services.coach.history(visit.guild_id, visit.user_id, page)
        await visit.display(history_screen(await self.words_here(visit), rounds, page, has_more))

    @command("stats")
    async def stats(self, visit: Visit, member: discord.User | None = None) -> None:
        wallet, settings = await self.services.cashier.balance(visit.place, visit.user_id)
        words = visit.words_under(settings)
        if member and member.id != visit.user_id:
            await visit.show(await self._stats(visit, words, human(member)))
        else:
            may_post = wallet.is_welcome(self.services.clock.now())
            await visit.show(await self._stats(visit, words, may_post=may_post))

    @click("post_stats")
    async def post_stats(self, visit: Visit) -> None:
        wallet, settings = await self.services.cashier.balance(visit.place, visit.user_id)
        now, member = self.services.clock.now(), (visit.guild_id, visit.user_id)
        wallet.require_welcome(now)
        words = visit.public_words(settings)
        screen = await self._stats(visit, words, visit.caller.member)
        if member in self._next_post_at:
            raise Refusal("stats_just_posted", again_at=self._next_post_at[member])
        self._next_post_at[member] = now + POST_EVERY_SECONDS
        await visit.publish(screen)

    async def _stats(
        self, visit: Visit, words: Words, named: Member | None = None, *, may_post: bool = False
    ) -> Screen:
        """What the coach makes of a member's play is theirs alone to show."""
        user_id, name = named or (visit.user_id, None)
        is_own = user_id == visit.user_id
        report = await self.services.coach.stats(visit.guild_id, user_id, review=is_own)
        if report is None:
            raise Refusal("no_rounds" if is_own else "no_rounds_of", name=name)
        from bot.ui.art.charts import winnings_picture  # Pillow is loaded only to draw

        image = None
        if report.winnings:
            async with self._drawing:
                image = await asyncio.to_thread(
                    winnings_picture, report.winnings, lambda n: words("value.chips", amount=n)
                )
        return stats_screen(words, report, image, name, coached=is_own, may_post=may_post)

    @command("strategy")
    async def strategy(self, visit: Visit) -> None:
        from bot.ui.art.charts import strategy_picture

        rules = (await self.settings_in_play(visit)).rules
        chart, player_ev = await self.services.coach.solve(rules, visit.user_id)
        async with self._drawing:
            if rules not in self._charts:
                self._charts[rules] = await asyncio.to_thread(strategy_picture, chart)
            image = self._charts[rules]
        await visit.show(strategy_screen(visit.words, chart, image, player_ev))

    @command("train")
    async def train(self, visit: Visit) -> None:
        settings = await self.services.cashier.settings(visit.place)
        await self.services.coach.review_new_rounds(visit.guild_id, visit.user_id)
        drill = await self.services.coach.drill(visit.caller, settings.rules)
        await visit.show(drill_screen(visit.words, self.services.card_emoji, drill))

    @click("drill")
    async def answer_drill(self, visit: Visit, code: str, answer: Action) -> None:
        coach = self.services.coach
        rules = (await self.services.cashier.settings(visit.place)).rules
        advice = await coach.mark_answer(visit.caller, rules, Question.parse(code), answer)
        drill = await coach.drill(visit.caller, rules, last=code)
        await visit.update(
            drill_screen(visit.words, self.services.card_emoji, drill, (advice, answer))
        )


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(Coach(bot.services))
