"""Made-up members, who play by the chart at a human pace through the real commands and buttons."""

import asyncio
import random
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import TypeAlias

import simcord

from bot.casino.tables.table import Table
from bot.casino.tables.tournament import TournamentState
from bot.client.services import Services
from bot.clock import Scheduler
from bot.features.tournaments.storage import active_tournaments
from bot.features.tournaments.tournament import Status, Tournament
from bot.game.chips import CHIP
from bot.game.hand import Action
from bot.runtime.caller import Caller, Member, Place
from bot.runtime.catalogs import FALLBACK
from bot.strategy.position import position_of, read_chart
from bot.ui.components import walk
from bot.ui.i18n import translator_for
from bot.ui.views.table import table_words

Act: TypeAlias = Callable[[], Awaitable[object]]

THINK_SECONDS = (1.5, 4.5)
GLANCE_SECONDS = 0.5
BETS = (10, 10, 20, 25, 50)
TOURNAMENT_BETS = (25, 50, 100, 200, 500)


@dataclass
class Company:
    services: Services
    env: simcord.Env
    channel: simcord.ChannelHandle
    members: list[simcord.MemberActor]
    turn: asyncio.Lock
    scheduler: Scheduler

    def start(self) -> None:
        for member in self.members:
            self._think(member)

    def chat(self, remarks: list[str], seconds: float) -> None:
        """From now on, one of them makes one of these remarks that often."""
        self.scheduler.later("chat", seconds, self._speak, remarks, seconds)

    async def _speak(self, remarks: list[str], seconds: float) -> None:
        self.chat(remarks, seconds)
        async with self.turn:
            await random.choice(self.members).send(self.channel, random.choice(remarks))

    def _think(self, member: simcord.MemberActor) -> None:
        self.scheduler.later(member.id, random.uniform(*THINK_SECONDS), self._act, member)

    async def _glance(self, member: simcord.MemberActor) -> None:
        self.scheduler.later(member.id, GLANCE_SECONDS, self._glance, member)
        if await self._decide(member):
            self._think(member)

    async def _act(self, member: simcord.MemberActor) -> None:
        """Decides afresh, since the table may have moved on while the member thought."""
        try:
            async with self.turn:
                if act := await self._decide(member):
                    await act()
        finally:
            self.scheduler.later(member.id, GLANCE_SECONDS, self._glance, member)

    async def _decide(self, member: simcord.MemberActor) -> Act | None:
        place = Place(member.guild.id, self.channel.id)
        table = await self.services.tables.find(place)
        if not (table and table.is_playing(member.id)):  # a hand may outlast a tournament's start
            table = await self.services.tables.current(
                Caller(place, Member(member.id, member.name), FALLBACK, "")
            )
        if table and table.open_round and (seat := table.seat_of(member.id)) is not None:
            is_to_move = seat in table.open_round.to_move
            return partial(self._move, member, table, seat) if is_to_move else None
        if table and table.tournament:
            return self._tournament_bet(member, table, table.tournament)
        if lobby := await self._lobby(place):  # they enter, and sit out until it starts
            wallet, _ = await self.services.cashier.balance(place, member.id)
            can_pay = (
                wallet.may_play(self.services.clock.now()) and wallet.free_to_give >= lobby.fee
            )
            if lobby.entrant(member.id) or not can_pay:
                return None
            label = translator_for(lobby.settings.language or lobby.language)("button.enter")
            return partial(self._press, member, lobby.message_id, label)
        if table and table.bet_of(member.id):
            return None
        return partial(self._bet, member, place, table)

    async def _lobby(self, place: Place) -> Tournament | None:
        active = await self.services.db.read(lambda tx: active_tournaments(tx, place.guild_id))
        return next((each for each in active if each.status is Status.OPEN), None)

    def _tournament_bet(
        self, member: simcord.MemberActor, table: Table, state: TournamentState
    ) -> Act | None:
        stack = state.stack_of(member.id)
        if not (stack and stack in state.awaited and table.is_live) or table.open_round:
            return None
        bet = min(random.choice(TOURNAMENT_BETS), stack.chips // CHIP)
        return partial(member.slash, self.channel, "blackjack bet", amount=str(bet))

    async def _bet(self, member: simcord.MemberActor, place: Place, table: Table | None) -> None:
        wallet, settings = await self.services.cashier.balance(place, member.id)
        liked = max(random.choice(BETS) * CHIP, settings.min_bet)
        bet = min(liked, settings.max_bet, wallet.balance)
        plays_solo = self.members.index(member) >= settings.seats - 1  # one is kept for a person
        if bet < settings.min_bet:
            await member.slash(self.channel, "daily")
        elif not plays_solo:
            await member.slash(self.channel, "blackjack bet", amount=str(bet // CHIP))
        elif not (table and table.is_solo and await self._bet_again(member, table, wallet.balance)):
            await member.slash(self.channel, "blackjack solo", amount=str(bet // CHIP))

    async def _bet_again(self, member: simcord.MemberActor, table: Table, balance: int) -> bool:
        if not table.players or table.players[0].bet > balance:
            return False
        label = table_words(table)("button.again_same", bet=table.players[0].bet)
        return await self._press(member, table.display.message_id, label)

    async def _move(self, member: simcord.MemberActor, table: Table, seat: int) -> None:
        assert table.round_log
        position = position_of(table.round_log.round, seat, table.round_log.unseen)
        if position.facing_ace:
            action = Action.DECLINE
        else:
            chart, _ = await self.services.coach.solve(position.rules)
            action = read_chart(chart, position.hand, position.up, table.affordable(seat))
        await self._press(member, table.display.message_id, table_words(table)(f"move.{action}"))

    async def _press(self, member: simcord.MemberActor, message_id: int | None, label: str) -> bool:
        """On that message or a private one, the newest first. False if none offers the button."""
        for message in reversed(self.env.backend.messages.get(self.channel.id, {}).values()):
            if message.id != message_id and not (
                message.is_ephemeral and message.visible_to(member.id)
            ):
                continue
            for part in walk(message.components):
                if (part.get("label") or "").startswith(label) and not part.get("disabled"):
                    shown = simcord.ResponseMessage(self.env, message)
                    await member.click(shown, custom_id=part["custom_id"])
                    return True
        return False
