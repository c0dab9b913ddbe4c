"""After a start: find the tables that were in play, at a pace that trips no rate limit."""

import asyncio
import logging
from collections import deque

from bot.clock import Clock, Scheduler
from bot.shards import Shards
from bot.store.base import Database, StoreError
from bot.tables.alarms import RETRY_SECONDS
from bot.tables.service import Tables
from bot.tables.storage import keys_to_resume
from bot.tables.table import TableKey

log = logging.getLogger(__name__)

TABLES_PER_SECOND = 25
"""Half of Discord's limit, which all of an application's processes share."""


class Recovery:
    """Clicks do not wait for this: each loads its own table."""

    def __init__(self, db: Database, tables: Tables, clock: Clock, shards: Shards) -> None:
        self._db = db
        self._tables = tables
        self._shards = shards
        self._scheduler = Scheduler(clock)
        self._waiting: deque[TableKey] = deque()

    def start(self) -> None:
        self._scheduler.start(self._find)

    async def close(self) -> None:
        await self._scheduler.close()

    async def _find(self) -> None:
        try:
            keys = await self._db.read(keys_to_resume, slow=True)
        except StoreError as error:
            log.warning("Open tables cannot be listed yet. %s", error)
            self._scheduler.later("find", RETRY_SECONDS, self._find)
        else:
            self._waiting = deque(key for key in keys if self._shards.own(key.guild_id))
            await self._resume_some()

    async def _resume_some(self) -> None:
        per_second = TABLES_PER_SECOND * self._shards.share
        count = min(max(1, int(per_second)), len(self._waiting))
        keys = [self._waiting.popleft() for _ in range(count)]
        if self._waiting:
            self._scheduler.later("resume", count / per_second, self._resume_some)
        await asyncio.gather(*map(self._tables.resume, keys))
