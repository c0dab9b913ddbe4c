"""Copying a whole SQLite database into PostgreSQL."""

from collections.abc import Callable

from bot.store import origin, schema
from bot.store.base import ROWS_PER_STATEMENT, Database, StoreError, Tx


async def count_rows(tx: Tx) -> dict[str, int]:
    names = await schema.guild_tables(tx)
    return {name: await tx.value(f"SELECT COUNT(*) FROM {name}") for name in names}


async def copy_into(source: Database, tx: Tx, progress: Callable[[int], None]) -> None:
    """Copy everything in one PostgreSQL transaction. Nobody else may be writing to `source`."""
    if any((await count_rows(tx)).values()):
        raise StoreError("That database already holds data: copy-db needs an empty one.")
    await tx.run("DELETE FROM blackjack_meta")
    await _copy_table(source, tx, "blackjack_meta", lambda rows: None)  # not in `count_rows`
    if not await source.read(origin.was_restored):
        await origin.stamp_as_in_use(tx)
    for table in await source.read(schema.guild_tables):
        await _copy_table(source, tx, table, progress)


async def _copy_table(
    source: Database, tx: Tx, table: str, progress: Callable[[int], None]
) -> None:
    names = await source.read(lambda t: t.column_names(table))
    columns, after = ", ".join(names), -(2**63)
    page = f"SELECT rowid, {columns} FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT ?"
    while rows := await source.read(lambda t: t.all(page, after, ROWS_PER_STATEMENT)):  # noqa: B023
        await tx.insert_many(f"{table} ({columns})", (row[1:] for row in rows))
        after = rows[-1][0]
        progress(len(rows))
    # The highest id in the table will not do, since higher ones may have been used and deleted.
    last_id = "SELECT seq FROM sqlite_sequence WHERE name = ?"
    if given := await source.read(lambda t: t.value(last_id, table)):
        await tx.run(f"SELECT setval(pg_get_serial_sequence('{table}', 'id'), ?)", given)
    await tx.run(f"ANALYZE {table}")
