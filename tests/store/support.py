import sqlite3
from contextlib import closing
from pathlib import Path

import asyncpg

from bot.store.base import Database
from bot.store.connect import is_postgres
from bot.store.migrations import STEPS, newest_format
from bot.store.postgres import Postgres
from bot.store.sqlite import Sqlite


def next_release(folder: Path, *sources: str) -> tuple[Path, ...]:
    """Today's steps, and a format that has one more for each piece of SQL or Python."""
    steps = []
    for number, source in enumerate(sources):
        suffix = "py" if "async def migrate" in source else "sql"
        steps.append(folder / f"{newest_format() + 1:04}_step_{number}.{suffix}")
        steps[-1].write_text(source)
    return (*STEPS, *steps)


async def open_with(url: str, migrations) -> Database:
    if is_postgres(url):
        return await Postgres.open(url, migrations=migrations)
    return await Sqlite.open(Path(url), migrations=migrations)


async def visit(url: str, work, migrations=STEPS):
    db = await open_with(url, migrations)
    try:
        return await db.write(1, work)
    finally:
        await db.close()


def table_names(tx):
    return tx.table_names()


async def run_outside(url: str, sql: str) -> list[tuple]:
    """Ask the database itself, which sets nothing up and migrates nothing."""
    if not is_postgres(url):
        with closing(sqlite3.connect(url)) as connection, connection:
            return connection.execute(sql).fetchall()
    connection = await asyncpg.connect(url)
    try:
        return [tuple(row) for row in await connection.fetch(sql)]
    finally:
        await connection.close()
