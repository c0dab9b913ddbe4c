"""Telling a database that was put back from a backup from one that was only stopped.

`blackjack_meta` holds a stamp that is right only in the database in use. A copy of the SQLite file
is given a wrong one. On PostgreSQL the stamp names the table and the transaction that wrote it,
and `pg_restore` writes the row again in others.
"""

from bot.store.base import Tx


async def was_restored(tx: Tx) -> bool:
    sql = f"SELECT 1 FROM blackjack_meta WHERE key = 'stamp' AND value <> {tx.expected_stamp}"
    return bool(await tx.value(sql))


async def stamp_if_new(tx: Tx) -> None:
    if await tx.insert("blackjack_meta", "ON CONFLICT DO NOTHING", key="stamp", value=""):
        await stamp_as_in_use(tx)


async def stamp_as_in_use(tx: Tx) -> None:
    await tx.run(f"UPDATE blackjack_meta SET value = {tx.new_stamp} WHERE key = 'stamp'")


async def stamp_as_backup(tx: Tx) -> None:
    await tx.run(
        "INSERT INTO blackjack_meta (key, value) VALUES ('stamp', 'backup')"
        " ON CONFLICT (key) DO UPDATE SET value = excluded.value"
    )


async def identity(tx: Tx) -> str:
    """The secret key that a database got when it was created, which its backups share."""
    return str(await tx.value("SELECT value FROM blackjack_meta WHERE key = 'hash_key'"))
