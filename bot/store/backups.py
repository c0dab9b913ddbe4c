"""Automatic backups of the SQLite file, kept in `backups/` beside it."""

from datetime import UTC, datetime
from pathlib import Path

from bot.store import sqlite_file


def _path(database: Path, label: str) -> Path:
    return database.parent / "backups" / f"{database.stem}-{label}.db"


def stamp() -> str:
    return f"{datetime.now(UTC):%Y-%m-%d-%H%M%S-%f}"


def before_migration(database: Path, version: int) -> None:
    sqlite_file.copy(database, _path(database, f"format-{version}-{stamp()}"))


def daily(database: Path, now: float, keep: int) -> Path | None:
    """Make today's backup if there is none, and only then drop the oldest."""
    today = _path(database, f"daily-{datetime.fromtimestamp(now, UTC):%Y-%m-%d}")
    if today.exists():
        return None
    sqlite_file.copy(database, today)
    prefix = f"{database.stem}-daily-"
    ours = sorted(file for file in today.parent.iterdir() if file.name.startswith(prefix))
    finished = [file for file in ours if file.suffix == ".db"]
    # A process killed in the middle of a backup leaves a draft behind.
    for file in {*ours} - {today, *finished[-keep:]}:
        file.unlink()
    return today
