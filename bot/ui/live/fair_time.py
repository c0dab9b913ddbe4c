"""The time for a turn, or for a tournament's bets, runs from when its player can see it.

A player looks at their hand, or else at the table.
"""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

from bot.casino.tables.service import Tables
from bot.casino.tables.table import Table, TableKey
from bot.clock import Clock, Scheduler
from bot.refusal import Refusal
from bot.store.base import StoreError
from bot.ui.live.message import Message
from bot.ui.live.private_hands import PrivateHands
from bot.ui.live.table_message import TableMessage

LATE_SHARE = 0.05
"""A decision that reaches Discord after this much of its time has gone starts its time again."""
UNSEEN_SHARE = 0.5
"""A decision that is still on its way after this much of its time also starts it again."""


@dataclass
class FairTime:
    tables: Tables
    hands: PrivateHands
    scheduler: Scheduler
    clock: Clock

    async def before_drawing(self, message: TableMessage) -> None:
        """After a wait to be sent, restart the time first, so that one call shows it rightly."""
        table, share = message.table, LATE_SHARE / 2  # The other half is for the call itself.
        if late := self._late_turns(message, table, share):
            restart = self.scheduler.start(self._restart_turns, table.key, late)
        elif self._is_window_late(message, table, share):
            restart = self.scheduler.start(self._restart_window, table.key)
        else:
            return
        if restart:  # It has its own task, so that the message is sent however that ends.
            await asyncio.wait([restart])
        await asyncio.sleep(0)  # The presenter takes in a commit one turn of the loop later.

    def on_shown(self, message: Message, table: Table) -> None:
        if table.slot != message.table.slot:
            return
        if late := self._late_turns(message, table, LATE_SHARE):
            self.scheduler.start(self._restart_turns, table.key, late)
        elif self._is_window_late(message, table, LATE_SHARE):
            self.scheduler.start(self._restart_window, table.key)

    def hold(self, messages: list[Message]) -> None:
        """Give more time where a message is still being sent. Retries end, so this does too."""
        windows = set()
        for message in messages:
            table = message.table
            if message.seen >= table.version or message.is_given_up:
                continue
            if not (message.calls or message.is_behind):
                continue
            if late := self._late_turns(message, table, UNSEEN_SHARE):
                self.scheduler.start(self._restart_turns, table.key, late)
            elif self._is_window_late(message, table, UNSEEN_SHARE):
                windows.add(table.key)
        for key in windows:
            self.scheduler.start(self._restart_window, key)

    def _late_turns(self, message: Message, table: Table, share: float) -> dict[int, int]:
        """The seats that have lost that share of their time unseen, and when each was asked."""
        state, settings = table.open_round, table.settings
        if state is None or (isinstance(message, TableMessage) and message.is_left):
            return {}
        seconds = settings.turn_seconds if table.has_company else settings.solo_seconds
        overdue = self.clock.steady() - share * seconds
        return {
            seat: player.asked_in
            for seat, player in enumerate(table.players)
            if player.since < overdue and player.asked_in > message.seen and seat in state.to_move
            if self._looks_at(player.user_id, message)
        }

    def _is_window_late(self, message: Message, drawn: Table, share: float) -> bool:
        """Whether an entrant has lost that share of their time to bet, and not seen it open."""
        table = message.table
        tournament, deadline = table.tournament, table.timers.deadline
        if not (tournament and deadline) or table.open_round:
            return False
        is_public = isinstance(message, TableMessage)
        if isinstance(message, TableMessage) and message.is_left:
            return False
        # After a restart, `seen` is only a guess, but a table with no message has not been seen.
        is_new = message.seen < tournament.opened_in or (is_public and message.id is None)
        if not is_new or drawn.version < tournament.opened_in:
            return False
        if deadline - self.clock.steady() >= (1 - share) * table.settings.bet_seconds:
            return False
        calls_everyone = is_public and not table.number  # The first posting pings the entrants.
        return any(
            calls_everyone or self._looks_at(stack.user_id, message) for stack in tournament.awaited
        )

    def _looks_at(self, user_id: int, message: Message) -> bool:
        hand = self.hands.of(message.table.place.channel_id, user_id)
        if hand and hand.table.slot == message.table.slot and not hand.is_given_up:
            return hand is message
        return isinstance(message, TableMessage)

    async def _restart_turns(self, key: TableKey, asked_in: dict[int, int]) -> None:
        with suppress(Refusal, StoreError):  # The table is gone, or its alarm will reset the time.
            await self.tables.shown_late(key, asked_in)

    async def _restart_window(self, key: TableKey) -> None:
        with suppress(Refusal, StoreError):
            await self.tables.extend_window(key)
