"""After a start: find the tables that were in play, at a pace that trips no rate limit."""

import asyncio
from collections import deque
from dataclasses import dataclass

from bot.base_service import Service
from bot.clock import Scheduler
from bot.shards import Shards
from bot.tables.alarms import Alarms
from bot.tables.storage import keys_to_resume
from bot.tables.table import TableKey

TABLES_PER_SECOND = 25
"""Half of Discord's limit, which all of an application's processes share."""


@dataclass
class Recovery(Service):
    """Clicks do not wait for this: each loads its own table."""

    alarms: Alarms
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
        await asyncio.gather(*map(self.alarms.wake, keys))
