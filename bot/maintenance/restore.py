"""Putting a backup in the SQLite database's place."""

import secrets
from pathlib import Path

from bot.game.shoe import SECRET_BYTES
from bot.store import backups, sqlite_file
from bot.store.base import StoreError, Tx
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
