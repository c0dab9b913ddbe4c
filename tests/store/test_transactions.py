import asyncio

import pytest

from bot.store.base import ROWS_PER_STATEMENT, Unavailable, join_sum, wide_sum
from bot.store.connect import connect
from bot.store.sqlite import Sqlite


@pytest.fixture
def db(casino):
    return casino.db


def add_guild(guild_id: int, season: int = 1):
    return lambda tx: tx.run(
        "INSERT INTO guilds (guild_id, season) VALUES (?, ?)", guild_id, season
    )


def guilds(tx):
    return tx.all("SELECT guild_id FROM guilds ORDER BY 1")


async def test_work_that_raises_is_undone_and_its_neighbours_are_not(db):
    async def fail(tx):
        await add_guild(2)(tx)
        raise KeyError

    outcomes = await asyncio.gather(
        db.write(1, add_guild(1)),
        db.write(1, fail),
        db.write(1, add_guild(3)),
        return_exceptions=True,
    )

    assert [type(outcome) for outcome in outcomes] == [int, KeyError, int]
    assert await db.read(guilds) == [(1,), (3,)]


async def test_a_faulty_statement_is_not_taken_for_a_fault_of_the_database(db):
    with pytest.raises(Exception, match="nowhere") as caught:
        await db.write(1, lambda tx: tx.run("DELETE FROM nowhere"))

    assert not isinstance(caught.value, Unavailable)
    assert await db.write(1, add_guild(1)) == 1


async def test_simultaneous_writes_to_one_server_lose_no_update(db):
    async def next_season(tx):
        season = await tx.value("SELECT season FROM guilds")
        await tx.run("UPDATE guilds SET season = ?", season + 1)

    await db.write(1, add_guild(1))
    await asyncio.gather(*(db.write(1, next_season) for _ in range(100)))

    assert await db.read(lambda tx: tx.value("SELECT season FROM guilds")) == 101


async def test_a_write_cancelled_half_way_is_whole_or_absent_and_logs_nothing(db, caplog):
    """SQLite's work never pauses, so it goes on to its commit. PostgreSQL's is rolled back."""
    reached = []

    async def add_pair(tx):
        await add_guild(1)(tx)
        reached.append("half way")
        writing.cancel()
        await add_guild(2)(tx)

    writing = asyncio.create_task(db.write(1, add_pair, quick=True))
    with pytest.raises(asyncio.CancelledError):
        await writing
    await db.write(1, add_guild(3))

    assert reached == ["half way"]
    assert await db.read(guilds) == ([(1,), (2,), (3,)] if isinstance(db, Sqlite) else [(3,)])
    assert not caplog.records


async def test_a_read_cannot_write(db):
    with pytest.raises(Unavailable):
        await db.read(add_guild(1))


async def test_pages_give_every_row_once_and_in_order(db):
    rows = [(number,) for number in range(-3, 2 * ROWS_PER_STATEMENT)]
    await db.write(1, lambda tx: tx.insert_many("guilds (guild_id)", reversed(rows)))

    async def paged(tx):
        sql = "SELECT guild_id FROM guilds WHERE guild_id > ? ORDER BY guild_id"
        return [row async for row in tx.pages(sql)]

    assert await db.read(paged) == rows


async def test_a_sum_may_exceed_64_bits(db):
    seasons = (2**63 - 1, 2**63 - 1, -12345)
    for guild_id, season in enumerate(seasons):
        await db.write(1, add_guild(guild_id, season))

    halves = await db.read(lambda tx: tx.one(f"SELECT {wide_sum('season')} FROM guilds"))

    assert join_sum(*halves) == sum(seasons)


async def test_a_reader_may_look_while_the_bot_runs(db, reused_url):
    await db.write(1, add_guild(1))

    reader = await connect(reused_url, read_only=True)
    found = await reader.read(guilds)
    await reader.close()

    assert found == [(1,)]


async def test_a_closed_database_says_that_it_is_unavailable(reused_url):
    db = await connect(reused_url)
    await db.close()

    with pytest.raises(Unavailable):
        await db.write(1, add_guild(1))
    with pytest.raises(Unavailable):
        await db.read(guilds)
