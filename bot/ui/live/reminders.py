"""Pings for players whose time is running, and who may have looked away."""

import math
from dataclasses import dataclass

from cachetools import TTLCache

from bot.casino.tables.dealer import MENTION_AFTER_SECONDS
from bot.casino.tables.table import IDLE_SECONDS, Table, TableKey
from bot.clock import Clock, Scheduler
from bot.ui.live.private_hands import PrivateHands
from bot.ui.live.sender import Sender
from bot.ui.views.reminder import dealt_screen, hurried_screen

LONGEST_SHARE = 1 / 3
"""A reminder waits for no more than this much of the player's new time."""


@dataclass
class Reminders:
    sender: Sender
    hands: PrivateHands
    scheduler: Scheduler
    clock: Clock

    def __post_init__(self) -> None:
        self._reminded = TTLCache[TableKey, int](math.inf, IDLE_SECONDS, self.clock.steady)
        """The round of each table's last reminder, so that nobody can ping a player at will."""

    def call_to_deal(self, table: Table) -> None:
        """Ping those who waited long for a deal, if chat has gone on under their hands."""
        waited = [
            player.user_id
            for player in table.players
            if player.is_mentioned and player.user_id > 0
            if not self.hands.is_at_foot(table.place.channel_id, player.user_id)
        ]
        if waited:
            self.scheduler.start(self.sender.ping, table, waited, dealt_screen(table, waited))

    def follow(self, table: Table) -> None:
        """Ping a lone player whose time a bet has cut, unless their next click comes first."""
        key = ("reminder", table.key)
        if not _is_hurried(table) or self._reminded.get(table.key) == table.number:
            self.scheduler.cancel(key)
            return
        patience = min(MENTION_AFTER_SECONDS, LONGEST_SHARE * table.settings.turn_seconds)
        seconds = table.players[0].since + patience - self.clock.steady()
        self.scheduler.later(key, max(0, seconds), self._remind, table)

    async def _remind(self, table: Table) -> None:
        self._reminded[table.key] = table.number
        # After this long the player has either come back or run out of time.
        seconds = table.settings.turn_seconds
        await self.sender.ping(table, [table.players[0].user_id], hurried_screen(table), seconds)


def _is_hurried(table: Table) -> bool:
    """Whether a lone player's time has been cut since their last move."""
    if not (table.bets and table.open_round and len(table.players) == 1):
        return False
    player, settings = table.players[0], table.settings
    is_shorter = settings.turn_seconds < settings.solo_seconds
    return is_shorter and player.user_id > 0 and player.since <= table.timers.hurried_since
