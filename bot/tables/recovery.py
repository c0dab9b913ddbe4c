"""After a start: find the tables that were in play, at a pace that trips no rate limit."""

import asyncio
from collections import deque
from dataclasses import dataclass

from bot.base_service import Service
from bot.shards import Shards
from bot.tables.service import Tables
from bot.tables.storage import keys_to_resume
from bot.tables.table import TableKey

TABLES_PER_SECOND = 25
"""Half of Discord's limit, which all of an application's processes share."""


@dataclass
class Recovery(Service):
    """Clicks do not wait for this: each loads its own table."""

    tables: Tables
    shards: Shards

    def __post_init__(self) -> None:
        self._waiting: deque[TableKey] = deque()

    def start(self) -> None:
        self.scheduler.start(self.keep_trying, "Finding open tables", self._find)

    async def _find(self) -> None:
        keys = await self.db.read(keys_to_resume, slow=True)
        self._waiting = deque(key for key in keys if self.shards.own(key.guild_id))
        await self._resume_some()

    async def _resume_some(self) -> None:
        per_second = TABLES_PER_SECOND * self.shards.share
        count = min(max(1, int(per_second)), len(self._waiting))
        keys = [self._waiting.popleft() for _ in range(count)]
        if self._waiting:
            self.scheduler.later("resume", count / per_second, self._resume_some)
        await asyncio.gather(*map(self.tables.alarms.wake, keys))
