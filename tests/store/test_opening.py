import asyncio
import logging
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.store.base import InUse, StoreError
from bot.store.connect import connect, is_postgres
from bot.store.migrations import STEPS, newest_format
from bot.store.sqlite import stored_version
from tests.store.support import next_release, run_outside, table_names, visit


@pytest.fixture
def newer(tmp_path):
    return next_release(tmp_path, "CREATE TABLE novelties (id SERIAL_KEY)")


async def test_a_database_from_a_newer_release_is_refused(database_url, newer):
    await visit(database_url, table_names, newer)

    for read_only in (False, True):
        with pytest.raises(StoreError, match="newer release"):
            await connect(database_url, read_only=read_only)

    assert "novelties" in await visit(database_url, table_names, newer)


async def test_a_file_from_a_newer_release_is_left_byte_for_byte(tmp_path, newer):
    path = tmp_path / "blackjack.db"
    await visit(str(path), table_names, newer)
    before = path.read_bytes()

    with pytest.raises(StoreError, match="newer release"):
        await connect(str(path))

    assert path.read_bytes() == before


async def test_another_programs_file_is_left_byte_for_byte(tmp_path):
    path = tmp_path / "recipes.db"
    with closing(sqlite3.connect(path)) as theirs:
        theirs.execute("CREATE TABLE recipes (name TEXT)")
    before = path.read_bytes()

    with pytest.raises(StoreError, match="other program"):
        await connect(str(path))

    assert path.read_bytes() == before


async def test_a_file_is_backed_up_before_a_migration_and_only_then(tmp_path, newer):
    url = str(tmp_path / "blackjack.db")
    for migrations in (STEPS, STEPS, newer, newer):
        await visit(url, table_names, migrations)

    [backup] = (tmp_path / "backups").iterdir()

    assert stored_version(backup) == newest_format()


async def test_a_second_writer_is_refused_until_the_first_has_gone(reused_url):
    first = await connect(reused_url)
    with pytest.raises(InUse, match="stop it first"):
        await connect(reused_url)
    await first.close()

    assert "wallets" in await visit(reused_url, table_names)


async def test_of_two_bots_that_start_at_once_on_an_empty_database_one_runs(database_url):
    outcomes = await asyncio.gather(
        connect(database_url), connect(database_url), return_exceptions=True
    )
    running = [outcome for outcome in outcomes if not isinstance(outcome, InUse)]
    await running[0].close()

    assert len(running) == 1


async def test_a_reader_never_sets_a_database_up(database_url):
    with pytest.raises(StoreError, match=r"no database at|not set up"):
        await connect(database_url, read_only=True)

    if is_postgres(database_url):
        assert await run_outside(database_url, "SELECT * FROM pg_stat_user_tables") == []
    else:
        assert not Path(database_url).exists()


async def test_a_folder_is_not_a_database(tmp_path):
    with pytest.raises(StoreError, match="is a folder"):
        await connect(str(tmp_path))


@pytest.mark.parametrize("name", ["new folder/チップ.db", "what?#100%.db"])
async def test_a_file_may_have_any_name_and_only_its_owner_may_read_it(tmp_path, name):
    assert "wallets" in await visit(str(tmp_path / name), table_names)
    assert (tmp_path / name).stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("ending", ["/missing", "/postgres?sslmode=perhaps", "x/postgres"])
async def test_a_wrong_address_is_reported_without_its_password(postgres, ending):
    with pytest.raises(StoreError) as caught:
        await connect(f"postgresql://postgres:hunter2@127.0.0.1:{postgres.port}{ending}")

    assert "hunter2" not in str(caught.value)


async def test_the_log_says_where_a_database_was_created_but_not_its_password(database_url, caplog):
    caplog.set_level(logging.INFO, "bot.store")
    for _ in range(2):
        await (await connect(database_url.replace("postgres@", "postgres:hunter2@"))).close()

    place = database_url.replace("postgres@", "")
    assert caplog.messages[0] == f"Created a new, empty database at {place}"
    assert caplog.messages[1:] == [f"Opened the database at {place}"]
