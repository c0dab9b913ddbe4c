"""The one small interface that both databases offer."""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Coroutine, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain, islice
from typing import Any, NamedTuple, TypeAlias, TypeVar

from bot.runtime.errors import OperationalError

T = TypeVar("T")
N = TypeVar("N", bound=NamedTuple)
Row: TypeAlias = Sequence[Any]

ROWS_PER_STATEMENT = 500


class StoreError(OperationalError):
    """The database cannot be used."""


class Unavailable(StoreError):
    """The database is full, locked, read-only or out of reach. Nothing was changed."""


class Uncertain(Unavailable):
    """A commit was sent and no answer came: it happened wholly or not at all."""


class Damaged(Unavailable):
    """The file is not a sound database. Nothing more is written to it."""


class InUse(StoreError):
    """Another process has the database, or these servers."""


class Tx(ABC):
    """A transaction. SQL is in the subset that both databases share, with `?` for values."""

    serial_key: str
    """The type of a primary key that numbers itself."""
    row_id: str
    """The hidden column that identifies a row."""
    new_stamp: str
    expected_stamp: str
    """Expressions for `bot.store.origin`. All other SQL is the same in both databases."""
    notes: list[object] | None = None
    """What `note` has collected, or None where nobody listens, as on the command line."""

    def note(self, note: object) -> None:
        """Say what was saved, for `bot.store.commits` to pass on after the commit."""
        if self.notes is not None:
            self.notes.append(note)

    @abstractmethod
    async def run(self, sql: str, *values: object) -> int:
        """Returns the number of rows changed."""

    @abstractmethod
    async def all(self, sql: str, *values: object) -> Sequence[Row]: ...

    @abstractmethod
    async def script(self, sql: str) -> None:
        """Run several statements that take no values, inside this transaction."""

    @abstractmethod
    async def table_names(self) -> list[str]: ...

    @abstractmethod
    async def column_names(self, table: str) -> list[str]: ...

    async def defer(self, sql: str, *values: object) -> None:
        """Like `run`, for a write that names one table and whose row count is not needed.

        On PostgreSQL, deferred writes are sent together, at the commit or before other SQL names
        their table. A loop of them costs one round trip, and their errors may be raised later.
        """
        await self.run(sql, *values)

    async def flush(self) -> None:  # noqa: B027
        """Send the deferred writes now, so that their errors are raised here."""

    async def one(self, sql: str, *values: object) -> Row | None:
        rows = await self.all(sql, *values)
        return rows[0] if rows else None

    async def value(self, sql: str, *values: object) -> Any:
        rows = await self.all(sql, *values)
        return rows[0][0] if rows else None

    async def integer(self, sql: str, *values: object) -> int:
        """Like `value`, but returns an integer, which is 0 if there is no value."""
        return int(await self.value(sql, *values) or 0)

    async def column(self, sql: str, *values: object) -> list[Any]:
        return [row[0] for row in await self.all(sql, *values)]

    async def select(self, shape: type[N], rest: str, *values: object) -> list[N]:
        """Named tuples whose fields are named for columns. `rest` begins with FROM."""
        rows = await self.all(f"SELECT {', '.join(shape._fields)} {rest}", *values)
        return [shape._make(row) for row in rows]

    async def insert(self, table: str, on_conflict: str = "", /, **row: object) -> bool:
        """False if `on_conflict` left the table as it was."""
        sql = insert_sql(f"{table} ({', '.join(row)})", len(row))
        return bool(await self.run(f"{sql} {on_conflict}", *row.values()))

    async def insert_once(self, into: str, row: Row, if_duplicate: Exception) -> None:
        """The insert is deferred, so catch `if_duplicate` only outside the transaction."""
        if not await self.run(f"{insert_sql(into, len(row))} ON CONFLICT DO NOTHING", *row):
            raise if_duplicate

    async def update(
        self, table: str, key: Mapping[str, object], changes: Mapping[str, object]
    ) -> None:
        """Defer a change to the one row that has this key."""
        sql = f"UPDATE {table} SET {' = ?, '.join(changes)} = ? WHERE {' = ? AND '.join(key)} = ?"
        await self.defer(sql, *changes.values(), *key.values())

    async def insert_many(self, into: str, rows: Iterable[Row], on_conflict: str = "") -> None:
        """The inserts are deferred, as in `defer`."""
        remaining = iter(rows)
        while chunk := list(islice(remaining, ROWS_PER_STATEMENT)):
            tuples = ",".join([f"({placeholders(len(chunk[0]))})"] * len(chunk))
            await self.run(f"INSERT INTO {into} VALUES {tuples} {on_conflict}", *chain(*chunk))

    async def pages(self, sql: str, *values: object, key_width: int = 1) -> AsyncIterator[Row]:
        """Every row of a long query, a few at a time, so that memory stays flat.

        Each row must begin with the key that the query orders by. The last `?`s take the key of
        the last row read, as in `WHERE id > ? ORDER BY id`.
        """
        after: Row = [-(2**63)] * key_width
        while rows := await self.all(f"{sql} LIMIT {ROWS_PER_STATEMENT}", *values, *after):
            for row in rows:
                yield row
            after = rows[-1][:key_width]


Work: TypeAlias = Callable[[Tx], Coroutine[Any, Any, T]]
"""The body of a transaction. It may run in another thread, so it awaits only its `Tx`, and
changes nothing but through it. Raising rolls it back."""


class Database(ABC):
    @abstractmethod
    async def write(self, guild_id: int, work: Work[T], *, quick: bool = False) -> T:
        """Run `work` with the server to itself, and return once it is on the disk.

        `quick` promises a few rows, found by key, so that it may run on the event loop.
        """

    @abstractmethod
    async def read(self, work: Work[T], *, slow: bool = False) -> T:
        """Run `work` on one snapshot. `slow` keeps a long scan out of the quick reads' way."""

    @abstractmethod
    async def close(self) -> None: ...


def placeholders(count: int) -> str:
    return ",".join("?" * count)


@lru_cache(maxsize=256)
def insert_sql(into: str, width: int) -> str:
    return f"INSERT INTO {into} VALUES ({placeholders(width)})"


def wide_sum(column: str) -> str:
    """Two SQL sums for `join_sum`. A server's chips can add up to more than 64 bits hold."""
    return f"SUM(({column}) / 1000000000), SUM(({column}) % 1000000000)"


def join_sum(billions: Any, rest: Any) -> int:
    return int(billions or 0) * 10**9 + int(rest or 0)
