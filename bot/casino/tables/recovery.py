"""After a start: find the tables that were in play, at a pace that trips no rate limit."""

import asyncio
from collections import deque
from dataclasses import dataclass

from bot.casino.tables.storage import keys_to_resume
from bot.casino.tables.table import TableKey
from bot.casino.tables.timeouts import TableTimeouts
from bot.clock import Scheduler
from bot.runtime.shards import Shards
from bot.store.service import Service

TABLES_PER_SECOND = 25
"""Half of Discord's limit, which all of an application's processes share."""


@dataclass
class Recovery(Service):
    """Clicks do not wait for recovery, since each click loads its own table."""

    table_timeouts: TableTimeouts
    shards: Shards

    def __post_init__(self) -> None:
        self._scheduler = Scheduler(self.clock)
        self._waiting: deque[TableKey] = deque()

    async def close(self) -> None:
        await self._scheduler.close()

    async def resume(self) -> None:
        keys = await self.db.read(keys_to_resume, slow=True)
        self._waiting = deque(key for key in keys if self.shards.own(key.guild_id))
        self._scheduler.start(self._resume_some)

    async def _resume_some(self) -> None:
        per_second = TABLES_PER_SECOND * self.shards.share
        count = min(max(1, int(per_second)), len(self._waiting))
        keys = [self._waiting.popleft() for _ in range(count)]
        if self._waiting:
            self._scheduler.later("resume", count / per_second, self._resume_some)
        await asyncio.gather(*map(self.table_timeouts.wake, keys))
