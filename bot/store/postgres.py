"""PostgreSQL, which several processes share, each with its own servers."""

import asyncio
import logging
import ssl
import time
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from typing import Any
from weakref import WeakValueDictionary

import asyncpg

from bot.runtime.shards import Shards
from bot.runtime.telemetry import Telemetry
from bot.store import schema
from bot.store.base import Database, InUse, StoreError, T, Tx, Unavailable, Uncertain, Work
from bot.store.migrations import STEPS, newest_format
from bot.store.postgres_tx import PostgresTx
from bot.store.postgres_url import CONNECT_SECONDS, MISSPELT, connect_arguments, without_secrets

log = logging.getLogger(__name__)

POOL_SIZE = 8
STATEMENTS_KEPT = 500
"""How many prepared statements each connection keeps. Preparing one again is a round trip."""
STATEMENT_SECONDS = 120
HEARTBEAT_SECONDS = 1

# Advisory locks. A server's lock is its id, in the separate space of one-number keys.
_OWNERS_LOCK = "20554, 0"
"""Writes take this lock shared and a change of owners exclusively, so they never overlap."""
_ALIVE_LOCK = 20555
"""Each process holds this lock, paired with its id in `owners`, while it is connected."""

# Keepalives: a host that vanishes must not keep its servers locked for the system's two hours.
_SESSION = """SET synchronous_commit = on;
    SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3"""
_OUTAGES = (
    OSError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
    asyncpg.PostgresConnectionError,
    asyncpg.OperatorInterventionError,
    asyncpg.InsufficientResourcesError,
    asyncpg.PostgresSystemError,
    asyncpg.ReadOnlySQLTransactionError,
    asyncpg.InvalidAuthorizationSpecificationError,
    asyncpg.InvalidCatalogNameError,
    asyncpg.InvalidSchemaNameError,
    asyncpg.InsufficientPrivilegeError,
)
_OUTAGE_SQLSTATES = {
    "XX000",  # internal error, which Supabase's pooler gives for its own troubles
    "55P03",  # lock_timeout
    "25P03",  # idle_in_transaction_session_timeout
    "25P04",  # transaction_timeout
    "40P01",  # deadlock
}
"""Matched by code, since asyncpg's class for XX000 also covers corrupt data."""
_SET_ROOTS = "set sslrootcert= in the address to its authority's file, or to `system`"
_CHECK_THE_ADDRESS = " Check the address, and that the server is running."


def _is_outage(error: Exception) -> bool:
    """Whether the server or the network is to blame, and not a bug of ours."""
    return isinstance(error, _OUTAGES) or getattr(error, "sqlstate", None) in _OUTAGE_SQLSTATES


@contextmanager
def _plain_errors(kind: type[Unavailable] = Unavailable, advice: str = "") -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if not _is_outage(error):
            raise
        cause = str(error) or "no answer"
        raise kind(f"PostgreSQL cannot be used just now: {cause}.{advice}") from error


async def _set_up_session(connection: Any) -> None:
    """The settings are sent as SQL, since PgBouncer refuses them as connection parameters."""
    await connection.execute(_SESSION)


async def _keep_session(_: object) -> None:
    """Replaces the pool's reset, which costs a round trip. We leave nothing behind to reset."""


@dataclass
class _WriteQueue:
    """A server's writes wait here, so that one busy server cannot fill the pool.

    Only the next write takes a connection, and waits in PostgreSQL for the server's lock.
    """

    next_up: asyncio.Lock = field(default_factory=asyncio.Lock)
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)


class Postgres(Database):
    def __init__(self, url: str, telemetry: Telemetry) -> None:
        self.on_superseded: Callable[[InUse], None] = lambda error: None
        self._url = url
        self._arguments = connect_arguments(url)
        self._telemetry = telemetry
        self._pool: asyncpg.Pool | None = None
        self._owner_id = 0
        self._presence: asyncpg.Connection | None = None
        self._heartbeat: asyncio.Task[None] | None = None
        self._write_queues: WeakValueDictionary[int, _WriteQueue] = WeakValueDictionary()

    @classmethod
    async def open(
        cls,
        url: str,
        *,
        read_only: bool = False,
        shards: Shards | None = None,
        telemetry: Telemetry | None = None,
        migrations: Sequence[Path] = STEPS,
    ) -> "Postgres":
        db = cls(url, telemetry or Telemetry())
        try:
            with _plain_errors(advice=_CHECK_THE_ADDRESS):
                presence = await db._connect_first()
                db._pool = await asyncpg.create_pool(
                    **db._arguments,
                    min_size=0,  # or asyncpg logs a traceback for each try while it is down
                    max_size=POOL_SIZE,
                    init=_set_up_session,
                    reset=_keep_session,
                    statement_cache_size=STATEMENTS_KEPT,
                    max_cached_statement_lifetime=0,
                    command_timeout=STATEMENT_SECONDS,
                )
                if read_only:
                    await schema.require_current(PostgresTx(presence), migrations)
                else:
                    await db._take_shards(presence, shards or Shards(), migrations)
                    db._heartbeat = asyncio.create_task(db._stay_present())
        except BaseException:
            await db.close()
            raise
        return db

    async def _connect_first(self) -> "asyncpg.Connection":
        """Make the first connection, and explain any mistake in the address."""
        try:
            return await self._connect_presence()
        except ssl.SSLCertVerificationError as error:
            raise Unavailable(
                f"PostgreSQL's certificate is not trusted ({error.verify_message}): {_SET_ROOTS}."
            ) from None
        except (ValueError, OverflowError) as error:
            if str(error).startswith("root certificate"):
                raise StoreError(
                    f"There is nothing to verify PostgreSQL by: {_SET_ROOTS}."
                ) from None
            # Any other message may quote the password.
            raise StoreError(f"{error}." if str(error).startswith("`ssl") else MISSPELT) from None
        except asyncpg.PostgresError as error:
            if _is_outage(error):
                raise
            raise StoreError(
                f"PostgreSQL refused the address ({error.args[0]}): "
                "correct or remove that option after its `?`."
            ) from None

    async def _connect_presence(self) -> "asyncpg.Connection":
        if self._presence:
            self._presence.terminate()
        presence: asyncpg.Connection = await asyncpg.connect(**self._arguments)
        self._presence = presence
        await _set_up_session(presence)
        return presence

    async def _take_shards(
        self, presence: "asyncpg.Connection", shards: Shards, migrations: Sequence[Path]
    ) -> None:
        tx = PostgresTx(presence)
        async with presence.transaction():
            await tx.run(f"SELECT pg_advisory_xact_lock({_OWNERS_LOCK})")
            if found := await schema.version(tx, migrations):
                # A migration changes the tables under every process, not just our neighbours.
                await _remove_dead_owners(
                    tx, shards if found == newest_format(migrations) else Shards()
                )
            await schema.migrate(tx, migrations)
            self._owner_id = await tx.value(
                "INSERT INTO owners (shard_count, shard_ids) VALUES (?, ?) RETURNING id",
                shards.count,
                ",".join(map(str, shards.ids)),
            )
            await tx.run(f"SELECT pg_advisory_lock({_ALIVE_LOCK}, {self._owner_id})")
            await tx.flush()
        schema.log_opening(without_secrets(self._url), found, migrations)

    async def _stay_present(self) -> None:
        """Take our lock again after a lost connection, and notice if we were replaced."""
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            try:
                async with asyncio.timeout(CONNECT_SECONDS):
                    presence = self._presence
                    if presence is None or presence.is_closed():
                        presence = await self._connect_presence()
                        await presence.execute(
                            f"SELECT pg_advisory_lock({_ALIVE_LOCK}, {self._owner_id})"
                        )
                    if await presence.execute(self._owner_row) == "SELECT 0":
                        self.on_superseded(_superseded())
                        return
            except Exception as error:  # without a heartbeat, a second bot could start beside us
                if not _is_outage(error):
                    log.warning("PostgreSQL's heartbeat failed, and will try again: %r", error)
                if self._presence:
                    self._presence.terminate()

    @property
    def _owner_row(self) -> str:
        return f"SELECT 1 FROM owners WHERE id = {self._owner_id}"

    @asynccontextmanager
    async def _connection(self, *, slow: bool = False) -> AsyncIterator[Any]:
        assert self._pool
        with _plain_errors():
            connection = await self._pool.acquire(timeout=None if slow else CONNECT_SECONDS)
            has_finished = False
            try:
                yield connection
                has_finished = True
            finally:
                await asyncio.shield(self._release(connection, has_finished))

    async def _release(self, connection: Any, has_finished: bool) -> None:
        assert self._pool
        try:
            # A cancelled BEGIN may have opened a transaction that the driver has yet to hear of.
            if not has_finished or connection.is_in_transaction():
                async with asyncio.timeout(CONNECT_SECONDS):
                    await connection.execute("ROLLBACK")
        except Exception:  # closing the connection rolls back too, and the first error matters more
            with suppress(asyncpg.InterfaceError):  # the pool has already dropped a broken one
                connection.terminate()
        finally:
            await self._pool.release(connection)

    @asynccontextmanager
    async def _turn(self, guild_id: int) -> AsyncIterator[Any]:
        """A connection whose open transaction has the server to itself."""
        queue = self._write_queues.setdefault(guild_id, _WriteQueue())
        async with AsyncExitStack() as turn, AsyncExitStack() as transaction:
            async with queue.next_up:
                connection = await transaction.enter_async_context(self._connection())
                # The server's lock also waits out a commit of ours whose answer was lost.
                owned = await connection.execute(
                    f"""BEGIN ISOLATION LEVEL READ COMMITTED;
                    SELECT pg_advisory_xact_lock_shared({_OWNERS_LOCK});
                    SELECT pg_advisory_xact_lock({guild_id:d}::bigint);
                    {self._owner_row}"""
                )
                if owned == "SELECT 0":
                    raise _superseded()
                await turn.enter_async_context(queue.turn)  # the write before has returned
            yield connection

    async def write(self, guild_id: int, work: Work[T], *, quick: bool = False) -> T:
        async with self._turn(guild_id) as connection:
            started, tx = time.perf_counter(), PostgresTx(connection)
            result = await work(tx)
            await tx.flush()
            with _plain_errors(Uncertain):
                status = await connection.execute("COMMIT")
            if status != "COMMIT":  # PostgreSQL raises nothing for this
                raise RuntimeError("a transaction caught one of its errors, and was rolled back")
            self._telemetry.committed(time.perf_counter() - started)
            return result

    async def read(self, work: Work[T], *, slow: bool = False) -> T:
        async with self._connection(slow=slow) as connection:
            await connection.execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
            tx = PostgresTx(connection)
            result = await work(tx)
            await tx.flush()  # so that a write is refused, and not dropped
            return result

    async def close(self) -> None:
        if self._heartbeat:
            self._heartbeat.cancel()
            await asyncio.gather(self._heartbeat, return_exceptions=True)
        if self._pool:
            self._pool.terminate()
        if self._presence:
            try:
                # Wait until the lock is released, so that another process can start at once.
                await self._presence.execute("SELECT pg_advisory_unlock_all()", timeout=0.5)
            except Exception:
                pass  # closing the connection releases the lock too
            finally:
                self._presence.terminate()


async def round_trip_seconds(url: str) -> float:
    """How far away the database is: the median of a few empty questions."""
    with _plain_errors(advice=_CHECK_THE_ADDRESS):
        connection = await asyncpg.connect(**connect_arguments(url))
        try:
            times = []
            for _ in range(9):
                started = time.perf_counter()
                await connection.execute("SELECT", timeout=CONNECT_SECONDS)
                times.append(time.perf_counter() - started)
            return median(times)
        finally:
            connection.terminate()


async def _remove_dead_owners(tx: Tx, shards: Shards) -> None:
    """Refuse to start beside a live owner of our servers; remove one that is not connected."""
    for owner, shard_count, ids in await tx.all("SELECT id, shard_count, shard_ids FROM owners"):
        if shards.overlap(Shards(shard_count, tuple(map(int, ids.split(","))))):
            if not await tx.value(f"SELECT pg_try_advisory_xact_lock({_ALIVE_LOCK}, {owner})"):
                raise InUse(
                    f"Another blackjack-bot is using this database for shards {ids} of "
                    f"{shard_count}: stop it first."
                )
            await tx.run("DELETE FROM owners WHERE id = ?", owner)


def _superseded() -> InUse:
    return InUse("Another blackjack-bot took over these servers while this one was cut off.")
