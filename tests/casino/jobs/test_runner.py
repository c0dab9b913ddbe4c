import asyncio
from itertools import count

import pytest

from bot.casino.jobs.pause import Paused, reading_for
from bot.casino.jobs.runner import RETRY_SECONDS
from bot.clock import DAY
from bot.game.chips import CHIP
from bot.store.base import Uncertain
from tests.casino.jobs.support import MEMBERS, Failing, cut_off, everything_stored, fill
from tests.support.casino import ABROAD, ANN, BOB, BOSS, GUILD, OTHER_GUILD, problems_of, race

IMPORTED = {600_000_000_000_000_000 + n: 7 * CHIP for n in range(16)} | {ANN.id: CHIP}


def season(casino):
    return casino.seasons.end(casino.caller(BOSS), 1, keep_wallets=False)


def importing(casino):
    return casino.balances.set_all(casino.caller(BOSS), IMPORTED)


def deletion(casino):
    return casino.privacy.delete(casino.caller(ANN))


def erasure(casino):
    return casino.housekeeping.erase_if_due(GUILD)


def pruning(casino):
    return casino.housekeeping.prune(GUILD, before=int(casino.clock.now()))


async def as_members_see_it(casino) -> list:
    """Without ids and times, which differ from one try to the next."""
    return [
        sorted(await casino.rows(f"SELECT {what}"))
        for what in (
            "user_id, balance, held FROM wallets",
            "user_id, kind, wallet FROM ledger",
            "user_id, net FROM seats",
            "user_id, net FROM pruned_seats",
            "user_id, rounds FROM stats",
            "user_id, board, score FROM standings",
            "act FROM admin_acts",
            "kind FROM announcements",
            "season FROM guilds",
            "kind FROM jobs",
            "user_id FROM pending_balances",
        )
    ]


async def put_back(casino, stored: dict[str, list]) -> None:
    async def work(tx):
        for table, rows in stored.items():
            await tx.run(f"DELETE FROM {table}")
            await tx.insert_many(table, rows)

    await casino.db.write(GUILD, work)


@pytest.mark.parametrize("job", [season, importing, deletion, erasure, pruning])
async def test_a_job_killed_after_any_batch_is_finished_or_undone_at_the_next_start(casino, job):
    await fill(casino)
    await casino.clock.advance(DAY)
    await casino.execute("UPDATE guilds SET removed_at = 0")
    stored, nothing = await everything_stored(casino), await as_members_see_it(casino)
    casino.jobs.rows_per_batch = 1000
    await job(casino)
    everything = await as_members_see_it(casino)
    assert everything != nothing

    outcomes = []
    for batches in count(1):
        await put_back(casino, stored)
        casino.jobs.rows_per_batch = 2
        if not await cut_off(casino, lambda: job(casino), batches):
            break
        assert await problems_of(casino.db) == []
        await casino.restart()
        outcomes.append(await as_members_see_it(casino))

    # An import is undone until its whole file is stored, which here takes a second batch.
    undone = [nothing] if job is importing else []
    assert outcomes == undone + [everything] * (len(outcomes) - len(undone))
    assert len(outcomes) >= 3
    assert await as_members_see_it(casino) == everything


@pytest.mark.parametrize("batches", [0, 1, 3], ids=["first", "middle", "last"])
async def test_a_batch_whose_reply_is_lost_is_not_done_twice(casino, batches):
    await fill(casino)

    assert await cut_off(casino, lambda: season(casino), batches, loses_reply=True)
    await casino.clock.advance(RETRY_SECONDS)

    assert await casino.seasons.current(GUILD) == 2
    assert [await casino.chips(member) for member in MEMBERS] == [1000] * len(MEMBERS)
    assert await casino.rows("SELECT kind FROM announcements") == [("season",)]
    await casino.bet(ANN, 1)


async def test_an_admin_is_not_told_that_nothing_changed_when_the_job_will_go_on(casino):
    await fill(casino)
    casino.commits.db = Failing(casino.db, writes=1)

    with pytest.raises(Uncertain):
        await season(casino)


@pytest.mark.parametrize("restarts", [False, True])
async def test_only_the_server_concerned_waits_and_it_sees_nothing_half_done(casino, restarts):
    await fill(casino)
    await cut_off(casino, lambda: season(casino), after_batches=1)
    if restarts:
        await casino.stop()
        await casino.start()
        await casino.jobs.start()

    with pytest.raises(Paused, match="season"):
        await casino.bet(ANN, 1)
    with pytest.raises(Paused):
        await deletion(casino)
    with reading_for(GUILD), pytest.raises(Paused):
        await casino.chips(ANN)
    with reading_for(OTHER_GUILD):
        await casino.bet(ANN, 1, ABROAD)
        assert await casino.chips(BOB, ABROAD) == 1000

    await casino.clock.advance(RETRY_SECONDS)
    await casino.bet(ANN, 1)


async def test_a_task_that_an_interaction_started_may_read_for_any_server(casino):
    await fill(casino)
    await cut_off(casino, lambda: season(casino), after_batches=1)

    with reading_for(GUILD):
        assert await asyncio.create_task(casino.chips(BOB, ABROAD)) == 1000


async def test_a_write_queued_behind_the_first_batch_is_turned_away(casino):
    await fill(casino)

    outcomes = await asyncio.gather(deletion(casino), casino.bet(ANN, 1), return_exceptions=True)

    assert [type(outcome) for outcome in outcomes] == [type(None), Paused]


async def test_a_job_that_fits_in_one_batch_turns_nobody_away(casino):
    await casino.set_chips(ANN, 5)

    assert await race(deletion(casino), casino.bet(BOB, 1)) == ["accepted", "accepted"]


async def test_another_server_plays_between_the_batches(casino):
    await fill(casino)
    job = asyncio.create_task(importing(casino))
    await asyncio.sleep(0)

    await casino.bet(ANN, 1, ABROAD)

    assert not job.done()
    assert await job == len(IMPORTED)


async def test_no_turn_runs_out_because_of_a_wait_that_ended_just_before_its_deadline(casino):
    await fill(casino)
    await casino.configure(turn_seconds=10, solo_seconds=10)
    await casino.deal("T T T 7")
    await casino.clock.advance(10 - RETRY_SECONDS - 0.1)
    await cut_off(casino, lambda: importing(casino), after_batches=2)

    await casino.clock.advance(RETRY_SECONDS + 9)

    assert (await casino.play(ANN, "stand")).round_log.timed_out == ()
