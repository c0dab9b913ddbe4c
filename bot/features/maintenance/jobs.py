"""The jobs that prune history and erase a server, and the list of every kind of job."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import ClassVar

from bot.casino.bank.pruning import prune_entries
from bot.casino.history.pruning import prune_rounds, prune_shoes
from bot.casino.jobs.job import Batch, Job, Stage
from bot.casino.jobs.pause import PausableDatabase
from bot.casino.jobs.runner import Jobs
from bot.casino.tables.service import Tables
from bot.clock import Clock
from bot.features.economy.balances import Import
from bot.features.privacy.deletion import Deletion
from bot.features.seasons.ending import SeasonEnd
from bot.runtime.shards import Shards
from bot.store import guilds
from bot.store.base import Database, Tx
from bot.store.schema import guild_tables

_LOWEST_ID = -(2**63)


class Pruning(Job, frozen=True):
    """Every batch leaves all totals as they were, so play goes on meanwhile."""

    kind: ClassVar[str] = "pruning"
    pauses_server: ClassVar[bool] = False

    before: int

    def stages(self) -> dict[str, Stage]:
        return {"rounds": self._rounds, "shoes": self._shoes, "ledger": self._ledger}

    async def _rounds(self, batch: Batch) -> bool:
        return await prune_rounds(batch.tx, batch.guild_id, self.before, batch.limit) > 0

    async def _shoes(self, batch: Batch) -> bool:
        return await prune_shoes(batch.tx, batch.guild_id, self.before, batch.limit) > 0

    async def _ledger(self, batch: Batch) -> bool:
        first = batch.cursor.position or _LOWEST_ID  # deleted members' ids are negative; none is 0
        left = await prune_entries(batch.tx, batch.guild_id, self.before, first, batch.limit)
        batch.cursor.position = left or 0
        return left is not None


class Erasure(Job, frozen=True):
    """Deletes all that is stored about a server."""

    kind: ClassVar[str] = "erasure"
    can_be_audited: ClassVar[bool] = False

    table_names: list[str]
    """The SQL tables when the job began. An upgrade may since have dropped or added some."""

    def stages(self) -> dict[str, Stage]:
        listed = {name: partial(self._empty, name) for name in self.table_names}
        return {**listed, "newer tables": self._empty_newer} if listed else {}

    async def _empty_newer(self, batch: Batch) -> bool:
        for name in await erasable_tables(batch.tx):
            if name not in self.table_names and await self._empty(name, batch):
                return True
        return False

    async def _empty(self, table_name: str, batch: Batch) -> bool:
        if not await batch.tx.column_names(table_name):
            return False
        erased = await guilds.erase_some(batch.tx, table_name, batch.guild_id, batch.limit)
        return erased == batch.limit


async def erasable_tables(tx: Tx) -> list[str]:
    """Every table of servers' data but `jobs`, where each job deletes its own row when it ends."""
    return [name for name in await guild_tables(tx) if name != "jobs"]


JOB_TYPES: dict[str, type[Job]] = {
    job.kind: job for job in (Deletion, Erasure, Import, Pruning, SeasonEnd)
}


@asynccontextmanager
async def jobs_without_bot(db: Database, clock: Clock | None = None) -> AsyncIterator[Jobs]:
    """For the command line. A table that a job changes is shown at the bot's next start."""
    gate, clock = PausableDatabase(db), clock or Clock()
    tables = Tables(gate, clock)
    jobs = Jobs(gate, clock, tables, Shards(), JOB_TYPES)
    try:
        yield jobs
    finally:
        await jobs.close()
