"""The SQLite file from outside: its lock, its health and copies of it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from bot.store.base import Damaged, InUse, StoreError, Unavailable

SIDE_FILES = ("", "-wal", "-shm")
"""The endings of the files that make up one database."""

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_FAULTS = (
    *(sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_IOERR),
    *(sqlite3.SQLITE_FULL, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM, sqlite3.SQLITE_PROTOCOL),
    sqlite3.SQLITE_INTERRUPT,  # a read that was under way at closing
)


@contextmanager
def plain_errors(path: Path, failure: str = "") -> Iterator[None]:
    """Turn faults of the file into `StoreError`s. Our own bugs pass through as they are."""
    try:
        yield
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in _DAMAGE:
            raise _damaged(path, str(error)) from error
        if code in _FAULTS:
            failure = failure or f"The database {path} cannot be used just now"
            raise Unavailable(f"{failure}: {error}.") from error
        raise


def _damaged(path: Path, how: str) -> Damaged:
    return Damaged(
        f"The database {path} is damaged ({how}) and was left as it is: "
        "put a backup in its place with `blackjack-bot restore FILE`."
    )


def read_only_uri(path: Path) -> str:
    return f"{path.resolve().as_uri()}?mode=ro"


def take_lock(path: Path) -> BaseFileLock:
    """Become the file's only writer. The system lets go of the lock if the process dies."""
    lock = FileLock(f"{path.resolve()}.lock", thread_local=False)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire(blocking=False)
    except Timeout:
        raise InUse(f"Another blackjack-bot is using {path}: stop it first.") from None
    except OSError as error:
        raise Unavailable(f"Cannot write beside {path}: {error.strerror}.") from None
    return lock


def create_private(path: Path) -> None:
    """The file holds unrevealed shoes, so only its owner may read it."""
    try:
        if not path.exists():
            path.touch(mode=0o600)
    except OSError as error:
        raise Unavailable(f"Cannot create {path}: {error.strerror}.") from None


def require_writable(path: Path) -> None:
    """SQLite would quietly open a read-only file, and go on refusing after it was mended."""
    as_running = os.access in os.supports_effective_ids
    for file in (Path(f"{path.resolve()}{suffix}") for suffix in SIDE_FILES):
        if file.exists() and not os.access(file, os.R_OK | os.W_OK, effective_ids=as_running):
            raise Unavailable(f"{file} is read-only: let the bot's user read and write it.")


def check_health(path: Path) -> None:
    with plain_errors(path), closing(sqlite3.connect(read_only_uri(path), uri=True)) as source:
        verdict = source.execute("PRAGMA quick_check(1)").fetchone()[0]
    if verdict != "ok":
        raise _damaged(path, verdict.splitlines()[-1])


def copy(source: Path, destination: Path) -> None:
    """A checked copy of a database that may be in use. It appears whole or not at all."""
    if destination.exists():
        raise StoreError(f"{destination} already exists, and a backup never overwrites a file.")
    draft = destination.with_name(f"{destination.name}.{os.getpid()}.partial")
    try:
        destination.parent.mkdir(parents=True, exist_ok=True)
        create_private(draft)
        with (
            plain_errors(source, f"Cannot copy {source} to {destination}"),
            closing(sqlite3.connect(read_only_uri(source), uri=True)) as reader,
            closing(sqlite3.connect(draft)) as writer,
        ):
            # In one step: a backup in several starts over whenever the bot writes.
            reader.backup(writer)
            writer.execute("PRAGMA journal_mode = DELETE")
            verdict = writer.execute("PRAGMA quick_check(1)").fetchone()[0]
        if verdict != "ok":
            raise _damaged(source, verdict.splitlines()[-1])
        draft.replace(destination)
    except OSError as error:
        raise Unavailable(f"Cannot write {destination}: {error.strerror}.") from None
    finally:
        for suffix in (*SIDE_FILES, "-journal"):
            if (leftover := Path(f"{draft}{suffix}")).exists():
                leftover.unlink()
