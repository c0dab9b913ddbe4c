"""Automatic backups of the SQLite file, kept in `backups/` beside it."""

import asyncio
import glob
import os
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path

from bot.store import sqlite_file
from bot.store.base import Unavailable

FREED_A_STEP_BYTES = 16 * 2**20


def _path(database: Path, label: str) -> Path:
    return database.parent / "backups" / f"{database.stem}-{label}.db"


def stamp() -> str:
    return f"{datetime.now(UTC):%Y-%m-%d-%H%M%S-%f}"


async def before_migration(database: Path, version: int) -> None:
    await _back_up(database, _path(database, f"format-{version}-{stamp()}"))


async def daily(database: Path, now: float, keep: int) -> Path | None:
    """Make today's backup if there is none, and only then drop the oldest."""
    today = _path(database, f"daily-{datetime.fromtimestamp(now, UTC):%Y-%m-%d}")
    if today.exists():
        return None
    await _back_up(database, today)
    finished = _files(database, "daily-*.db")
    await _delete({*finished} - {today, *finished[-keep:]})
    return today


async def _back_up(database: Path, backup: Path) -> None:
    # A process that was killed outright leaves its draft, which may be what filled the disk.
    for kind in ("daily", "format"):
        await _delete(_files(database, f"{kind}-*.partial*"))
    await sqlite_file.copy(database, backup)


def _files(database: Path, pattern: str) -> list[Path]:
    return sorted(database.parent.glob(f"backups/{glob.escape(database.stem)}-{pattern}"))


async def _delete(files: Iterable[Path]) -> None:
    for file in files:
        try:
            await asyncio.to_thread(_delete_in_steps, file)
        except OSError as error:
            raise Unavailable(f"Cannot delete {file}: {error.strerror}.") from None


def _delete_in_steps(file: Path) -> None:
    """Freeing a large file at once holds up every flush on its disk, and so every move."""
    if os.name != "posix" or not os.access(file, os.W_OK):
        file.unlink(missing_ok=True)
        return
    with file.open("r+b") as nameless:
        file.unlink()
        found = os.fstat(nameless.fileno())
        if not found.st_nlink:  # or else the owner keeps it under another name
            for size in range(found.st_size, 0, -FREED_A_STEP_BYTES):
                nameless.truncate(size)
                os.fsync(nameless.fileno())
