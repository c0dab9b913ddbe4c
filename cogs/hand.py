"""What a player can do beside betting and moving: a hint, a claim, Share, and the coach's line."""

import math

from cachetools import TTLCache

from bot.client import BlackjackBot
from bot.clock import MINUTE
from bot.cog import TableCog, click, command
from bot.refusal import Refusal
from bot.services import Services
from bot.ui.views.coach import hint_text
from bot.ui.views.economy import claim_line
from bot.ui.views.table import shared_screen
from bot.ui.visit import Visit

SHARE_EVERY_SECONDS = 5 * MINUTE


class Hand(TableCog):
    group = "blackjack"

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._next_share_at = TTLCache[tuple[int, int], float](
            math.inf, SHARE_EVERY_SECONDS, services.clock.steady
        )

    @click("hint")
    async def hint(self, visit: Visit, number: int) -> None:
        presenter = self.services.delivery.presenter
        table = await self.services.tables.find(visit.place, visit.table_slot)
        is_stale = table and not (table.open_round and table.number == number)
        if table and is_stale and not visit.is_on_private_message:
            presenter.catch_up(visit, table)
        advice, bet = await self.services.coach.hint(table, visit.user_id, number)
        assert table
        await self.tell(visit, table, hint_text(visit.words_under(table.settings), advice, bet))

    @click("refresh")
    async def refresh(self, visit: Visit) -> None:
        if table := await self.table_on_hand(visit):
            await self.services.delivery.presenter.show_hand(visit, table)
        else:
            await visit.conclude(visit.words("table.closed"))

    @click("refill")
    async def claim(self, visit: Visit) -> None:
        claim, settings = await self.services.cashier.daily(visit.caller)
        await self.services.open_hands.refresh((visit.guild_id, visit.user_id))
        table = await self.services.tables.find(visit.place, visit.table_slot)
        await self.tell(visit, table, claim_line(visit.words_under(settings), claim))

    @click("share")
    async def share(self, visit: Visit, number: int) -> None:
        table = await self.services.tables.find(visit.place, visit.user_id)
        if not (table and table.round_log) or table.open_round or table.number != number:
            raise Refusal("result_gone")
        wallet, settings = await self.services.cashier.balance(visit.place, visit.user_id)
        now, member = self.services.clock.now(), (visit.guild_id, visit.user_id)
        wallet.require_welcome(now)
        settings.require_play(visit.place)
        if member in self._next_share_at:
            raise Refusal("just_shared", again_at=self._next_share_at[member])
        self._next_share_at[member] = now + SHARE_EVERY_SECONDS
        await visit.publish(shared_screen(table, self.services.card_emoji))

    @command("coach")
    async def coach(self, visit: Visit) -> None:
        if not await self.services.tables.switch_coach_line(visit.caller):
            await visit.say(visit.words("hand.coach_off"))
            return
        has_hints = (await self.services.cashier.settings(visit.place)).hints
        await visit.say(visit.words("hand.coach_on" if has_hints else "hand.coach_on_elsewhere"))


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(Hand(bot.services))
