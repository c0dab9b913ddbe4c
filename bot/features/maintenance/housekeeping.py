"""Hourly work: the daily backup and pruning, and erasing what is no longer to be kept."""

import logging
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from bot.casino.bank import bulk
from bot.casino.jobs.job import Batch, Job
from bot.casino.jobs.pause import Paused
from bot.casino.jobs.runner import Jobs
from bot.casino.tables.service import Tables
from bot.clock import DAY, HOUR, MINUTE, Scheduler
from bot.features.maintenance.jobs import Erasure, Pruning, erasable_tables
from bot.features.tournaments.service import Tournaments
from bot.runtime.keyed_loop import RetryingTasks
from bot.runtime.shards import Shards
from bot.store import backups, guilds
from bot.store.base import Row, StoreError
from bot.store.service import Service

log = logging.getLogger(__name__)

DAYS_KEPT_AFTER_REMOVAL = 30


@dataclass
class Housekeeping(Service):
    tables: Tables
    tournaments: Tournaments
    jobs: Jobs
    shards: Shards
    file: Path | None
    backups_kept: int
    history_days: int | None

    def __post_init__(self) -> None:
        self.tasks = RetryingTasks(self.clock)
        """Removals, returns and deleted channels that Discord reported and are not yet stored."""
        self._scheduler = Scheduler(self.clock)
        self._has_reconciled = False
        self._next_pruning = 0.0

    def start(self) -> None:
        # The first run waits a minute, because the bot is busy when it starts.
        self._scheduler.later("hourly", MINUTE, self._hourly)

    async def close(self) -> None:
        await self._scheduler.close()
        await self.tasks.close()

    async def removed_from(self, guild_id: int) -> None:
        await self._store_presence(guild_id, removed_at=int(self.clock.now()))

    async def added_to(self, guild_id: int) -> None:
        await self._store_presence(guild_id, removed_at=None)

    async def channel_deleted(self, guild_id: int, channel_id: int) -> None:
        wind_up = partial(self._wind_up, guild_id, channel_id)
        await self.tasks.run(f"Closing the tables of deleted channel {channel_id}", wind_up)

    async def reconcile(self, present: Collection[int]) -> None:
        """Catch up on the servers that removed or re-added the bot while it was down."""
        stored = await self._our_guilds("SELECT guild_id, removed_at FROM guilds")
        for guild_id, removed_at in stored:
            if guild_id in present:
                if removed_at is not None:
                    await self.added_to(guild_id)
            elif removed_at is None:
                await self.removed_from(guild_id)
            else:
                with suppress(Paused):  # the server is being erased, or the next start tries again
                    await self._wind_up(guild_id)  # in case the bot stopped halfway through
        self._has_reconciled = True

    async def erase_if_due(self, guild_id: int) -> None:
        async def begin(batch: Batch) -> Job:
            await bulk.erase_expired_tombstones(batch.tx, guild_id, batch.now)
            is_due = await batch.tx.value(
                "SELECT 1 FROM guilds WHERE guild_id = ? AND removed_at <= ?",
                *(guild_id, batch.now - DAYS_KEPT_AFTER_REMOVAL * DAY),
            )
            return Erasure(table_names=await erasable_tables(batch.tx) if is_due else [])

        await self.jobs.run(guild_id, begin)

    async def prune(self, guild_id: int, before: int) -> None:
        await self.jobs.run(guild_id, Pruning(before=before))

    async def _wind_up(self, guild_id: int, channel_id: int | None = None) -> None:
        await self.tournaments.wind_up(guild_id, channel_id)
        await self.tables.wind_up(guild_id, channel_id)

    async def _store_presence(self, guild_id: int, removed_at: int | None) -> None:
        """Discord reports a removal or a return only once, so the write is retried."""

        async def note() -> None:
            await self.db.write(guild_id, lambda tx: guilds.set_removed(tx, guild_id, removed_at))
            if removed_at is not None:
                await self._wind_up(guild_id)

        await self.tasks.run(f"Noting whether server {guild_id} has the bot", note)

    async def _our_guilds(self, sql: str, *values: object) -> list[Row]:
        """Run a query whose first column is a server's id, and keep this process's servers."""
        rows = await self.db.read(lambda tx: tx.all(sql, *values), slow=True)
        return [row for row in rows if self.shards.own(row[0])]

    async def _hourly(self) -> None:
        self._scheduler.later("hourly", HOUR, self._hourly)
        for task in (self._back_up, self._erase_expired, self._prune_daily):
            try:
                await task()
            except StoreError as error:
                log.error("Upkeep will be tried again in an hour. %s", error)

    async def _back_up(self) -> None:
        if self.file and self.backups_kept:
            now = self.clock.now()
            if made := await backups.daily(self.file, now, self.backups_kept):
                log.info("Backed up to %s", made)

    async def _erase_expired(self) -> None:
        if not self._has_reconciled or self.tasks:
            return  # a server that is due for erasing may have brought the bot back
        now = int(self.clock.now())
        for (guild_id,) in await self._our_guilds(
            "SELECT guild_id FROM guilds WHERE removed_at <= ?"
            " UNION SELECT guild_id FROM marks WHERE until <= ?",
            *(now - DAYS_KEPT_AFTER_REMOVAL * DAY, now),
        ):
            with suppress(Paused):  # the next hour's run finds the server again
                await self.erase_if_due(guild_id)

    async def _prune_daily(self) -> None:
        if not self.history_days or self.clock.steady() < self._next_pruning:
            return
        # Half an hour early, so that timers' drift does not skip the hour.
        self._next_pruning = self.clock.steady() + DAY - HOUR / 2
        before = int(self.clock.now()) - self.history_days * DAY
        try:
            for (guild_id,) in await self._our_guilds("SELECT guild_id FROM guilds"):
                with suppress(Paused):  # pruning resumes after the other job, or tomorrow
                    await self.prune(guild_id, before)
        except StoreError:
            self._next_pruning = 0
            raise
        log.info("Pruned history older than %d days.", self.history_days)
