"""Wakes each table at its deadline. When to do so is all that memory holds of a table."""

import asyncio
import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from bot.base_service import Service
from bot.store.base import StoreError, Tx, Uncertain
from bot.tables import window
from bot.tables.dealer import Dealer, Moment, dealer_for
from bot.tables.storage import find_table
from bot.tables.table import Table, TableKey

log = logging.getLogger(__name__)

RECHECK_SECONDS = 2
"""After a fault, how soon to look at what the database really holds."""
RETRY_SECONDS = 10
EARLY_SECONDS = 0.001
"""Timers and the clock round differently."""
STALL_SECONDS = 2
"""An alarm that rings this late means that the bot stalled, and clicks may be on their way."""


class _Alarm(NamedTuple):
    at: float
    after_fault: bool


@dataclass
class Alarms(Service):
    moment: Callable[[], Moment]
    on_change: Callable[[Table], None] = lambda table: None
    """Hears of each change that no click is waiting to show."""
    is_reachable: Callable[[int], bool] = lambda guild_id: True
    """Whether a server's clicks can get through to us."""
    wake_tournament: Callable[[int], None] = lambda guild_id: None
    """Hears of each server in which a table is waiting for its tournament."""

    def __post_init__(self) -> None:
        self._alarms: dict[TableKey, _Alarm] = {}

    def __len__(self) -> int:
        return len(self._alarms)

    async def close(self) -> None:
        await self.scheduler.close(grace_seconds=0.5)

    def set(self, key: TableKey, at: float | None, *, after_fault: bool = False) -> None:
        """Alarms only ever move earlier. One that rings too soon is simply set again."""
        if at is None:
            return
        earlier = self._alarms.get(key, _Alarm(float("inf"), after_fault=False))
        self._alarms[key] = _Alarm(min(at, earlier.at), after_fault or earlier.after_fault)
        if at < earlier.at:
            self.scheduler.later(key, at - self.clock.steady(), self._ring, key)

    def watch(self, table: Table) -> None:
        """See to whatever the table, as it has just been stored, is waiting for."""
        self.set(table.key, table.wakes_at)
        if table.waits_for_tournament:
            self.wake_tournament(table.place.guild_id)

    def refresh(self, tables: Iterable[Table]) -> None:
        """Time and show tables that have changed, and that no click is waiting to show."""
        for table in tables:
            self.watch(table)
            self.on_change(table)

    def recheck(self, keys: Iterable[TableKey]) -> None:
        """A write to these may have landed unheard, and then they need timing and showing."""
        for key in keys:
            self.set(key, self.clock.steady() + RECHECK_SECONDS, after_fault=True)

    @contextmanager
    def rechecking(self, guild_id: int) -> Iterator[None]:
        """Around another service's write to tables: if it may have landed unheard, show them."""
        try:
            yield
        except (Uncertain, asyncio.CancelledError):
            self.recheck([key for key in self._alarms if key.guild_id == guild_id])
            raise

    async def _ring(self, key: TableKey) -> None:
        alarm = self._alarms.pop(key, None)
        await self.wake(key, after_fault=bool(alarm and alarm.after_fault))

    async def wake(self, key: TableKey, *, after_fault: bool = True) -> None:
        """`after_fault`, as after a restart, gives the table its time afresh and shows it again."""
        moment = self.moment()
        could_not_move = after_fault or not self.is_reachable(key.guild_id)

        async def work(tx: Tx) -> tuple[Table | None, bool]:
            table = await find_table(tx, key)
            if table is None or table.wakes_at is None:
                return table, False
            deadline = table.deadline
            dealer = dealer_for(tx, table, moment)
            if table.wakes_at > moment.steady + EARLY_SECONDS:
                return (table, False) if table.deadline == deadline else (await dealer.save(), True)
            if not table.is_live:
                return await dealer.close(), False
            was_betting = not table.open_round
            await _time_is_up(dealer, could_not_move)
            # A tournament's table has nothing new to show until the tournament goes on.
            return await dealer.save(), not (table.waits_for_tournament and was_betting)

        try:
            table, has_changed = await self.db.write(key.guild_id, work, quick=True)
        except BaseException as error:
            self.set(key, self.clock.steady() + RETRY_SECONDS, after_fault=True)
            if not isinstance(error, StoreError):
                raise
            log.warning("A table in channel %d must wait. %s", key.channel_id, error)
            return
        if table:
            self.watch(table)
            if has_changed or after_fault:
                self.on_change(table)


async def _time_is_up(dealer: Dealer, could_not_move: bool) -> None:
    table = dealer.table
    assert table.deadline is not None
    if could_not_move or (table.open_round and dealer.now > table.deadline + STALL_SECONDS):
        dealer.start_clocks()
    elif table.open_round:
        await dealer.time_out(by=dealer.now + EARLY_SECONDS)
    else:
        await window.close_window(dealer)
