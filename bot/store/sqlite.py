"""SQLite: one writer that commits waiting transactions together, and two readers."""

import asyncio
import sqlite3
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import AsyncExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import aiosqlite

from bot.measures import Measures
from bot.store import backups, schema, sqlite_file
from bot.store.base import Damaged, Database, Row, StoreError, T, Tx, Unavailable, Work

OLDEST_SQLITE = (3, 35)
MAX_GROUP = 64
LOCK_WAIT_SECONDS = 0.8
"""Short enough that two waits in a row still leave time to apologise."""
CHECKED_AT_START_BYTES = 256 * 2**20
"""A larger file would delay the start; its daily backup checks it instead."""


class SqliteTx(Tx):
    serial_key = "INTEGER PRIMARY KEY"

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._execute = connection.execute

    async def run(self, sql: str, *values: object) -> int:
        return self._execute(sql, values).rowcount

    async def all(self, sql: str, *values: object) -> Sequence[Row]:
        return self._execute(sql, values).fetchall()

    async def table_names(self) -> list[str]:
        rows = await self.all("SELECT name FROM sqlite_master WHERE type = 'table'")
        return [name for (name,) in rows]


async def _in_thread(link: aiosqlite.Connection, job: Callable[[sqlite3.Connection], T]) -> T:
    """Run a whole transaction in one hop to aiosqlite's thread.

    Its public API hops for every statement, and lets other tasks' statements slip in between.
    This is the only use of its private parts; `pyproject.toml` bounds its version.
    """
    result: T = await link._execute(job, link._conn)  # type: ignore[no-untyped-call]
    return result


def _finish(work: Work[T], connection: sqlite3.Connection) -> T:
    """`SqliteTx` never suspends, so work runs to its end in a single step."""
    running = work(SqliteTx(connection))
    try:
        running.send(None)
    except StopIteration as done:
        result: T = done.value
        return result
    running.close()
    raise RuntimeError("a transaction awaited something other than its Tx")


def _read(work: Work[T], connection: sqlite3.Connection) -> T:
    connection.execute("BEGIN")
    try:
        return _finish(work, connection)
    finally:
        connection.rollback()


def stored_version(path: Path, migrations: Sequence[str] = schema.MIGRATIONS) -> int:
    uri = sqlite_file.read_only_uri(path)
    with sqlite_file.plain_errors(path), closing(sqlite3.connect(uri, uri=True)) as connection:
        return _read(lambda tx: schema.version(tx, migrations), connection)


class _Outcome(NamedTuple):
    result: Any = None
    error: Exception | None = None


def _commit_group(works: list[Work[Any]], connection: sqlite3.Connection) -> list[_Outcome]:
    """One flush to disk for all of `works`. One that raises is undone alone."""
    outcomes = []
    connection.execute("BEGIN IMMEDIATE")
    try:
        for work in works:
            connection.execute("SAVEPOINT work")
            try:
                outcomes.append(_Outcome(_finish(work, connection)))
            except Exception as error:
                if not connection.in_transaction or _is_damage(error):
                    raise  # SQLite gave up the whole group, as it may on a full disk
                connection.execute("ROLLBACK TO work")
                outcomes.append(_Outcome(error=error))
            connection.execute("RELEASE work")
        connection.execute("COMMIT")
    finally:
        if connection.in_transaction:
            connection.rollback()
    return outcomes


def _is_damage(error: Exception) -> bool:
    return type(error) is sqlite3.DatabaseError


class Sqlite(Database):
    def __init__(self, path: Path, measures: Measures) -> None:
        self.path = path
        self._measures = measures
        self._resources = AsyncExitStack()
        self._writer: aiosqlite.Connection | None = None
        self._readers: list[aiosqlite.Connection] = []
        self._waiting: deque[tuple[Work[Any], asyncio.Future[Any]]] = deque()
        self._committing: asyncio.Task[None] | None = None
        self._stopped: Unavailable | None = None

    @classmethod
    async def open(
        cls,
        path: Path,
        *,
        read_only: bool = False,
        measures: Measures | None = None,
        migrations: Sequence[str] = schema.MIGRATIONS,
    ) -> "Sqlite":
        if sqlite3.sqlite_version_info < OLDEST_SQLITE:
            raise StoreError(f"This Python has SQLite {sqlite3.sqlite_version}; 3.35 is needed.")
        if path.is_dir():
            raise StoreError(f"{path} is a folder: DATABASE_URL must name a file.")
        if read_only and not path.exists():
            raise StoreError(f"There is no database at {path}: check DATABASE_URL.")
        db = cls(path, measures or Measures())
        try:
            with sqlite_file.plain_errors(path):
                if not read_only:
                    await db._open_writer(migrations)
                uri = sqlite_file.read_only_uri(path)
                db._readers = [await db._connect(uri), await db._connect(uri)]
                await db.read(lambda tx: schema.require_current(tx, migrations))
        except BaseException:
            await db.close()
            raise
        return db

    async def _connect(self, uri: str) -> aiosqlite.Connection:
        connecting = aiosqlite.connect(
            uri, uri=True, isolation_level=None, timeout=LOCK_WAIT_SECONDS
        )
        return await self._resources.enter_async_context(connecting)

    async def _open_writer(self, migrations: Sequence[str]) -> None:
        self._resources.callback(sqlite_file.take_lock(self.path).release)
        sqlite_file.create_private(self.path)
        sqlite_file.require_writable(self.path)
        await asyncio.to_thread(self._inspect, migrations)
        self._writer = await self._connect(self.path.resolve().as_uri())
        await self._writer.executescript(
            """PRAGMA journal_mode = WAL;
            PRAGMA synchronous = FULL;
            PRAGMA fullfsync = ON;
            PRAGMA secure_delete = ON;
            PRAGMA temp_store = MEMORY;
            PRAGMA cache_size = -16384;
            PRAGMA journal_size_limit = 67108864;"""
        )
        await self.write(0, lambda tx: schema.migrate(tx, migrations))

    def _inspect(self, migrations: Sequence[str]) -> None:
        """Look without writing, so that a file we must refuse stays untouched."""
        found = stored_version(self.path, migrations)
        if self.path.stat().st_size <= CHECKED_AT_START_BYTES:
            sqlite_file.check_health(self.path)
        if 0 < found < len(migrations):
            backups.before_migration(self.path, found)

    async def write(self, guild_id: int, work: Work[T]) -> T:
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((work, future))
        if self._committing is None or self._committing.done():
            self._committing = asyncio.create_task(self._commit_waiting())
        with sqlite_file.plain_errors(self.path):
            return await future

    async def _commit_waiting(self) -> None:
        while self._waiting:
            group = [self._waiting.popleft() for _ in range(min(MAX_GROUP, len(self._waiting)))]
            outcomes = await self._commit([work for work, _ in group])
            for (_, future), (result, error) in zip(group, outcomes, strict=True):
                if future.cancelled():
                    continue
                if error:
                    future.set_exception(error)
                else:
                    future.set_result(result)

    async def _commit(self, works: list[Work[Any]]) -> list[_Outcome]:
        if self._stopped:
            return [_Outcome(error=type(self._stopped)(*self._stopped.args)) for _ in works]
        started = time.perf_counter()
        try:
            assert self._writer, "the database was opened read-only"
            with self._noticing_damage():
                outcomes = await _in_thread(self._writer, partial(_commit_group, works))
        except Exception as error:
            return [_Outcome(error=error)] * len(works)
        self._measures.committed(time.perf_counter() - started)
        return outcomes

    async def read(self, work: Work[T], *, slow: bool = False) -> T:
        if not self._readers:
            raise Unavailable("The database is closed.")
        with self._noticing_damage():
            return await _in_thread(self._readers[slow], partial(_read, work))

    @contextmanager
    def _noticing_damage(self) -> Iterator[None]:
        try:
            with sqlite_file.plain_errors(self.path):
                yield
        except Damaged as error:
            self._stopped = error
            raise

    async def close(self) -> None:
        self._stopped = Unavailable("The database is closed.")
        readers, self._readers = self._readers, []
        for reader in readers:
            await reader.interrupt()
        if self._committing:
            with suppress(asyncio.CancelledError):
                await self._committing
        await self._resources.aclose()
