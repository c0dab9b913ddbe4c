"""Automatic backups of the SQLite file, kept in `backups/` beside it."""

import asyncio
import glob
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path

from bot.store import sqlite_file
from bot.store.base import Unavailable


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
    """A file is only unlinked, so a program that is still copying it gets all of it."""
    for file in files:
        try:
            await asyncio.to_thread(file.unlink, missing_ok=True)
        except OSError as error:
            raise Unavailable(f"Cannot delete {file}: {error.strerror}.") from None
