"""Hourly chores: the daily backup, and erasing what is no longer to be kept."""

import logging
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path

from bot.bank import bulk
from bot.clock import DAY, HOUR, MINUTE, Clock, Scheduler
from bot.settings.channels import forget_channel
from bot.shards import Shards
from bot.store import backups, guilds
from bot.store.base import Database, StoreError, Tx
from bot.tables.service import Tables

log = logging.getLogger(__name__)

DAYS_KEPT_AFTER_REMOVAL = 30


class Upkeep:
    def __init__(
        self,
        db: Database,
        clock: Clock,
        tables: Tables,
        shards: Shards,
        file: Path | None,
        backups_kept: int,
    ) -> None:
        self._db = db
        self._clock = clock
        self._tables = tables
        self._shards = shards
        self._file = file
        self._backups_kept = backups_kept
        self._scheduler = Scheduler(clock)
        self._has_reconciled = False

    def start(self) -> None:
        # Not at once: a start is busy enough.
        self._scheduler.later("hourly", MINUTE, self._hourly)

    async def close(self) -> None:
        await self._scheduler.close()

    async def removed_from(self, guild_id: int) -> None:
        await self._set_removed(guild_id, int(self._clock.now()))
        await self._tables.wind_up(guild_id)

    async def added_to(self, guild_id: int) -> None:
        await self._set_removed(guild_id, None)

    async def channel_deleted(self, guild_id: int, channel_id: int) -> None:
        await self._tables.wind_up(guild_id, channel_id)
        await self._db.write(guild_id, lambda tx: forget_channel(tx, guild_id, channel_id))

    async def reconcile_channels(self, is_deleted: Callable[[int, int], bool]) -> None:
        """Catch up on channels with overrides that were deleted while the bot was down."""
        sql = "SELECT guild_id, channel_id, parent_id FROM settings WHERE channel_id <> 0"
        for guild_id, channel_id, parent_id in await self._db.read(
            lambda tx: tx.all(sql), slow=True
        ):
            if is_deleted(guild_id, parent_id or channel_id):
                await self.channel_deleted(guild_id, parent_id or channel_id)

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
                await self._tables.wind_up(guild_id)  # in case a fault cut that short
        self._has_reconciled = True

    async def _set_removed(self, guild_id: int, at: int | None) -> None:
        await self._db.write(guild_id, lambda tx: guilds.set_removed(tx, guild_id, at))

    async def _hourly(self) -> None:
        self._scheduler.later("hourly", HOUR, self._hourly)
        for chore in (self._back_up, self._erase_expired):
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
                await self._db.write(guild_id, partial(_erase_expired, guild_id, now))


async def _erase_expired(guild_id: int, now: int, tx: Tx) -> None:
    await bulk.erase_expired_tombstones(tx, guild_id, now)
    removed_at = await tx.value("SELECT removed_at FROM guilds WHERE guild_id = ?", guild_id)
    if removed_at is not None and removed_at <= now - DAYS_KEPT_AFTER_REMOVAL * DAY:
        await guilds.erase(tx, guild_id)
