import asyncio
from contextlib import AsyncExitStack
from itertools import product

import asyncpg
import pytest

from bot.runtime.keyed_loop import RETRY_SECONDS
from bot.runtime.shards import Shards
from bot.store import postgres as postgres_module
from bot.store.base import InUse, Unavailable, Uncertain
from bot.store.postgres import Postgres
from tests.store.support import next_release
from tests.support.casino import ABROAD, ANN, BOSS, GUILD, HERE, OTHER_GUILD, Casino, refused
from tests.support.relay import Relay


@pytest.fixture(autouse=True)
def quick_heartbeat(monkeypatch):
    monkeypatch.setattr(postgres_module, "HEARTBEAT_SECONDS", 0.02)


@pytest.fixture
def relay(shared_postgres_url):
    with Relay(shared_postgres_url) as relay:
        yield relay


@pytest.fixture
def reused_url(relay):
    return relay.url


@pytest.fixture
async def start(shared_postgres_url):
    """Opens the database as another process would, not through the relay."""
    async with AsyncExitStack() as stack:

        async def start(count=1, *ids, url=shared_postgres_url, **options):
            db = await Postgres.open(url, shards=Shards(count, ids or (0,)), **options)
            stack.push_async_callback(db.close)
            return db

        yield start


async def until_owners_connected(observer, count: int) -> None:
    sql = """SELECT COUNT(*) FROM pg_locks JOIN pg_database ON database = pg_database.oid
        WHERE locktype = 'advisory' AND classid = 20555 AND datname = current_database()"""
    async with asyncio.timeout(30):
        while await observer.read(lambda tx: tx.value(sql)) != count:
            await asyncio.sleep(0.01)


def nothing(tx):
    return tx.value("SELECT 1")


def test_shards_overlap_exactly_when_some_server_falls_to_both():
    every = [Shards(count, (shard,)) for count in range(1, 7) for shard in range(count)]

    for one, other in product(every, repeat=2):
        shared = any(one.own(number << 22) and other.own(number << 22) for number in range(30))
        assert one.overlap(other) == shared


async def test_processes_with_different_shards_run_side_by_side(start):
    both = await asyncio.gather(start(2, 0), start(2, 1))

    assert [await db.write(GUILD, nothing) for db in both] == [1, 1]


async def test_overlapping_shards_are_refused(start):
    await start(4, 0, 1)

    with pytest.raises(InUse, match="shards 0,1 of 4"):
        await start(4, 1, 2)


async def test_a_new_shard_count_may_take_only_servers_that_nobody_holds(start):
    await start(2, 0)

    await start(4, 1, 3)
    with pytest.raises(InUse, match="shards 0 of 2"):
        await start(4, 2)


async def test_a_migration_waits_for_every_process_to_stop(start, postgres_url, tmp_path):
    await start(2, 0, url=postgres_url)

    with pytest.raises(InUse):
        await start(2, 1, url=postgres_url, migrations=next_release(tmp_path, "SELECT 1"))


async def test_a_process_that_was_replaced_while_cut_off_never_writes_again(casino, relay, start):
    shown = await casino.deal("T T T 7")
    told = asyncio.Event()
    casino.db.on_superseded = lambda error: told.set()
    relay.cut()
    await until_owners_connected(await start(read_only=True), 0)

    await start(3, 0)
    relay.mend()

    with pytest.raises(InUse, match="took over"):
        await casino.click(ANN, "stand", shown)
    await asyncio.wait_for(told.wait(), 30)


async def test_a_process_that_reconnects_keeps_its_servers(casino, relay, start):
    observer = await start(read_only=True)
    relay.cut()
    await until_owners_connected(observer, 0)

    relay.mend()
    await until_owners_connected(observer, 1)

    with pytest.raises(InUse):
        await start()


def fail_with(sqlstate: str) -> str:
    return f"DO $$ BEGIN RAISE 'on purpose' USING ERRCODE = '{sqlstate}'; END $$"


@pytest.mark.parametrize("sqlstate", ["XX000", "55P03", "25P03", "25P04", "40P01"])
async def test_a_poolers_error_a_timeout_or_a_deadlock_is_an_outage(start, sqlstate):
    db = await start()

    with pytest.raises(Unavailable, match="on purpose"):
        await db.write(GUILD, lambda tx: tx.all(fail_with(sqlstate)))
    with pytest.raises(Unavailable, match="on purpose"):
        await db.read(lambda tx: tx.all(fail_with(sqlstate)))
    assert await db.write(GUILD, nothing) == 1


@pytest.mark.parametrize("sqlstate", ["22012", "XX001"], ids=["division by zero", "corrupt data"])
async def test_any_other_error_is_not_passed_off_as_an_outage(start, sqlstate):
    db = await start()

    with pytest.raises(asyncpg.PostgresError, match="on purpose"):
        await db.read(lambda tx: tx.all(fail_with(sqlstate)))


@pytest.mark.parametrize("sqlstate", ["XX000", "22012"])
async def test_the_heartbeat_outlives_any_error(start, postgres_url, sqlstate):
    db = await start(url=postgres_url)
    other = await asyncpg.connect(postgres_url)
    holder = "SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND classid = 20555"
    holder += " AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"
    first_holder = await other.fetchval(holder)

    # The heartbeat reads `owners`, which now fails once. No rollback takes a sequence back.
    await other.execute(f"""
        CREATE SEQUENCE beats;
        CREATE FUNCTION fails_once() RETURNS boolean LANGUAGE plpgsql AS $$ BEGIN
            IF nextval('beats') = 1 THEN RAISE USING ERRCODE = '{sqlstate}'; END IF;
            RETURN true;
        END $$;
        ALTER TABLE owners RENAME TO real_owners;
        CREATE VIEW owners AS SELECT * FROM real_owners WHERE fails_once()""")
    async with asyncio.timeout(30):
        while await other.fetchval(holder) in (first_holder, None):
            assert not db._heartbeat.done()
            await asyncio.sleep(0.01)
    await other.close()

    with pytest.raises(InUse):
        await start(url=postgres_url)


async def test_a_move_is_refused_while_cut_off_and_works_afterwards(casino, relay):
    shown = await casino.deal("T T T 7")

    relay.cut()
    with pytest.raises(Unavailable):
        await casino.click(ANN, "stand", shown)
    relay.mend()

    await casino.click(ANN, "stand", shown)
    assert await casino.chips(ANN) == 1010


async def test_a_move_whose_commit_is_lost_can_be_made_again(casino, relay):
    shown = await casino.deal("T T T 7")

    relay.lose_next_commit()
    with pytest.raises(Uncertain):
        await casino.click(ANN, "stand", shown)

    await casino.click(ANN, "stand", shown)
    assert await casino.chips(ANN) == 1010


async def test_a_move_whose_reply_is_lost_is_shown_and_not_made_twice(casino, relay):
    shown = await casino.deal("T T T 7")

    relay.lose_next_commits_reply()
    with pytest.raises(Uncertain):
        await casino.click(ANN, "stand", shown)
    with refused("stale"):
        await casino.click(ANN, "stand", shown)
    await casino.settle()

    assert casino.shown[-1].round_log.round.is_over
    assert await casino.chips(ANN) == 1010


async def test_a_bet_whose_reply_is_lost_still_gets_its_timer(casino, relay):
    await casino.stack("T T T 7")

    relay.lose_next_commits_reply()
    with pytest.raises(Uncertain):
        await casino.bet(ANN, 10)
    await casino.clock.advance(300)

    assert await casino.chips(ANN) == 1010


@pytest.mark.parametrize("act", ["void", "season"])
async def test_a_round_called_off_with_no_reply_is_shown_as_called_off(casino, relay, act):
    await casino.deal("T T T 7")
    boss, admin, seasons = casino.caller(BOSS), casino.admin, casino.seasons

    relay.lose_next_commits_reply()
    with pytest.raises(Uncertain):
        await (
            admin.void(boss, HERE.channel_id)
            if act == "void"
            else seasons.end(boss, 1, keep_wallets=False)
        )
    await casino.settle()

    assert [table.display.voided for table in casino.shown] == [False, True]


@pytest.mark.parametrize("restarts", [False, True])
async def test_a_removal_that_was_interrupted_is_finished_later(casino, relay, restarts):
    await casino.deal("T T T 7")
    removed_at = casino.clock.now()

    relay.lose_next_commits_reply()
    await casino.housekeeping.removed_from(GUILD)
    assert await casino.chips(ANN) == 990
    if restarts:
        await casino.restart()
        await casino.housekeeping.reconcile(present=())
    else:
        await casino.clock.advance(RETRY_SECONDS)

    assert await casino.chips(ANN) == 1010
    assert await casino.rows("SELECT removed_at FROM guilds") == [(removed_at,)]


async def test_each_process_recovers_only_its_own_servers_tables(casino):
    await casino.deal("T T T 7")
    await casino.deal("T T T 7", place=ABROAD)

    await casino.restart(shards=Shards(2, ((OTHER_GUILD >> 22) % 2,)))

    assert [table.place for table in casino.shown] == [ABROAD]


async def test_play_goes_on_after_postgresql_crashes(postgres, postgres_url):
    async with Casino(postgres_url) as casino:
        shown = await casino.deal("T T T 7")

        await asyncio.to_thread(postgres.restart)

        await casino.click(ANN, "stand", shown)
        assert await casino.chips(ANN) == 1010
