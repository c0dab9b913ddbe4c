"""SQLite: one writer that commits waiting transactions together, and two readers."""

import asyncio
import sqlite3
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack, closing, suppress
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

import aiosqlite

from bot.runtime.telemetry import Telemetry
from bot.store import backups, schema, sqlite_file, sqlite_tx
from bot.store.base import Damaged, Database, StoreError, T, Unavailable, Work
from bot.store.migrations import STEPS, newest_format
from bot.store.sqlite_tx import LOCK_WAIT_SECONDS, Outcome

OLDEST_SQLITE = (3, 35)
MAX_GROUP = 64
LOOP_SECONDS = 0.05
"""How long a group of writes may hold the event loop. On a warm disk, a full one needs half."""
CHECKED_AT_START_BYTES = 256 * 2**20
"""A larger file would delay the start; its daily backup checks it instead."""


# aiosqlite's public API hops to its thread for every statement, and lets other tasks' statements
# slip in between. These two are the only uses of its private parts; its version is bounded.
def _connection_of(link: aiosqlite.Connection) -> sqlite3.Connection:
    return link._conn


async def _in_thread(link: aiosqlite.Connection, work: Callable[[sqlite3.Connection], T]) -> T:
    result: T = await link._execute(work, _connection_of(link))  # type: ignore[no-untyped-call]
    return result


class _Write(NamedTuple):
    work: Work[Any]
    is_quick: bool
    future: asyncio.Future[Any]


async def _commit_group(writer: aiosqlite.Connection, group: list[_Write]) -> list[Outcome]:
    """Commit a group of writes with one flush to disk.

    Whatever may take long goes to the thread. Quick work stays here: in the thread, it would
    queue behind the event loop for the interpreter's lock at every statement. On a cold disk no
    work is quick, so what is left after `LOOP_SECONDS` goes to the thread too.
    """
    connection = _connection_of(writer)
    works = [write.work for write in group]
    outcomes: list[Outcome] = []
    try:
        if not sqlite_tx.begin_if_free(connection):
            await _in_thread(writer, sqlite_tx.begin)
        if len(group) == 1 and group[0].is_quick:
            outcomes = [Outcome(sqlite_tx.finish(works[0], connection))]  # it needs no savepoint
        elif all(write.is_quick for write in group):
            until = time.perf_counter() + LOOP_SECONDS
            in_time = takewhile(lambda _: time.perf_counter() < until, works)
            outcomes = sqlite_tx.run_group(in_time, connection)
        if rest := works[len(outcomes) :]:
            outcomes += await _in_thread(writer, partial(sqlite_tx.run_group, rest))
        await writer.commit()
    except Exception:
        await writer.rollback()
        raise
    return outcomes


def stored_version(path: Path, migrations: Sequence[Path] = STEPS) -> int:
    uri = sqlite_file.read_only_uri(path)
    with sqlite_file.plain_errors(path), closing(sqlite3.connect(uri, uri=True)) as connection:
        return sqlite_tx.read(lambda tx: schema.version(tx, migrations), connection)


class Sqlite(Database):
    def __init__(self, path: Path, telemetry: Telemetry) -> None:
        self.path = path
        self._telemetry = telemetry
        self._resources = AsyncExitStack()
        self._writer: aiosqlite.Connection | None = None
        self._readers: list[aiosqlite.Connection] = []
        self._waiting: deque[_Write] = deque()
        self._committing: asyncio.Task[None] | None = None
        self._stopped: Unavailable | None = None

    @classmethod
    async def open(
        cls,
        path: Path,
        *,
        read_only: bool = False,
        telemetry: Telemetry | None = None,
        migrations: Sequence[Path] = STEPS,
    ) -> "Sqlite":
        if sqlite3.sqlite_version_info < OLDEST_SQLITE:
            raise StoreError(f"This Python has SQLite {sqlite3.sqlite_version}; 3.35 is needed.")
        if read_only:
            sqlite_file.require_existing(path)
        db = cls(path, telemetry or Telemetry())
        try:
            with sqlite_file.plain_errors(path):
                if not read_only:
                    await db._open_writer(migrations)
                if read_only and 0 < stored_version(path, migrations) < newest_format(migrations):
                    db._readers = [await db._connect_to_upgraded_copy(migrations)] * 2
                else:
                    uri = sqlite_file.read_only_uri(path)
                    db._readers = [await db._connect(uri), await db._connect(uri)]
                await db.read(lambda tx: schema.require_current(tx, migrations))
        except BaseException:
            await db.close()
            raise
        return db

    async def _connect(self, uri: str) -> aiosqlite.Connection:
        connecting = aiosqlite.connect(
            uri, uri=True, isolation_level=None, timeout=LOCK_WAIT_SECONDS, check_same_thread=False
        )
        return await self._resources.enter_async_context(connecting)

    async def _connect_to_upgraded_copy(self, migrations: Sequence[Path]) -> aiosqlite.Connection:
        """Migrate a temporary copy, so that an older release's file can be read unchanged."""

        def fill(copy: sqlite3.Connection) -> None:
            with closing(sqlite3.connect(sqlite_file.read_only_uri(self.path), uri=True)) as source:
                source.backup(copy)
            sqlite_tx.write(lambda tx: schema.migrate(tx, migrations), copy)
            copy.execute("PRAGMA query_only = ON")

        link = await self._connect("")  # SQLite's own temporary file, which no exit leaves behind
        with sqlite_file.plain_errors(self.path, f"Cannot make a temporary copy of {self.path}"):
            await _in_thread(link, fill)
        return link

    async def _open_writer(self, migrations: Sequence[Path]) -> None:
        sqlite_file.require_writable(self.path)
        self._resources.callback(sqlite_file.take_lock(self.path).release)
        sqlite_file.require_own_log(self.path)
        found = await asyncio.to_thread(self._inspect, migrations) if self.path.exists() else 0
        if not found:
            backups.require_none_beside(self.path)
        sqlite_file.create_private(self.path)
        if 0 < found < newest_format(migrations):
            await backups.before_migration(self.path, found)
        self._writer = await self._connect(self.path.resolve().as_uri())
        await self._writer.executescript(
            """PRAGMA journal_mode = WAL;
            PRAGMA synchronous = FULL;
            PRAGMA fullfsync = ON;
            PRAGMA secure_delete = ON;
            PRAGMA temp_store = MEMORY;
            PRAGMA cache_size = -16384;
            PRAGMA journal_size_limit = 67108864;
            PRAGMA busy_timeout = 0;"""
        )
        await self.write(0, lambda tx: schema.migrate(tx, migrations))
        schema.log_opening(str(self.path.absolute()), found, migrations)

    def _inspect(self, migrations: Sequence[Path]) -> int:
        """Look without writing, so that a file we must refuse stays untouched."""
        found = stored_version(self.path, migrations)
        if self.path.stat().st_size <= CHECKED_AT_START_BYTES:
            sqlite_file.check_health(self.path)
        return found

    async def write(self, guild_id: int, work: Work[T], *, quick: bool = False) -> T:
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Write(work, quick, future))
        if self._committing is None or self._committing.done():
            self._committing = asyncio.create_task(self._commit_waiting())
        return await future

    async def _commit_waiting(self) -> None:
        while self._waiting:
            group = [self._waiting.popleft() for _ in range(min(MAX_GROUP, len(self._waiting)))]
            outcomes = await self._commit(group)
            for (_, _, future), (result, error) in zip(group, outcomes, strict=True):
                if future.cancelled():
                    continue
                if error:
                    future.set_exception(self._plain(error))
                else:
                    future.set_result(result)

    async def _commit(self, group: list[_Write]) -> list[Outcome]:
        if self._stopped:
            return [Outcome(error=type(self._stopped)(*self._stopped.args)) for _ in group]
        started = time.perf_counter()
        try:
            assert self._writer, "the database was opened read-only"
            outcomes = await _commit_group(self._writer, group)
        except Exception as error:
            return [Outcome(error=self._plain(error)) for _ in group]
        self._telemetry.committed(time.perf_counter() - started)
        return outcomes

    async def read(self, work: Work[T], *, slow: bool = False) -> T:
        if not self._readers:
            raise Unavailable("The database is closed.")
        try:
            return await _in_thread(self._readers[slow], partial(sqlite_tx.read, work))
        except sqlite3.Error as error:
            raise self._plain(error)  # noqa: B904  (it has its cause)

    def _plain(self, error: Exception) -> Exception:
        """Turn a fault of the file into a `StoreError`. Damage also stops every later write."""
        fault = sqlite_file.as_fault(error, self.path)
        if fault is None:
            return error
        if isinstance(fault, Damaged):
            self._stopped = fault
        fault.__cause__ = error
        return fault

    async def close(self) -> None:
        self._stopped = Unavailable("The database is closed.")
        readers, self._readers = self._readers, []
        for reader in readers:
            await reader.interrupt()
        if self._committing:
            with suppress(asyncio.CancelledError):
                await self._committing
        await self._resources.aclose()
