"""Never give an id out twice. Without AUTOINCREMENT, SQLite does once the newest rows are gone."""

import sqlite3

from bot.store.base import Tx
from bot.store.sqlite_tx import SqliteTx


async def migrate(tx: Tx) -> None:
    if not isinstance(tx, SqliteTx):
        return  # PostgreSQL's sequences never go back
    # SQLite makes `sqlite_sequence` along with the first table that needs it.
    await tx.script("CREATE TABLE first (id INTEGER PRIMARY KEY AUTOINCREMENT); DROP TABLE first")
    for table in ("rounds", "ledger", "shoes", "admin_acts"):
        old = await tx.value("SELECT sql FROM sqlite_master WHERE name = ?", table)
        if (new := old.replace("PRIMARY KEY,", "PRIMARY KEY AUTOINCREMENT,")) != old:
            try:
                await _redefine(tx, table, new)
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_ERROR:
                    raise
                await _rebuild(tx, table, new)  # macOS's own SQLite allows no edit in place


async def _redefine(tx: Tx, table: str, definition: str) -> None:
    """As sqlite.org/lang_altertable.html allows when no row changes. It copies no history."""
    await tx.run("PRAGMA writable_schema = ON")
    await tx.run("UPDATE sqlite_master SET sql = ? WHERE name = ?", definition, table)
    await tx.run("PRAGMA writable_schema = RESET")
    await tx.run(f"INSERT INTO sqlite_sequence SELECT ?, COALESCE(MAX(id), 0) FROM {table}", table)


async def _rebuild(tx: Tx, table: str, definition: str) -> None:
    indexes = await tx.value(
        "SELECT group_concat(sql, ';') FROM sqlite_master WHERE type = 'index' AND tbl_name = ?",
        table,
    )
    await tx.script(
        f"ALTER TABLE {table} RENAME TO old; {definition};"
        f"INSERT INTO {table} SELECT * FROM old; DROP TABLE old; {indexes}"
    )
