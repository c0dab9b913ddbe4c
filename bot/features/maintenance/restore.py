"""Putting a backup in the SQLite database's place."""

import sqlite3
from contextlib import AsyncExitStack
from pathlib import Path
from typing import NamedTuple

from bot.casino.jobs.storage import unfinished_jobs
from bot.clock import Clock
from bot.features.maintenance.jobs import jobs_without_bot
from bot.features.maintenance.later_changes import Carried, Replaced, carry_over, read_replaced
from bot.features.maintenance.startup import call_off_play, prepare_for_play
from bot.runtime.shards import Shards
from bot.store import backups, origin, sqlite_file
from bot.store.base import StoreError
from bot.store.sqlite import Sqlite, stored_version
from bot.store.sqlite_file import SIDE_FILES


class Restored(NamedTuple):
    aside: Path | None
    """Where the replaced database was put, if there was one."""
    carried: Carried | None
    """None if the replaced database is missing or unreadable, or the backup is not of it."""


async def restore(backup: Path, database: Path, clock: Clock) -> Restored:
    """The backup is prepared and checked in a draft, so a failure changes nothing."""
    if not backup.is_file():
        raise StoreError(f"There is no file {backup}.")
    sqlite_file.require_file_path(database)
    database = database.resolve()
    draft = Path(f"{database}.restoring-{backups.stamp()}")
    aside = Path(f"{database}.replaced-{backups.stamp()}")
    lock = sqlite_file.take_lock(database)
    try:
        carried = await _prepare(backup, draft, database, clock)
        had_one = database.exists()
        for suffix in SIDE_FILES:
            if (old := Path(f"{database}{suffix}")).exists():
                old.rename(f"{aside}{suffix}")
        for suffix in SIDE_FILES:
            if (new := Path(f"{draft}{suffix}")).exists():
                new.rename(f"{database}{suffix}")
    finally:
        for suffix in (*SIDE_FILES, ".lock"):
            Path(f"{draft}{suffix}").unlink(missing_ok=True)
        lock.release()
    return Restored(aside if had_one else None, carried)


async def _prepare(backup: Path, draft: Path, database: Path, clock: Clock) -> Carried | None:
    if not stored_version(backup):
        raise StoreError(f"{backup} is empty, so it is no backup.")
    await sqlite_file.copy(backup, draft)
    async with AsyncExitStack() as stack:
        db = await Sqlite.open(draft)
        stack.push_async_callback(db.close)
        jobs = await stack.enter_async_context(jobs_without_bot(db, clock))
        for job in await db.read(unfinished_jobs):
            await jobs.finish_all(job.guild_id)
        moment = jobs.tables.moment()
        await db.write(0, lambda tx: call_off_play(tx, moment))
        servers = await _read_if_possible(database, await db.read(origin.identity), int(moment.now))
        carried = None if servers is None else await carry_over(jobs, servers)
        await prepare_for_play(db, Shards(), moment)
        return carried


async def _read_if_possible(database: Path, identity: str, now: int) -> dict[int, Replaced] | None:
    try:
        async with AsyncExitStack() as stack:
            db = await Sqlite.open(database, read_only=True)
            stack.push_async_callback(db.close)
            if await db.read(origin.identity) != identity:
                return None
            return await db.read(lambda tx: read_replaced(tx, now))
    except (StoreError, sqlite3.Error):
        return None
