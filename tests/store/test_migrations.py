import asyncio
import signal
import sqlite3
import sys
from contextlib import closing

import pytest

from bot.features.maintenance.copy_db import copy_into
from bot.store import schema
from bot.store.migrations import STEPS, find_steps
from bot.store.sqlite_tx import SqliteTx
from tests.store import frozen
from tests.store.support import next_release, open_with, run_outside, table_names, visit
from tests.support.casino import Casino, problems_of
from tests.support.paths import ROOT
from tests.support.systems import posix_only

NOVELTIES = """-- A comment; with a semicolon, and a question?
CREATE TABLE novelties (id SERIAL_KEY, guild_id BIGINT, note TEXT);
INSERT INTO novelties (guild_id, note) VALUES (7, 'one;
two?'); -- The end."""
SHOUT = """
async def migrate(tx):
    note = await tx.value("SELECT note FROM novelties")
    await tx.run("UPDATE novelties SET note = ?", note.upper())
"""


def test_steps_are_matched_by_name_and_sorted(tmp_path):
    steps = ["0001_first.sql", "0002_a.py", "0002_b.sql"]
    strays = [".DS_Store", "._0001_first.sql", "0002_b.sql~", "0002_b copy.sql", "__init__.py"]
    for name in (*strays, *reversed(steps)):
        (tmp_path / name).touch()

    assert [step.name for step in find_steps(tmp_path)] == steps


async def test_a_new_format_runs_its_steps_whole_and_keeps_the_data(database_url, tmp_path):
    await visit(database_url, lambda tx: tx.run("INSERT INTO guilds (guild_id) VALUES (7)"))
    newer = next_release(tmp_path, NOVELTIES, SHOUT)

    def look(tx):
        return tx.one("SELECT guild_id, note FROM guilds JOIN novelties USING (guild_id)")

    assert await visit(database_url, look, newer) == (7, "ONE;\nTWO?")
    assert "novelties" in await visit(database_url, schema.guild_tables, newer)


async def test_every_table_but_two_is_erased_and_copied_with_its_server(casino):
    others = {*await casino.db.read(table_names)} - {*await casino.db.read(schema.guild_tables)}

    assert others == {"blackjack_meta", "owners"}


async def test_a_migration_that_fails_half_way_changes_nothing(database_url, tmp_path):
    before = await visit(database_url, table_names)

    with pytest.raises(Exception, match="nowhere"):
        await open_with(database_url, next_release(tmp_path, NOVELTIES, "DROP TABLE nowhere"))

    assert await visit(database_url, table_names) == before


KILL = """
import os, signal

async def migrate(tx):
    await tx.run("UPDATE wallets SET balance = 0")
    # More than SQLite's cache holds, so that part of the change has reached the disk.
    await tx.insert_many("novelties (note)", [("x" * 10_000,)] * 2000)
    os.kill(os.getpid(), signal.SIGKILL)
"""
MIGRATE = """
import asyncio, pathlib, sys
from tests.store.support import open_with
asyncio.run(open_with(sys.argv[1], [pathlib.Path(step) for step in sys.argv[2:]]))
"""


@posix_only
async def test_a_migration_that_is_killed_leaves_the_old_format_whole(database_url, tmp_path):
    async def everything(tx):
        names = {*await tx.table_names()} - {"owners"}
        return {name: sorted(await tx.all(f"SELECT * FROM {name}")) for name in names}

    await frozen.thaw("format-1", database_url)
    before = await visit(database_url, everything, STEPS[:1])
    steps = next_release(tmp_path, NOVELTIES, KILL)

    process = await asyncio.create_subprocess_exec(
        sys.executable, "-c", MIGRATE, database_url, *steps, cwd=ROOT
    )

    assert await process.wait() == -signal.SIGKILL
    assert await visit(database_url, everything, STEPS[:1]) == before
    async with Casino(database_url) as casino:
        assert await problems_of(casino.db) == []


NEW_ROWS = {
    "rounds": "(guild_id, channel_id, settled_at, story) VALUES (1, 1, 0, '')",
    "shoes": "(guild_id, channel_id, commitment, ended_at, proof) VALUES (1, 1, '', 0, '')",
    "ledger": "(guild_id, user_id, key, kind, wallet, held, account, other, at, note)"
    " VALUES (1, 1, '', '', 0, 0, '', 0, 0, '')",
}


async def delete_history(tx):
    for table in NEW_ROWS:
        await tx.run(f"DELETE FROM {table}")


async def next_ids(tx):
    return [await tx.value(f"INSERT INTO {t} {row} RETURNING id") for t, row in NEW_ROWS.items()]


async def test_ids_from_format_1_are_never_given_out_again(database_url):
    await frozen.thaw("format-1", database_url)
    await visit(database_url, delete_history)

    assert await visit(database_url, next_ids) == [2, 2, 12]


def forbid_edits_of_definitions(action, name, *_):
    """As macOS's SQLite does."""
    return sqlite3.SQLITE_IGNORE if name == "writable_schema" else sqlite3.SQLITE_OK


@pytest.mark.parametrize("authorizer", [None, forbid_edits_of_definitions])
async def test_a_migrated_file_is_sound_and_has_a_new_ones_tables(tmp_path, authorizer):
    old, new = str(tmp_path / "old.db"), str(tmp_path / "new.db")
    await frozen.thaw("format-1", old)
    await visit(new, table_names)
    with closing(sqlite3.connect(old, isolation_level=None)) as connection:
        connection.set_authorizer(authorizer)
        await schema.migrate(SqliteTx(connection))
    definitions = "SELECT name, sql FROM sqlite_master WHERE name <> 'owners' ORDER BY name"

    assert await run_outside(old, definitions) == await run_outside(new, definitions)
    assert await run_outside(old, "PRAGMA integrity_check") == [("ok",)]
    assert await run_outside(old, "SELECT COUNT(*) FROM ledger") == [(11,)]
    await visit(old, delete_history)
    assert await visit(old, next_ids) == [2, 2, 12]


async def test_a_copy_into_postgresql_gives_no_id_out_again(tmp_path, postgres_url):
    async with Casino(str(tmp_path / "blackjack.db")) as casino:
        assert await casino.db.write(1, next_ids) == [1, 1, 1]
        await casino.db.write(1, delete_history)
        await visit(postgres_url, lambda tx: copy_into(casino.db, tx, lambda rows: None))

    assert await visit(postgres_url, next_ids) == [2, 2, 2]
