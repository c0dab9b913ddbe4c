"""Runs jobs, a short transaction at a time, and finishes those that a fault or a kill cut off."""

import secrets
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import TypeAlias

from bot.casino.jobs import storage
from bot.casino.jobs.job import Batch, Cursor, Job
from bot.casino.jobs.pause import PausableDatabase, Paused
from bot.casino.tables.dealer import Moment
from bot.casino.tables.service import Tables
from bot.refusal import Refusal
from bot.runtime.keyed_loop import RETRY_SECONDS, KeyedLoop
from bot.runtime.shards import Shards
from bot.store.base import Tx, Unavailable, Uncertain
from bot.store.service import Service

ROWS_PER_BATCH = 250

Begin: TypeAlias = Job | Callable[[Batch], Awaitable[Job]]
"""A job, or a function that runs in the first transaction and returns the job for the rest."""


@dataclass
class _Run:
    guild_id: int
    key: str
    job: Job | None = None
    """Known once a batch has been committed."""


@dataclass
class Jobs(Service):
    """A job that fits in its first batch is one ordinary transaction, and pauses nothing."""

    db: PausableDatabase
    tables: Tables
    shards: Shards
    kinds: Mapping[str, type[Job]]
    rows_per_batch: int = ROWS_PER_BATCH

    def __post_init__(self) -> None:
        self._running = 0
        self._loop = KeyedLoop(self.clock, "Long work for server {0[0]}", self._finish)

    async def close(self) -> None:
        await self._loop.close()

    async def start(self) -> None:
        """Call before the first click, since a server may have been left half done."""
        for run in await self._load_unfinished(self.shards.own):
            self._loop.wake_in((run.guild_id, run.key), 0)

    async def finish_all(self, guild_id: int) -> None:
        """Finish a server's stored jobs now. The command line has no background loop."""
        for run in await self._load_unfinished(lambda owner: owner == guild_id):
            await self._advance(run)

    async def run(
        self, guild_id: int, begin: Begin, progress: Callable[[Cursor], None] = lambda cursor: None
    ) -> int:
        """Run a job and return its result. If interrupted, it continues in the background."""
        run = _Run(guild_id, secrets.token_hex(8))
        try:
            return await self._advance(run, begin, progress)
        except BaseException as error:
            if run.job or not isinstance(error, Refusal | Paused):
                self._loop.wake_in((guild_id, run.key), RETRY_SECONDS)
            if run.job and isinstance(error, Unavailable) and not isinstance(error, Paused):
                raise Uncertain(*error.args) from error
            raise

    async def _load_unfinished(self, is_ours: Callable[[int], bool]) -> list[_Run]:
        """Load the stored jobs and pause their servers. Jobs that pause come first."""
        runs: list[_Run] = []
        for guild_id, key, kind, _ in await self.db.read(storage.unfinished_jobs):
            if is_ours(guild_id):
                if pauses_server := self.kinds[kind].pauses_server:
                    self.db.pause(guild_id, key, kind)
                runs.insert(0 if pauses_server else len(runs), _Run(guild_id, key))
        return runs

    async def _finish(self, job: tuple[int, str]) -> None:
        """Continue a job from its stored cursor, after an error or a restart."""
        await self._advance(_Run(*job))

    async def _advance(
        self,
        run: _Run,
        begin: Begin | None = None,
        progress: Callable[[Cursor], None] = lambda cursor: None,
    ) -> int:
        self._running += 1
        try:
            while True:
                work = partial(self._batch, run, begin, self.tables.moment())
                batch, run.job = await self.db.unguarded.write(run.guild_id, work)
                if run.job is None:
                    break
                begin = None
                progress(batch.cursor)
        finally:
            self._running -= 1
        if self.db.resume(run.guild_id, run.key):
            self.tables.pause_ended(run.guild_id)
        return batch.cursor.changed

    async def _batch(
        self, run: _Run, begin: Begin | None, moment: Moment, tx: Tx
    ) -> tuple[Batch, Job | None]:
        """Run one transaction. Return its batch, and the job unless that has finished."""
        guild_id, key = run.guild_id, run.key
        self.db.require_open(guild_id, key)
        # SQLite commits all waiting batches together, so jobs share one batch's worth of rows.
        batch = Batch(tx, guild_id, moment, max(1, self.rows_per_batch // max(1, self._running)))
        if begin:
            job = begin if isinstance(begin, Job) else await begin(batch)
        elif found := await storage.find_job(tx, guild_id, key):
            stored, batch.cursor = found
            job = run.job or self.kinds[stored.kind].model_validate_json(stored.arguments)
        else:
            return batch, None  # a commit with an unknown outcome finished it, or never stored it
        if not await _work_on(job, batch):
            await storage.delete_job(tx, guild_id, key)
            return batch, None
        await storage.save_job(tx, guild_id, key, job, batch.cursor)
        if job.pauses_server:
            # Pause before the commit, or the next transaction would see half-done work. If the
            # commit fails, the retry finds no stored job and ends the pause.
            self.db.pause(guild_id, key, job.kind)
        return batch, job


async def _work_on(job: Job, batch: Batch) -> bool:
    """Run stages until one fills the batch, and return whether any work is left."""
    cursor, stages = batch.cursor, job.stages()
    names = list(stages)
    for name in names[names.index(cursor.stage) if cursor.stage else 0 :]:
        if name != cursor.stage:
            cursor.stage, cursor.position = name, 0
        if await stages[name](batch):
            return True
    return False
