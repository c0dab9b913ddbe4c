"""Automatic backups of the SQLite file, kept in `backups/` beside it."""

import asyncio
import glob
import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

from bot.store import origin, sqlite_file, sqlite_tx
from bot.store.base import StoreError, Unavailable


def _path(database: Path, label: str) -> Path:
    return database.parent / "backups" / f"{database.stem}-{label}.db"


def stamp() -> str:
    return f"{datetime.now(UTC):%Y-%m-%d-%H%M%S-%f}"


async def before_migration(database: Path, version: int) -> None:
    await _back_up(database, _path(database, f"format-{version}-{stamp()}"))


def require_none_beside(database: Path) -> None:
    """Call before creating a database: backups in its folder mean that one was lost."""
    if found := _files(database, "daily-*.db") or _files(database, "format-*.db"):
        raise StoreError(
            f"There is no database at {database}, but there are backups of one. Put the newest "
            f"back with `blackjack-bot restore {found[-1]}`. To start afresh instead, move the "
            f"files out of {found[-1].parent}."
        )


async def daily(database: Path, now: float, keep: int) -> Path | None:
    """Make today's backup if there is none, and only then drop this database's oldest."""
    label = f"daily-{datetime.fromtimestamp(now, UTC):%Y-%m-%d}"
    ours = await asyncio.to_thread(_own_daily_backups, database)
    if any(label in file.name for file in ours):
        return None
    today = _path(database, label)
    if today.exists():
        today = _path(database, f"{label}_{stamp()}")
    await _back_up(database, today)
    await _delete({*ours} - {*sorted([*ours, today])[-keep:]})
    return today


def _own_daily_backups(database: Path) -> list[Path]:
    """Leaves out the backups of any earlier database of that name, and unreadable files."""
    own, ours = _identity(database), []
    for file in _files(database, "daily-*.db"):
        with suppress(StoreError, sqlite3.Error):
            if _identity(file) == own:
                ours.append(file)
    return ours


def _identity(file: Path) -> str:
    uri = sqlite_file.read_only_uri(file)
    with sqlite_file.plain_errors(file), closing(sqlite3.connect(uri, uri=True)) as connection:
        return sqlite_tx.read(origin.identity, connection)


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
