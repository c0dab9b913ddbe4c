"""The SQLite file from outside: its lock, its health and copies of it."""

import asyncio
import os
import sqlite3
import stat
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from bot.store import origin, sqlite_tx
from bot.store.base import Damaged, InUse, StoreError, Unavailable

SIDE_FILES = ("", "-wal", "-shm")
"""The endings of the files that make up one database."""
PAGES_A_STEP = 1024
"""A copy is flushed after each step, so that a move's own flush never waits behind much of it."""
_INSTRUCTIONS_BETWEEN_CHECKS = 1_000_000
_WITHOUT_LOG = b"\x01\x01"
"""Bytes 18 and 19 of a file that is not in WAL mode, as our backups are not."""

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
        if fault := as_fault(error, path, failure):
            raise fault from error
        raise


def as_fault(error: Exception, path: Path, failure: str = "") -> Unavailable | None:
    """The `StoreError` for a fault of the file, or None for any other error."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code in _DAMAGE:
        return _damaged(path, str(error))
    if code in _FAULTS:
        failure = failure or f"The database {path} cannot be used just now"
        return Unavailable(f"{failure}: {error}.")
    return None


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


def require_file_path(path: Path) -> None:
    try:
        is_folder = stat.S_ISDIR(path.stat().st_mode)
    except (FileNotFoundError, NotADirectoryError):
        return
    except OSError as error:
        raise Unavailable(
            f"{path} cannot be reached ({error.strerror}): check DATABASE_URL, and who owns it."
        ) from None
    if is_folder:
        raise StoreError(f"{path} is a folder: DATABASE_URL must name a file.")


def require_existing(path: Path) -> None:
    require_file_path(path)
    if not path.exists():
        raise StoreError(f"There is no database at {path}: check DATABASE_URL.")


def nearest_existing(path: Path) -> Path:
    return next(filter(os.path.exists, (path.absolute(), *path.absolute().parents)))


def require_writable(path: Path) -> None:
    """SQLite would quietly open a read-only file, and go on refusing after it was mended."""
    require_file_path(path)
    folder = nearest_existing(path.resolve().parent)
    if not folder.is_dir():
        raise StoreError(f"{folder} is not a folder: correct DATABASE_URL.")
    as_running = os.access in os.supports_effective_ids
    for each in (folder, *(Path(f"{path.resolve()}{suffix}") for suffix in SIDE_FILES)):
        may = partial(os.access, each, effective_ids=as_running)
        if may(os.F_OK) and not may(os.R_OK | os.W_OK):
            raise Unavailable(f"{each} is read-only for the bot's user: change its owner or mode.")


def require_own_log(path: Path) -> None:
    """SQLite would play a crashed database's log into a backup that was copied over it."""
    log = Path(f"{path.resolve()}-wal")
    if log.exists() and log.stat().st_size and path.exists():
        with path.open("rb") as file:
            keeps_no_log = file.read(20)[18:] == _WITHOUT_LOG
        if keeps_no_log:
            raise StoreError(
                f"{path} is a backup, but {log.name} beside it is from the database that it "
                "replaced. Move that file away, and start again."
            )


def check_health(path: Path) -> None:
    with plain_errors(path), closing(sqlite3.connect(read_only_uri(path), uri=True)) as source:
        _check(source, path)


def _check(connection: sqlite3.Connection, path: Path) -> None:
    verdict = connection.execute("PRAGMA quick_check(1)").fetchone()[0]
    if verdict != "ok":
        raise _damaged(path, verdict.splitlines()[-1])


async def copy(source: Path, destination: Path) -> None:
    """A checked copy of a database that may be in use. Cancelled or failed, it leaves nothing."""
    if destination.exists():
        raise StoreError(f"{destination} already exists, and a backup never overwrites a file.")
    draft = destination.with_name(f"{destination.name}.{os.getpid()}.partial")
    abandoned = threading.Event()

    def write() -> None:
        try:
            with plain_errors(source, f"Cannot copy {source} to {destination}"):
                _write_copy(source, draft, abandoned)
        finally:
            if abandoned.is_set():
                _discard(draft)

    try:
        destination.parent.mkdir(parents=True, exist_ok=True)
        create_private(draft)
        await asyncio.to_thread(write)
        draft.replace(destination)
    except OSError as error:
        raise Unavailable(f"Cannot write {destination}: {error.strerror}.") from None
    finally:
        abandoned.set()
        _discard(draft)  # the process may not wait for the thread


def _write_copy(source: Path, draft: Path, abandoned: threading.Event) -> None:
    with (
        closing(sqlite3.connect(read_only_uri(source), uri=True)) as reader,
        draft.open("r+b") as file,
        closing(sqlite3.connect(draft)) as writer,
    ):

        def after_step(*_: int) -> None:
            if abandoned.is_set():
                raise InterruptedError
            os.fsync(file.fileno())

        # Without one snapshot for all its steps, a backup starts over whenever the bot writes.
        reader.executescript("BEGIN; SELECT COUNT(*) FROM sqlite_master")
        reader.backup(writer, pages=PAGES_A_STEP, progress=after_step)
        reader.rollback()
        writer.execute("PRAGMA journal_mode = DELETE")
        writer.set_progress_handler(abandoned.is_set, _INSTRUCTIONS_BETWEEN_CHECKS)
        _check(writer, source)
        sqlite_tx.write(origin.stamp_as_backup, writer)


def _discard(draft: Path) -> None:
    for suffix in (*SIDE_FILES, "-journal"):
        with suppress(OSError):  # it is not there; or, on Windows, the thread still has it open
            Path(f"{draft}{suffix}").unlink()
