"""Putting a backup in the SQLite database's place."""

import time
from pathlib import Path

from bot.casino.tables.operations import retire_secrets
from bot.features.exchange.admin import close_after_restore
from bot.store import backups, sqlite_file
from bot.store.base import StoreError
from bot.store.sqlite import Sqlite, stored_version
from bot.store.sqlite_file import SIDE_FILES


async def restore(backup: Path, database: Path) -> Path | None:
    """Returns where the replaced database was put. The backup is prepared and checked first."""
    if not backup.is_file():
        raise StoreError(f"There is no file {backup}.")
    sqlite_file.require_file_path(database)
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
    await sqlite_file.copy(backup, draft)
    db = await Sqlite.open(draft)
    try:
        await db.write(0, retire_secrets)
        await db.write(0, lambda tx: close_after_restore(tx, time.time()))
    finally:
        await db.close()
