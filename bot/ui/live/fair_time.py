"""A turn's time runs from when it can be seen: on its player's hand, or else on the table."""

from contextlib import suppress
from dataclasses import dataclass

from bot.casino.tables.service import Tables
from bot.casino.tables.table import Table, TableKey
from bot.clock import Clock, Scheduler
from bot.refusal import Refusal
from bot.store.base import StoreError
from bot.ui.live.hand_message import HandMessage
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

    def on_shown(self, message: Message, table: Table) -> None:
        if table.slot == message.table.slot:
            self._start_late_turns_again(message, table, LATE_SHARE)

    def hold(self, messages: list[Message]) -> None:
        """Give more time where a message is still being sent. Retries end, so this does too."""
        windows = set()
        for message in messages:
            if message.seen >= message.table.version or message.is_given_up:
                continue
            if message.calls or message.is_behind:
                self._start_late_turns_again(message, message.table, UNSEEN_SHARE)
                if isinstance(message, HandMessage) and self._may_miss_bet(message):
                    windows.add(message.table.key)
        for key in windows:
            self.scheduler.start(self._extend_window, key)

    def _start_late_turns_again(self, message: Message, table: Table, share: float) -> None:
        state, settings = table.open_round, table.settings
        if state is None or (isinstance(message, TableMessage) and message.is_left):
            return
        seconds = settings.turn_seconds if table.has_company else settings.solo_seconds
        overdue = self.clock.steady() - share * seconds
        late = {
            seat: player.asked_in
            for seat, player in enumerate(table.players)
            if player.since < overdue and player.asked_in > message.seen and seat in state.to_move
            if self._looks_at(player.user_id, message)
        }
        if late:
            self.scheduler.start(self._start_again, table.key, late)

    def _looks_at(self, user_id: int, message: Message) -> bool:
        hand = self.hands.of(message.table.place.channel_id, user_id)
        if hand and hand.table.slot == message.table.slot and not hand.is_given_up:
            return hand is message
        return isinstance(message, TableMessage)

    def _may_miss_bet(self, hand: HandMessage) -> bool:
        """Whether a tournament is about to bet for a member who has not seen the window open."""
        table = hand.table
        if not (table.tournament and table.timers.deadline) or table.open_round:
            return False
        if hand.seen >= table.tournament.opened_in:
            return False
        is_awaited = table.tournament.stack_of(hand.user_id) in table.tournament.awaited
        left = table.timers.deadline - self.clock.steady()
        return is_awaited and left < UNSEEN_SHARE * table.settings.bet_seconds

    async def _start_again(self, key: TableKey, asked_in: dict[int, int]) -> None:
        with suppress(Refusal, StoreError):  # The table is gone, or its alarm will reset the time.
            await self.tables.shown_late(key, asked_in)

    async def _extend_window(self, key: TableKey) -> None:
        with suppress(Refusal, StoreError):
            await self.tables.extend_window(key)
