"""Restarts, cancellations, bars, breaks and deletions."""

import pytest

from bot.casino.tables.table import AWAY_SECONDS
from bot.clock import DAY
from bot.features.tournaments.tournament import Cause, Status
from bot.game.chips import CHIP
from tests.casino.jobs.support import Failing, cut_off
from tests.features.tournaments.support import ANN_WINS, WIN_PUSH_LOSE, crowd
from tests.support.casino import ANN, BOB, BOSS, CAT, GUILD, HERE, refused


async def end_season(casino):
    await casino.seasons.end(casino.caller(BOSS), 1, keep_wallets=False)


CANCELLATIONS = {
    Cause.MODERATOR: lambda casino: casino.tournaments.cancel(casino.caller(BOSS), 1),
    Cause.CHANNEL_GONE: lambda casino: casino.housekeeping.channel_deleted(*HERE[:2]),
    Cause.SEASON: end_season,
}
DEPARTURES = {
    "bar": lambda casino: casino.admin.bar(casino.caller(BOSS), ANN, ""),
    "break": lambda casino: casino.privacy.take_break(casino.caller(ANN), days=1),
    "deletion": lambda casino: casino.privacy.delete(casino.caller(ANN)),
}


async def test_a_restart_goes_on_with_the_sealed_bets_the_hands_and_fresh_clocks(casino, night):
    await night.begin(rounds=1)
    await night.bet({ANN: 70})

    await night.restart(down_for=300)
    await night.deal(ANN_WINS, {BOB: 20})
    await night.restart(down_for=DAY)
    await night.wait(25)
    assert (await night.table()).open_round.to_move == (0, 1)
    await night.stand(ANN, BOB)

    assert await night.stacks() == {"Ann": 1070, "Bob": 980}
    assert await casino.chips(ANN) == 1100


async def test_a_round_that_ended_just_before_a_kill_is_counted_at_the_next_start(casino, night):
    await night.begin(rounds=1)
    await night.deal(ANN_WINS, {ANN: 10, BOB: 10})
    await casino.tournaments.close()
    await night.stand(ANN, BOB)
    assert await casino.chips(ANN) == 900

    await night.restart()

    assert await casino.chips(ANN) == 1100


@pytest.mark.parametrize("has_started", [False, True])
@pytest.mark.parametrize("cause", CANCELLATIONS)
async def test_a_cancellation_returns_every_fee_and_leaves_no_table(
    casino, night, cause, has_started
):
    await night.open(ANN, BOB, added=500)
    if has_started:
        await night.start()
        await night.deal(ANN_WINS, {ANN: 10, BOB: 10})

    await CANCELLATIONS[cause](casino)

    assert (await night.state()).cancelled_for is cause
    assert [await casino.chips(member) for member in (ANN, BOB)] == [1000, 1000]
    assert await night.tables() == []
    assert len(await casino.rows("SELECT * FROM shoes")) == has_started
    with refused("tournament_over"):
        await night.cancel()


@pytest.mark.parametrize("how", DEPARTURES)
async def test_a_leader_who_departs_forfeits_and_the_others_play_for_the_whole_pool(
    casino, night, how
):
    await night.begin(ANN, BOB, CAT)
    await night.deal(WIN_PUSH_LOSE, {ANN: 500, BOB: 10, CAT: 10})

    await DEPARTURES[how](casino)
    await night.stand(BOB, CAT)
    await night.wait(5)
    await night.play(ANN_WINS, {BOB: 10, CAT: 10})

    assert (await night.state()).status is Status.FINISHED
    assert await casino.chips(BOB) == 1200


@pytest.mark.parametrize("how", DEPARTURES)
async def test_one_who_departs_from_the_lobby_is_not_in_the_pool(casino, night, how):
    await night.open(ANN, BOB, CAT)

    await DEPARTURES[how](casino)
    await night.start()

    assert (await night.state()).pool == 200 * CHIP
    assert await casino.chips(ANN) == (0 if how == "deletion" else 1000)


async def test_if_everyone_forfeits_the_fees_go_back(casino, night):
    await night.begin()
    await casino.privacy.delete(casino.caller(ANN))
    await casino.admin.bar(casino.caller(BOSS), BOB, "")

    await night.wait(15)

    assert (await night.state()).cancelled_for is Cause.ALL_FORFEITED
    assert (await casino.admin.economy(GUILD)).in_wallets == 1000 * CHIP
    assert await casino.rows("SELECT balance FROM wallets WHERE user_id < 0") == [(0,)]


@pytest.mark.parametrize("rounds", [1, 2], ids=["finished", "under way"])
async def test_a_download_has_the_result_and_a_deletion_leaves_no_trace(casino, night, rounds):
    await night.begin(ANN, BOB, CAT, rounds=rounds)
    await night.play(WIN_PUSH_LOSE, {ANN: 50, BOB: 10, CAT: 10})
    [entry] = (await casino.download(ANN))["tournaments"]
    assert (entry["stack"], entry["prize"]) == (1050, 300 if rounds == 1 else 0)

    await casino.privacy.delete(casino.caller(ANN))

    for table in ("entrants", "tables", "table_members", "announcements", "ledger"):
        stored = repr(await casino.rows(f"SELECT * FROM {table}"))
        assert str(ANN.id) not in stored, table
        assert "Ann" not in stored, table


async def test_nobodys_time_runs_out_while_the_server_waits_for_long_work(casino, night):
    await night.begin()
    await night.deal(ANN_WINS, {ANN: 10, BOB: 10})
    casino.gate.pause(GUILD, "a job", "import")

    await night.wait(120)
    casino.gate.resume(GUILD, "a job")
    casino.tables.pause_ended(GUILD)
    await night.wait(25)

    assert (await night.table()).open_round.to_move == (0, 1)


@pytest.mark.parametrize("loses_reply", [False, True])
async def test_a_deal_that_fails_or_lands_unheard_is_made_once_and_shown(
    casino, night, loses_reply
):
    await night.begin()
    await night.deal(ANN_WINS, {ANN: 10})
    casino.commits.db = Failing(casino.db, 1, loses_reply=loses_reply)
    await night.bet({BOB: 20})
    casino.commits.db = casino.db

    await night.wait(5)

    shown = casino.shown[-1]
    assert (shown.number, [player.bet for player in shown.players]) == (1, [10 * CHIP, 20 * CHIP])


@pytest.mark.parametrize("loses_reply", [False, True])
async def test_an_end_that_fails_or_lands_unheard_is_shown(casino, night, loses_reply):
    await night.begin(rounds=1)
    await night.deal(ANN_WINS, {ANN: 10, BOB: 20})
    await night.stand(ANN)
    casino.lobbies.clear()
    casino.commits.db = Failing(casino.db, 1, loses_reply=loses_reply)
    await night.stand(BOB)
    casino.commits.db = casino.db

    await night.wait(5)

    assert [lobby.status for lobby in casino.lobbies] == [Status.FINISHED]
    assert casino.shown[-1].tournament.is_over
    await night.wait(60)
    assert await night.tables() == []


async def test_a_seasons_end_that_lands_unheard_closes_a_table_that_was_waiting(casino, night):
    entrants = crowd(8)
    await night.begin(*entrants)
    await night.bet(dict.fromkeys(entrants, 10))
    await night.stand(*entrants[::2])
    await night.restart()  # which leaves the finished table with no alarm
    assert [table.is_live for table in await night.tables()] == [False, True]

    assert await cut_off(casino, lambda: end_season(casino), after_batches=0, loses_reply=True)
    await night.wait(60)

    assert await casino.rows("SELECT slot FROM tables WHERE slot < 0") == []


async def test_the_last_to_move_deletes_their_data_and_is_stood_in_five_seconds(casino, night):
    await night.begin(ANN, BOB, CAT)
    await night.deal(WIN_PUSH_LOSE, {ANN: 10, BOB: 10, CAT: 10})
    await night.stand(BOB, CAT)

    await casino.privacy.delete(casino.caller(ANN))
    assert [player.name for player in casino.shown[-1].players] == ["", "Bob", "Cat"]
    await night.wait(AWAY_SECONDS)

    assert casino.shown[-1].tournament.round == 2
