"""Putting a whole database somewhere else: back from a backup, or into PostgreSQL."""

import secrets
from collections.abc import Callable
from pathlib import Path

from bot.game.shoe import SECRET_BYTES
from bot.store import backups, schema, sqlite_file
from bot.store.base import ROWS_PER_STATEMENT, Database, StoreError, Tx
from bot.store.sqlite import Sqlite, stored_version
from bot.store.sqlite_file import SIDE_FILES
from bot.tables.table import decode_table, save_table


async def restore(backup: Path, database: Path) -> Path | None:
    """Gives where the replaced database was put. The backup is prepared and checked first."""
    if not backup.is_file():
        raise StoreError(f"There is no file {backup}.")
    database = database.resolve()
    draft = Path(f"{database}.restoring-{backups.stamp()}")
    aside = Path(f"{database}.replaced-{backups.stamp()}")
    lock = sqlite_file.take_lock(database)
    try:
        await _prepare(backup, draft)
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
    return aside if had_one else None


async def _prepare(backup: Path, draft: Path) -> None:
    if not stored_version(backup):
        raise StoreError(f"{backup} is empty, so it is no backup.")
    sqlite_file.copy(backup, draft)
    db = await Sqlite.open(draft)
    try:
        await db.write(0, _retire_secrets)
    finally:
        await db.close()


async def _retire_secrets(tx: Tx) -> None:
    """Secrets in a backup may have been revealed since, so no new round is dealt from them."""
    async for _, state, message_id in tx.pages(
        "SELECT channel_id, state, message_id FROM tables WHERE channel_id > ? ORDER BY channel_id"
    ):
        table = decode_table(state, message_id)
        table.next_secret, table.phrases = secrets.token_hex(SECRET_BYTES), []
        table.shoe_is_retired = table.shoe is not None
        await save_table(tx, table)


async def count_rows(tx: Tx) -> dict[str, int]:
    return {name: await tx.value(f"SELECT COUNT(*) FROM {name}") for name in schema.GUILD_TABLES}


async def copy_into(source: Database, tx: Tx, progress: Callable[[int], None]) -> None:
    """From SQLite, which nobody else may be writing, into one PostgreSQL transaction."""
    if any((await count_rows(tx)).values()):
        raise StoreError("That database already holds data: copy-db needs an empty one.")
    await tx.run("DELETE FROM blackjack_meta")
    await _copy_table(source, tx, "blackjack_meta", lambda rows: None)  # not in `count_rows`
    for table in schema.GUILD_TABLES:
        await _copy_table(source, tx, table, progress)


async def _copy_table(
    source: Database, tx: Tx, table: str, progress: Callable[[int], None]
) -> None:
    described = await source.read(lambda t: t.all("SELECT name FROM pragma_table_info(?)", table))
    names = [name for (name,) in described]
    columns, after = ", ".join(names), -(2**63)
    page = f"SELECT rowid, {columns} FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT ?"
    while rows := await source.read(lambda t: t.all(page, after, ROWS_PER_STATEMENT)):  # noqa: B023
        await tx.insert_many(f"{table} ({columns})", (row[1:] for row in rows))
        after = rows[-1][0]
        progress(len(rows))
    if "id" in names and after > 0:
        await tx.run(f"SELECT setval(pg_get_serial_sequence('{table}', 'id'), ?)", after)
    await tx.run(f"ANALYZE {table}")
