"""Read tables from a SQLite file that anyone could have made."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager

from bot.imports.limits import MAX_DATABASE_SECONDS, MAX_TABLES
from bot.imports.names import is_money_within
from bot.imports.rows import RawRow, RawTable, too_complex
from bot.imports.storedjson import StoredJson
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
        except sqlite3.DataError:
            raise too_complex("bytes/value", _MAX_ROW_BYTES) from None
        # SQLite's complaint may quote a damaged name, which Python then fails to decode.
        except (sqlite3.Error, UnicodeDecodeError):
            if time.monotonic() > deadline:
                raise too_complex("seconds", MAX_DATABASE_SECONDS) from None
            raise Refusal("import_damaged_database") from None


def has(db: sqlite3.Connection, name: str) -> bool:
    query = "SELECT 1 FROM sqlite_master WHERE name = ? COLLATE NOCASE"
    return db.execute(query, (name,)).fetchone() is not None


def stores(db: sqlite3.Connection, table: str, *columns: str) -> bool:
    stored = {name.lower() for name in _stored_columns(db, table)}
    return all(column.lower() in stored for column in columns)


def select(db: sqlite3.Connection, table: str, *columns: str) -> Iterator[tuple[object, ...]]:
    # The file's indexes could be damaged, and would give the rows in another order.
    listing = ", ".join(map(_quoted, columns))
    return db.execute(f"SELECT {listing} FROM {_quoted(table)} NOT INDEXED")


def tables_of(db: sqlite3.Connection, guild_id: int) -> list[RawTable]:
    """Their records can be read while the database is open."""
    if stores(db, "wallets", "held", "last_bet") and has(db, "ledger"):
        raise Refusal("import_own_database")  # Its balances are hundredths.
    query = "SELECT name FROM sqlite_master WHERE type = 'table'"
    names = [str(name) for (name,) in db.execute(query).fetchmany(MAX_TABLES + 1)]
    if len(names) > MAX_TABLES:
        raise too_complex("tables", MAX_TABLES)
    tables: list[RawTable] = []
    stored_json, too_much = StoredJson(guild_id), None
    for name in names:
        if not (columns := _stored_columns(db, name)):
            continue
        try:
            found = stored_json.tables(name, columns, select(db, name, *columns))
        except Refusal as refusal:
            found, too_much = [], refusal
        tables += found or [RawTable("sqlite", columns, _records(db, name, columns), name)]
    # A long log in JSON must not keep out a plain table of balances.
    if too_much and not any(is_money_within(f) for table in tables for f in table.fields):
        raise too_much
    if too_much:
        for table in tables:
            table.warnings.append(Refusal("import_json_left_out"))
    return tables


def _records(db: sqlite3.Connection, table: str, columns: list[str]) -> Iterator[RawRow]:
    for number, row in enumerate(select(db, table, *columns), 1):
        yield RawRow(number, dict(zip(columns, row, strict=True)))


def _stored_columns(db: sqlite3.Connection, table: str) -> list[str]:
    """Views, virtual tables and generated columns run code, so they are not read."""
    query = (
        "SELECT type = 'table' AND rootpage > 0 FROM sqlite_master WHERE name = ? COLLATE NOCASE"
    )
    if db.execute(query, (table,)).fetchall() != [(1,)]:
        return []
    described = db.execute(f"PRAGMA table_xinfo({_quoted(table)})")
    return [name for _, name, *_, hidden in described if not hidden]


def _quoted(name: str) -> str:
    # In double quotes, a name that SQLite cannot find would be taken for text.
    return "`" + name.replace("`", "``") + "`"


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
