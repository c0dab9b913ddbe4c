import pytest

from bot.casino.history.all_time import AllTime, find_record
from bot.casino.history.pruning import prune_rounds
from bot.clock import DAY
from bot.features.leaderboard.boards import Board
from bot.game.chips import CHIP
from bot.store.migrations import STEPS, run_step
from tests.casino.history.test_rounds import BLACKJACK, LOSS, PUSH, WIN, play
from tests.features.tournaments.support import ANN_WINS, BOTH_WIN, Night
from tests.support.casino import ANN, BOB, CAT, GUILD, problems_of
from tests.support.points import end_season_by


def record_of(casino, member=ANN):
    return casino.db.read(lambda tx: find_record(tx, GUILD, member.id))


async def end_season(casino):
    await end_season_by(casino, Board.CHIPS)


async def prune(casino):
    before = int(casino.clock.now()) + DAY
    await casino.db.write(GUILD, lambda tx: prune_rounds(tx, GUILD, before, 100))


async def fill_as_an_upgrade_does(casino):
    async def work(tx):
        await tx.run("DROP TABLE records")
        await run_step(tx, next(step for step in STEPS if step.name == "0003_records.sql"))

    await casino.db.write(GUILD, work)


async def test_a_record_and_its_streak_outlast_seasons_and_pruning(casino):
    await play(casino, LOSS, BLACKJACK, WIN)
    await end_season(casino)
    await prune(casino)
    await play(casino, PUSH, WIN, LOSS, WIN)

    assert await record_of(casino) == AllTime(7, 25 * CHIP, 15 * CHIP, 1, 3, 0, seasons_won=1)


async def test_everyone_in_first_place_wins_a_tournament_whose_rounds_are_not_counted(casino):
    for cards in (ANN_WINS, BOTH_WIN):
        night = Night(casino)
        await night.begin(rounds=1)
        await night.play(cards, {ANN: 10, BOB: 10})
        await night.wait(60)

    assert await record_of(casino) == AllTime(0, 0, 0, 0, 0, 2, 0)
    assert await record_of(casino, BOB) == AllTime(0, 0, 0, 0, 0, 1, 0)


async def test_a_record_is_in_the_download_and_a_deletion_erases_it(casino):
    await play(casino, BLACKJACK)
    await end_season(casino)
    kept = (await casino.download(ANN))["all_time"]
    assert (kept["rounds"], kept["net"], kept["best_win"], kept["seasons_won"]) == (1, 15, 15, 1)

    await casino.privacy.delete(casino.caller(ANN))

    assert await casino.rows("SELECT * FROM records") == []


@pytest.mark.parametrize("column", ["rounds", "net", "best_win"])
async def test_the_audit_finds_a_record_that_the_rounds_do_not_bear_out(casino, column):
    await play(casino, WIN)

    await casino.execute(f"UPDATE records SET {column} = {column} + 1")

    assert await problems_of(casino.db) == [
        f"Server {GUILD}: the all-time record of member {ANN.id} does not match their rounds."
    ]
    await casino.execute(f"UPDATE records SET {column} = {column} - 1")


async def test_an_upgrade_works_out_the_records_that_would_have_been_kept(casino):
    await play(casino, WIN, LOSS, BLACKJACK, PUSH, WIN)
    await casino.deal(BLACKJACK, CAT, bet=500)
    await end_season(casino)
    await play(casino, WIN)
    await end_season(casino)
    await play(casino, WIN, LOSS, LOSS, WIN, PUSH, WIN)
    await casino.deal(LOSS, BOB)
    await casino.play(BOB, "stand")
    await casino.privacy.delete(casino.caller(CAT))
    night = Night(casino)
    await night.begin(rounds=1)
    await night.play(ANN_WINS, {ANN: 10, BOB: 10})
    kept = await casino.rows("SELECT * FROM records ORDER BY user_id")

    await fill_as_an_upgrade_does(casino)

    assert await casino.rows("SELECT * FROM records ORDER BY user_id") == kept
    assert await record_of(casino) == AllTime(12, 45 * CHIP, 15 * CHIP, 2, 4, 1, 1)


async def test_an_upgrade_keeps_what_is_known_of_pruned_rounds(casino):
    await play(casino, BLACKJACK, LOSS)
    await end_season(casino)
    await play(casino, WIN, WIN)
    await prune(casino)

    await fill_as_an_upgrade_does(casino)

    assert await record_of(casino) == AllTime(2, 25 * CHIP, 15 * CHIP, 2, 2, 0, 1)
