import sqlite3
from contextlib import closing

import pytest

from bot.imports import database
from tests.imports.support import ANN, BOTH, KEN, nadeko, read, reasons, refusal


def test_an_old_database_has_no_bank():
    assert read(nadeko("DROP TABLE BankUsers")).by_user == {ANN: 50_00, KEN: 40_00}


def test_a_member_who_is_only_in_the_bank():
    balances = read(nadeko(f"DELETE FROM DiscordUser WHERE UserId = {ANN}"))
    assert balances.by_user == {ANN: 200_00, KEN: 40_00}


def test_a_file_in_wal_mode_is_read_with_a_warning(tmp_path):
    path = tmp_path / "NadekoBot.db"
    path.write_bytes(nadeko())
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA journal_mode = WAL")
    balances = read(path.read_bytes())
    assert balances.by_user == BOTH
    assert "import_wal_mode" in reasons(balances.warnings)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        (f"UPDATE BankUsers SET Balance = {2**63 - 1}", "import_out_of_range"),
        ("UPDATE BankUsers SET Balance = -51", "import_out_of_range"),
        ("UPDATE DiscordUser SET CurrencyAmount = NULL", "import_bad_balance"),
        ("UPDATE BankUsers SET Balance = CAST(x'ff' AS TEXT)", "import_bad_balance"),
        ("UPDATE DiscordUser SET CurrencyAmount = 9e999", "import_out_of_range"),
        (
            "CREATE TABLE Twice AS SELECT * FROM BankUsers UNION ALL SELECT * FROM BankUsers;"
            "DROP TABLE BankUsers; ALTER TABLE Twice RENAME TO BankUsers",
            "import_duplicate",
        ),
    ],
)
def test_rows_that_are_refused(changes, reason):
    assert refusal(nadeko(changes))[0] == reason


@pytest.mark.parametrize(
    "stand_in",
    [
        "",
        f"CREATE VIEW DiscordUser AS SELECT {ANN} AS UserId, 1 AS CurrencyAmount",
        "CREATE TABLE DiscordUser (UserId, CurrencyAmount AS (UserId * 2))",
        "CREATE VIRTUAL TABLE DiscordUser USING fts5(UserId, CurrencyAmount)",
    ],
)
def test_only_stored_values_are_read(stand_in):
    assert refusal(nadeko(f"DROP TABLE DiscordUser; {stand_in}"))[0] == "import_unknown_format"


def test_the_connection_cannot_write():
    with database.opened(nadeko()) as db, pytest.raises(sqlite3.Error, match="not authorized"):
        db.execute("DELETE FROM BankUsers")


@pytest.mark.parametrize("length", [16, 100, 5000, -4096])
def test_a_file_cut_short(length):
    assert refusal(nadeko()[:length])[0] == "import_damaged_database"


def test_reading_stops_at_the_deadline(monkeypatch):
    monkeypatch.setattr(database, "MAX_DATABASE_SECONDS", -1)
    crowd = """WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 1000)
        INSERT INTO DiscordUser (UserId) SELECT i FROM n"""
    assert refusal(nadeko(crowd))[0] == "import_too_complex"
