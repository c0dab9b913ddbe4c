"""Hourly chores: the daily backup and pruning, and erasing what is no longer to be kept."""

import logging
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from functools import partial
from pathlib import Path

from bot.bank import bulk
from bot.clock import DAY, HOUR, MINUTE, Clock, Scheduler
from bot.jobs.gate import Paused
from bot.jobs.job import Batch, Job
from bot.jobs.runner import Jobs
from bot.maintenance.jobs import Erasure, Pruning
from bot.shards import Shards
from bot.store import backups, guilds
from bot.store.base import Database, StoreError
from bot.store.schema import guild_tables
from bot.tables.service import Tables
from bot.tournaments.service import Tournaments

log = logging.getLogger(__name__)

DAYS_KEPT_AFTER_REMOVAL = 30
PAUSED_RETRY_SECONDS = 5


class Upkeep:
    def __init__(
        self,
        db: Database,
        clock: Clock,
        tables: Tables,
        tournaments: Tournaments,
        jobs: Jobs,
        shards: Shards,
        file: Path | None,
        backups_kept: int,
        history_days: int | None,
    ) -> None:
        self.history_days = history_days
        self._db = db
        self._clock = clock
        self._tables = tables
        self._tournaments = tournaments
        self._jobs = jobs
        self._shards = shards
        self._file = file
        self._backups_kept = backups_kept
        self._scheduler = Scheduler(clock)
        self._has_reconciled = False
        self._next_pruning = 0.0

    def start(self) -> None:
        # Not at once: a start is busy enough.
        self._scheduler.later("hourly", MINUTE, self._hourly)

    async def close(self) -> None:
        await self._scheduler.close()

    async def removed_from(self, guild_id: int) -> None:
        async def act() -> None:
            await self._set_removed(guild_id, int(self._clock.now()))
            await self._wind_up(guild_id)

        await self._when_not_paused(guild_id, act)

    async def added_to(self, guild_id: int) -> None:
        await self._when_not_paused(guild_id, partial(self._set_removed, guild_id, None))

    async def channel_deleted(self, guild_id: int, channel_id: int) -> None:
        await self._when_not_paused(
            (guild_id, channel_id), lambda: self._wind_up(guild_id, channel_id)
        )

    async def reconcile(self, present: Collection[int]) -> None:
        """Catch up on the servers that removed or re-added the bot while it was down."""
        rows = await self._db.read(
            lambda tx: tx.all("SELECT guild_id, removed_at FROM guilds"), slow=True
        )
        for guild_id, removed_at in rows:
            if not self._shards.own(guild_id):
                continue
            if guild_id in present:
                if removed_at is not None:
                    await self.added_to(guild_id)
            elif removed_at is None:
                await self.removed_from(guild_id)
            else:
                # In case a fault cut that short.
                await self._when_not_paused(guild_id, partial(self._wind_up, guild_id))
        self._has_reconciled = True

    async def erase_if_due(self, guild_id: int) -> None:
        async def begin(batch: Batch) -> Job:
            await bulk.erase_expired_tombstones(batch.tx, guild_id, batch.now)
            is_due = await batch.tx.value(
                "SELECT 1 FROM guilds WHERE guild_id = ? AND removed_at <= ?",
                *(guild_id, batch.now - DAYS_KEPT_AFTER_REMOVAL * DAY),
            )
            # Each job deletes its own row when it ends.
            names = await guild_tables(batch.tx) if is_due else []
            return Erasure(table_names=[name for name in names if name != "jobs"])

        await self._jobs.run(guild_id, begin)

    async def prune(self, guild_id: int, before: int) -> None:
        async def begin(batch: Batch) -> Job:
            return Pruning(before=before)

        await self._jobs.run(guild_id, begin)

    async def _wind_up(self, guild_id: int, channel_id: int | None = None) -> None:
        await self._tournaments.wind_up(guild_id, channel_id)
        await self._tables.wind_up(guild_id, channel_id)

    async def _when_not_paused(self, subject: object, act: Callable[[], Awaitable[None]]) -> None:
        """Discord says a thing only once. Newer news of the same subject replaces what waits."""
        self._scheduler.cancel(subject)
        try:
            await act()
        except Paused:
            self._scheduler.later(
                subject, PAUSED_RETRY_SECONDS, self._when_not_paused, subject, act
            )

    async def _set_removed(self, guild_id: int, at: int | None) -> None:
        await self._db.write(guild_id, lambda tx: guilds.set_removed(tx, guild_id, at))

    async def _hourly(self) -> None:
        self._scheduler.later("hourly", HOUR, self._hourly)
        for chore in (self._back_up, self._erase_expired, self._prune_daily):
            try:
                await chore()
            except StoreError as error:
                log.error("Upkeep will be tried again in an hour. %s", error)

    async def _back_up(self) -> None:
        if self._file and self._backups_kept:
            now = self._clock.now()
            if made := await backups.daily(self._file, now, self._backups_kept):
                log.info("Backed up to %s", made)

    async def _erase_expired(self) -> None:
        if not self._has_reconciled:
            return  # a server that is due for erasing may have brought the bot back
        now = int(self._clock.now())
        rows = await self._db.read(
            lambda tx: tx.all(
                "SELECT guild_id FROM guilds WHERE removed_at <= ?"
                " UNION SELECT guild_id FROM marks WHERE until <= ?",
                *(now - DAYS_KEPT_AFTER_REMOVAL * DAY, now),
            ),
            slow=True,
        )
        for (guild_id,) in rows:
            if self._shards.own(guild_id):
                with suppress(Paused):  # it is found again in an hour
                    await self.erase_if_due(guild_id)

    async def _prune_daily(self) -> None:
        if not self.history_days or self._clock.steady() < self._next_pruning:
            return
        # Half an hour early, so that timers' drift does not skip the hour.
        self._next_pruning = self._clock.steady() + DAY - HOUR / 2
        before = int(self._clock.now()) - self.history_days * DAY
        try:
            rows = await self._db.read(lambda tx: tx.all("SELECT guild_id FROM guilds"), slow=True)
            for (guild_id,) in rows:
                if self._shards.own(guild_id):
                    with suppress(Paused):  # it goes on afterwards, or else tomorrow
                        await self.prune(guild_id, before)
        except StoreError:
            self._next_pruning = 0
            raise
        log.info("Pruned history older than %d days.", self.history_days)
