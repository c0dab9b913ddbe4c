"""Wakes each table at its deadline. An alarm holds only the time, and reads its table afresh."""

import logging
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from bot.casino.tables import window
from bot.casino.tables.dealer import Dealer, Moment, dealer_for
from bot.casino.tables.storage import find_table, saved_tables
from bot.casino.tables.table import Status, TableKey
from bot.clock import Scheduler, SteadyTime, after
from bot.store.base import StoreError, Tx
from bot.store.commits import Commit
from bot.store.service import Service

log = logging.getLogger(__name__)

RETRY_SECONDS = 10
EARLY_SECONDS = 0.001
"""An alarm may ring this early, since asyncio and the clock round differently."""
STALL_SECONDS = 2
"""An alarm that rings this late means that the bot stalled, and clicks may be on their way."""


class _Alarm(NamedTuple):
    at: SteadyTime
    after_fault: bool


_NO_ALARM = _Alarm(SteadyTime(math.inf), after_fault=False)


@dataclass
class TableTimeouts(Service):
    moment: Callable[[], Moment]
    is_reachable: Callable[[int], bool]
    """Whether a server's clicks can get through to us."""

    def __post_init__(self) -> None:
        self._scheduler = Scheduler(self.clock)
        self._alarms: dict[TableKey, _Alarm] = {}

    def __len__(self) -> int:
        return len(self._alarms)

    async def close(self) -> None:
        await self._scheduler.close(grace_seconds=0.5)

    def set(self, key: TableKey, at: SteadyTime | None, *, after_fault: bool = False) -> None:
        """Alarms only ever move earlier. One that rings too soon is simply set again."""
        if at is None:
            return
        earlier = self._alarms.get(key, _NO_ALARM)
        if at < earlier.at or after_fault:
            self._alarms[key] = _Alarm(min(at, earlier.at), after_fault or earlier.after_fault)
        if at < earlier.at:
            self._scheduler.later(key, at - self.clock.steady(), self._ring, key)

    def on_commit(self, commit: Commit) -> None:
        for table, _ in saved_tables(commit):
            at = self.clock.steady() if commit.is_uncertain else table.wakes_at
            self.set(table.key, at, after_fault=commit.is_uncertain)

    async def _ring(self, key: TableKey) -> None:
        alarm = self._alarms.pop(key, None)
        await self.wake(key, after_fault=bool(alarm and alarm.after_fault))

    async def wake(self, key: TableKey, *, after_fault: bool = True) -> None:
        """`after_fault`, as after a restart, gives the table its time afresh and shows it again."""
        moment = self.moment()
        could_not_move = after_fault or not self.is_reachable(key.guild_id)

        async def work(tx: Tx) -> SteadyTime | None:
            """Gives when to look again, if it has saved nothing."""
            table = await find_table(tx, key)
            if table is None or table.status is Status.CLOSED:
                return None
            deadline = table.timers.deadline
            dealer = dealer_for(tx, table, moment)
            is_due = table.wakes_at is not None and table.wakes_at <= moment.steady + EARLY_SECONDS
            if is_due and table.is_live:
                was_betting = not table.open_round
                await _time_is_up(dealer, could_not_move)
                # A tournament's table has nothing new to show until the tournament goes on.
                is_minor = was_betting and table.waits_for_tournament and not after_fault
                await dealer.save(is_minor=is_minor)
            elif after_fault or table.timers.deadline != deadline:
                await dealer.save()
            elif is_due:
                await dealer.close()
            else:
                return table.wakes_at
            return None

        try:
            self.set(key, await self.db.write(key.guild_id, work, quick=True))
        except BaseException as error:
            self.set(key, after(self.clock.steady(), RETRY_SECONDS), after_fault=True)
            if not isinstance(error, StoreError):
                raise
            log.warning("A table in channel %d must wait. %s", key.channel_id, error)


async def _time_is_up(dealer: Dealer, could_not_move: bool) -> None:
    table = dealer.table
    assert table.timers.deadline is not None
    if could_not_move or (
        table.open_round and dealer.steady > table.timers.deadline + STALL_SECONDS
    ):
        dealer.start_clocks()
    elif table.open_round:
        await dealer.time_out(by=after(dealer.steady, EARLY_SECONDS))
    else:
        await window.close_window(dealer)
