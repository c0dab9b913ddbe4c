import asyncio
from contextlib import suppress

import pytest

from bot.store.base import ROWS_PER_STATEMENT, Unavailable
from bot.store.connect import connect
from tests.support.relay import Relay
from tests.support.trips import MOST_TRIPS, count_trips

ADD_GUILD = "INSERT INTO guilds (guild_id) VALUES (?)"
ADD_SETTINGS = "INSERT INTO settings VALUES (?, 0, 0, ?)"


def guilds(tx):
    return tx.all("SELECT guild_id, season FROM guilds ORDER BY 1")


@pytest.mark.slow
async def test_no_click_takes_more_round_trips_than_it_is_allowed(postgres_url):
    trips = await count_trips(postgres_url)

    assert {name: trips[name] for name, most in MOST_TRIPS.items() if trips[name] > most} == {}
    assert min(trips.values()) >= 4  # BEGIN, a read, a write and COMMIT


async def test_a_loop_of_deferred_writes_takes_one_trip(postgres_url, monkeypatch):
    monkeypatch.setattr("bot.store.postgres.HEARTBEAT_SECONDS", 3600)

    async def trips_to_add(guild_ids):
        async def work(tx):
            for guild_id in guild_ids:
                await tx.defer(ADD_GUILD, guild_id)
                await tx.defer(ADD_SETTINGS, guild_id, "{}")

        before = relay.trips
        await db.write(1, work)
        return relay.trips - before

    with Relay(postgres_url) as relay:
        db = await connect(relay.url)
        await trips_to_add([0])  # connects, and prepares the statement
        trips = [await trips_to_add(ids) for ids in ([], [1], range(2, 100))]
        await db.close()

    assert trips == [2, 3, 3]


async def test_deferred_writes_keep_their_order_and_are_seen_by_what_follows(casino):
    text = "'); DELETE FROM guilds; -- ? $1"

    async def work(tx):
        await tx.defer(ADD_GUILD, 1)
        await tx.defer(ADD_SETTINGS, 1, text)
        await tx.defer("UPDATE guilds SET season = season + ?", 2)
        await tx.defer("UPDATE guilds SET season = season * ?", 5)
        await tx.defer(ADD_GUILD, 2)
        seen = await guilds(tx)
        await tx.defer("DELETE FROM guilds WHERE guild_id = ?", 2)
        return seen

    assert await casino.db.write(1, work) == [(1, 15), (2, 1)]
    assert await casino.db.read(guilds) == [(1, 15)]
    assert await casino.rows("SELECT changes FROM settings") == [(text,)]


@pytest.mark.parametrize("others", [0, ROWS_PER_STATEMENT])
async def test_a_duplicate_raises_its_own_error_and_undoes_everything(casino, others):
    async def work(tx):
        await tx.defer(ADD_SETTINGS, 1, "{}")
        for guild_id in (*range(others + 1), 0):
            await tx.insert_once("guilds (guild_id)", [guild_id], KeyError("again"))

    with pytest.raises(KeyError, match="again"):
        await casino.db.write(1, work)

    assert await casino.rows("SELECT guild_id FROM guilds UNION SELECT 1 FROM settings") == []


async def test_a_write_that_hides_a_late_error_does_not_pass_for_committed(postgres_url):
    async def work(tx):
        await tx.run(ADD_GUILD, 1)
        await tx.insert_once("guilds (guild_id)", [1], KeyError("again"))
        with suppress(KeyError):
            await guilds(tx)

    db = await connect(postgres_url)
    try:
        with pytest.raises(RuntimeError, match="rolled back"):
            await db.write(1, work)
    finally:
        await db.close()


async def test_a_read_cannot_defer_a_write(casino):
    with pytest.raises(Unavailable):
        await casino.db.read(lambda tx: tx.defer(ADD_GUILD, 1))


async def test_a_servers_writes_run_in_order_each_after_the_last_has_returned(postgres_url):
    db, events = await connect(postgres_url), []

    async def write(number):
        async def work(tx):
            events.append(number)
            if number % 3 == 0:
                raise KeyError

        try:
            await db.write(1, work)
        finally:
            events.append(number)

    await asyncio.gather(*map(write, range(20)), return_exceptions=True)
    await db.close()

    assert events == sorted([*range(20)] * 2)


async def test_updates_of_one_row_keep_their_order_and_leave_other_rows_alone(casino):
    async def work(tx):
        for guild_id in (1, 2):
            await tx.defer(ADD_GUILD, guild_id)
        await tx.update("guilds", {"guild_id": 1}, {"season": 5, "removed_at": 7})
        await tx.update("guilds", {"guild_id": 1}, {"season": 6})
        await tx.update("guilds", {"guild_id": 2}, {"season": 3})
        await tx.defer("UPDATE guilds SET season = season * 10 WHERE guild_id = 2")
        await tx.update("guilds", {"guild_id": 2}, {"removed_at": 8})

    await casino.db.write(1, work)

    found = await casino.rows("SELECT season, removed_at FROM guilds ORDER BY guild_id")
    assert found == [(6, 7), (30, 8)]
