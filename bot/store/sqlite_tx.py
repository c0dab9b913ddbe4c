"""Transactions on a plain `sqlite3` connection. Nothing here knows which thread it is in."""

import sqlite3
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from bot.store.base import Row, T, Tx, Work

LOCK_WAIT_SECONDS = 0.8
"""Short enough that after two waits there is still time to answer Discord with an error."""


class SqliteTx(Tx):
    serial_key = "INTEGER PRIMARY KEY AUTOINCREMENT"
    row_id = "rowid"
    new_stamp = expected_stamp = "'in use'"

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._execute = connection.execute

    async def run(self, sql: str, *values: object) -> int:
        return self._execute(sql, values).rowcount

    async def defer(self, sql: str, *values: object) -> None:
        self._execute(sql, values)

    async def all(self, sql: str, *values: object) -> Sequence[Row]:
        return self._execute(sql, values).fetchall()

    async def script(self, sql: str) -> None:
        # `executescript` would commit, so SQLite's own tokenizer says where each statement ends.
        statement = ""
        for piece in sql.split(";"):
            statement += f"{piece};"
            if sqlite3.complete_statement(statement):
                self._execute(statement)
                statement = ""
        self._execute(statement)

    async def table_names(self) -> list[str]:
        names = await self.column("SELECT name FROM sqlite_master WHERE type = 'table'")
        return sorted(name for name in names if not name.startswith("sqlite_"))

    async def column_names(self, table: str) -> list[str]:
        return await self.column("SELECT name FROM pragma_table_info(?)", table)


def finish(work: Work[T], connection: sqlite3.Connection) -> T:
    """`SqliteTx` never suspends, so work runs to its end in a single step."""
    running = work(SqliteTx(connection))
    try:
        running.send(None)
    except StopIteration as done:
        result: T = done.value
        return result
    running.close()
    raise RuntimeError("a transaction awaited something other than its Tx")


def read(work: Work[T], connection: sqlite3.Connection) -> T:
    connection.execute("BEGIN")
    try:
        return finish(work, connection)
    finally:
        connection.rollback()


def write(work: Work[None], connection: sqlite3.Connection) -> None:
    """Run `work` as one transaction, on a connection that nobody shares."""
    with connection:
        connection.execute("BEGIN")
        finish(work, connection)


class Outcome(NamedTuple):
    result: Any = None
    error: Exception | None = None


def begin_if_free(connection: sqlite3.Connection) -> bool:
    """The writer's connection never waits for a lock, unless in `begin`."""
    try:
        connection.execute("BEGIN IMMEDIATE")
    except sqlite3.OperationalError:
        return False
    return True


def begin(connection: sqlite3.Connection) -> None:
    connection.execute(f"PRAGMA busy_timeout = {round(1000 * LOCK_WAIT_SECONDS)}")
    try:
        connection.execute("BEGIN IMMEDIATE")
    finally:
        connection.execute("PRAGMA busy_timeout = 0")


def run_group(works: Iterable[Work[Any]], connection: sqlite3.Connection) -> list[Outcome]:
    """Run each work inside the open transaction. One that raises is rolled back alone."""
    outcomes = []
    for work in works:
        connection.execute("SAVEPOINT work")
        try:
            outcomes.append(Outcome(finish(work, connection)))
        except Exception as error:
            if not connection.in_transaction or type(error) is sqlite3.DatabaseError:
                raise  # the file is damaged, or SQLite gave up the whole group on a full disk
            connection.execute("ROLLBACK TO work")
            outcomes.append(Outcome(error=error))
        connection.execute("RELEASE work")
    return outcomes
