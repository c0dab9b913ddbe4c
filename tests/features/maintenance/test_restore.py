import pytest

from bot.clock import DAY, Clock
from bot.features.maintenance.copy_db import copy_into, count_rows
from bot.features.maintenance.restore import restore
from bot.features.schedule.entry import Recurrence, Repeat
from bot.features.tournaments.opening import Terms
from bot.store import sqlite_file
from bot.store.base import InUse, StoreError
from bot.store.schema import guild_tables
from tests.support.casino import ANN, BOB, BOSS, CAT, GUILD, NEXT_DOOR, Casino, problems_of, refused


@pytest.fixture
def path(tmp_path):
    return tmp_path / "blackjack.db"


@pytest.fixture
def backup(tmp_path):
    return tmp_path / "backup.db"


async def test_a_restore_brings_the_backup_back_and_keeps_what_it_replaced(path, backup):
    async with Casino(str(path)) as casino:
        await casino.set_chips(ANN, 5)
        await sqlite_file.copy(path, backup)
        await casino.set_chips(ANN, 9)
    before = backup.read_bytes()

    aside, _ = await restore(backup, path, Clock())

    async with Casino(str(path)) as restored, Casino(str(aside)) as replaced:
        assert (await restored.chips(ANN), await replaced.chips(ANN)) == (5, 9)
    assert backup.read_bytes() == before
    assert not list(path.parent.glob("*restoring*"))


async def test_a_restore_mends_a_damaged_database(path, backup):
    async with Casino(str(backup)) as casino:
        await casino.set_chips(ANN, 5)
    path.write_text("ruined" * 100)

    aside, _ = await restore(backup, path, Clock())

    async with Casino(str(path)) as restored:
        assert await restored.chips(ANN) == 5
    assert aside.read_text() == "ruined" * 100


async def test_a_restore_is_refused_while_the_bot_runs(path, backup):
    async with Casino(str(path)):
        await sqlite_file.copy(path, backup)

        with pytest.raises(InUse):
            await restore(backup, path, Clock())


@pytest.mark.parametrize("content", [None, "", "not a database" * 20])
async def test_a_file_that_is_no_backup_replaces_nothing(path, backup, content):
    path.write_text("precious")
    if content is not None:
        backup.write_text(content)

    with pytest.raises(StoreError, match=r"backup\.db"):
        await restore(backup, path, Clock())

    assert path.read_text() == "precious"


async def test_a_copy_into_postgresql_holds_every_row_and_play_goes_on(path, postgres_url):
    async def contents(casino):
        tables = await casino.db.read(guild_tables)
        return [sorted(await casino.rows(f"SELECT * FROM {table}")) for table in tables]

    async with Casino(str(path)) as casino:
        many = dict.fromkeys(range(1, 600), 1)
        await casino.balances.set_all(casino.caller(BOSS), many)
        await casino.seasons.end(casino.caller(BOSS), 1, keep_wallets=False)
        await casino.admin.bar(casino.caller(BOSS), CAT, "")
        await casino.privacy.delete(casino.caller(CAT))
        await casino.chips_api.add(GUILD, BOB.id, 50, key="shift")
        daily = Recurrence(int(casino.clock.now()) + DAY, Repeat.DAILY)
        await casino.tournaments.plan(casino.caller(BOSS), Terms(0, 1, 60), daily)
        await casino.deal("A 9 T")
        shown = await casino.deal("T T T 7")
        progress = []
        async with Casino(postgres_url) as target:
            await target.db.write(0, lambda tx: copy_into(casino.db, tx, progress.append))
            assert await contents(target) == await contents(casino)
        assert sum(progress) == sum((await casino.db.read(count_rows)).values())

    async with casino.moved_to(postgres_url):
        await casino.click(ANN, "stand", shown)
        with refused("barred"):
            await casino.bet(CAT, 1)
        assert await casino.chips(ANN) == 1025
        assert await casino.chips_api.add(GUILD, BOB.id, 50, key="shift") == 1050
        await casino.tournaments.plan(casino.caller(BOSS, NEXT_DOOR), Terms(0, 1, 60), daily)
        assert [event.id for event in await casino.schedule.entries(GUILD)] == [1, 2]
        assert await problems_of(casino.db) == []


async def test_a_copy_never_goes_into_a_database_that_holds_data(path, postgres_url):
    async with Casino(str(path)) as source, Casino(postgres_url) as target:
        await target.set_chips(BOB, 5)

        with pytest.raises(StoreError, match="already holds data"):
            await target.db.write(0, lambda tx: copy_into(source.db, tx, lambda rows: None))
