"""Read columns from a SQLite file that anyone could have made."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager

from bot.imports.limits import MAX_DATABASE_SECONDS
from bot.imports.rows import require_room_for
from bot.refusal import Refusal

SQLITE_MAGIC = b"SQLite format 3\0"

_JOURNAL_MODE = slice(18, 20)
_WAL, _ROLLBACK = b"\2\2", b"\1\1"
_READING = {sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_PRAGMA}
_MAX_ROW_BYTES = 100_000


def is_in_wal_mode(data: bytes) -> bool:
    return data[_JOURNAL_MODE] == _WAL


@contextmanager
def opened(data: bytes) -> Iterator[sqlite3.Connection]:
    """A read-only copy in memory, whose every failure is a refusal."""
    deadline = time.monotonic() + MAX_DATABASE_SECONDS
    with closing(sqlite3.connect(":memory:")) as db:
        db.text_factory = lambda text: text.decode(errors="replace")
        db.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _MAX_ROW_BYTES)
        db.set_progress_handler(lambda: time.monotonic() > deadline, 1000)
        try:
            db.deserialize(_without_wal(data))
            for pragma in ("query_only = ON", "trusted_schema = OFF", "cell_size_check = ON"):
                db.execute(f"PRAGMA {pragma}")
            db.set_authorizer(_allow_only_reading)
            yield db
        # SQLite's complaint may quote a damaged name, which Python then fails to decode.
        except (sqlite3.Error, UnicodeDecodeError):
            if time.monotonic() > deadline:
                raise Refusal("import_database_too_slow", limit=MAX_DATABASE_SECONDS) from None
            raise Refusal("import_damaged_database") from None


def has(db: sqlite3.Connection, name: str) -> bool:
    query = "SELECT 1 FROM sqlite_master WHERE name = ? COLLATE NOCASE"
    return db.execute(query, (name,)).fetchone() is not None


def stores(db: sqlite3.Connection, table: str, *columns: str) -> bool:
    """Whether these are stored values. Views, virtual tables and generated columns run code."""
    query = (
        "SELECT type = 'table' AND rootpage > 0 FROM sqlite_master WHERE name = ? COLLATE NOCASE"
    )
    if db.execute(query, (table,)).fetchall() != [(1,)]:
        return False
    described = db.execute(f"PRAGMA table_xinfo({table})")
    stored = {name.lower() for _, name, *_, hidden in described if not hidden}
    return all(column.lower() in stored for column in columns)


def select(db: sqlite3.Connection, table: str, *columns: str) -> Iterator[tuple[object, ...]]:
    # The file's indexes could be damaged, and would give the rows in another order.
    rows = db.execute(f"SELECT {', '.join(columns)} FROM {table} NOT INDEXED")
    for count, row in enumerate(rows, 1):
        require_room_for(count)
        yield row


def _without_wal(data: bytes) -> bytes | bytearray:
    """SQLite cannot open a WAL-mode file in memory, though only two bytes set it apart."""
    if not is_in_wal_mode(data):
        return data
    copy = bytearray(data)
    copy[_JOURNAL_MODE] = _ROLLBACK
    return copy


def _allow_only_reading(
    action: int, _table: str | None, _column: str | None, _db: str | None, view: str | None
) -> int:
    return sqlite3.SQLITE_OK if action in _READING and view is None else sqlite3.SQLITE_DENY
