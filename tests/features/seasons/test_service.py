from bot.casino.announcements import next_announcement
from bot.casino.history.rounds import find_stats
from bot.clock import DAY, HOUR
from bot.features.leaderboard.boards import Board
from bot.features.schedule.entry import Recurrence
from bot.features.seasons.ending import SeasonPlan
from bot.game.chips import CHIP
from bot.runtime.keyed_loop import RETRY_SECONDS
from bot.runtime.shards import Shards
from tests.casino.jobs.support import cut_off, fill
from tests.features.tournaments.support import ANN_WINS, Night
from tests.support.casino import ANN, BOB, BOSS, CAT, GUILD, HERE, NEXT_DOOR, refused
from tests.support.points import count_as_regulars, end_season_by


async def win(casino, member=ANN, bet=10):
    await casino.clock.advance(HOUR)
    await casino.deal("T T T 7", member, bet=bet)
    await casino.play(member, "stand")


async def plan(casino, days, *, keep_wallets=False, place=HERE) -> int:
    at = int(casino.clock.now() + days * DAY)
    admin = casino.caller(BOSS, place)
    await casino.seasons.plan(admin, 1, Recurrence(at), SeasonPlan(keep_wallets))
    return at


def announcement(casino):
    return casino.db.read(lambda tx: next_announcement(tx, GUILD))


async def test_the_boards_can_be_reset_while_wallets_and_open_hands_are_kept(casino):
    await win(casino)
    await casino.deal("T T T 7", BOB, place=NEXT_DOOR)

    await casino.seasons.end(casino.caller(BOSS), 1, keep_wallets=True)

    assert await casino.chips(ANN) == 1010
    assert await casino.db.read(lambda tx: find_stats(tx, GUILD, ANN.id)) is None
    last = await casino.leaderboard.page(HERE, ANN.id, Board.NET, 1, 0)
    assert [(row.user_id, row.score) for row in last.rows] == [(ANN.id, 10 * CHIP)]
    await casino.play(BOB, "stand", NEXT_DOOR)
    new = await casino.leaderboard.page(HERE, ANN.id, Board.NET, None, 0)
    assert (new.season, [row.user_id for row in new.rows]) == (2, [BOB.id])


async def test_a_season_ends_on_its_date_across_a_restart(casino):
    await win(casino)
    await plan(casino, days=2, place=NEXT_DOOR)
    await casino.restart(down_for=2 * DAY - 2 * HOUR)

    await casino.clock.advance(2 * HOUR - 1)
    assert await casino.seasons.current(GUILD) == 1
    await casino.clock.advance(1)

    assert (await casino.seasons.current(GUILD), await casino.chips(ANN)) == (2, 1000)
    assert (await announcement(casino)).channel_id == NEXT_DOOR.channel_id
    assert await casino.seasons.planned(GUILD) is None


async def test_a_date_that_passed_while_the_bot_was_down_is_kept_by_the_servers_own_shard(casino):
    await win(casino)
    await plan(casino, days=1, keep_wallets=True)

    await casino.restart(down_for=3 * DAY, shards=Shards(2, (1 - (GUILD >> 22) % 2,)))
    assert await casino.seasons.current(GUILD) == 1
    await casino.restart()

    assert (await casino.seasons.current(GUILD), await casino.chips(ANN)) == (2, 1010)


async def test_a_date_can_be_moved_either_way(casino):
    for days in (0.1, 5, 0.2):
        await plan(casino, days)
        await casino.clock.advance(0)

    await casino.clock.advance(0.19 * DAY)
    assert await casino.seasons.current(GUILD) == 1
    await casino.clock.advance(0.01 * DAY)
    assert await casino.seasons.current(GUILD) == 2


async def test_only_the_date_that_was_shown_is_cancelled(casino):
    old, new = await plan(casino, days=0.1), await plan(casino, days=0.2)

    with refused("schedule_changed"):
        await casino.seasons.cancel_plan(casino.caller(BOSS), old)
    await casino.seasons.cancel_plan(casino.caller(BOSS), new)
    await casino.clock.advance(DAY)

    assert await casino.seasons.current(GUILD) == 1


async def test_ending_a_season_early_drops_its_date(casino):
    await plan(casino, days=0.1)

    await casino.seasons.end(casino.caller(BOSS), 1, keep_wallets=False)
    await casino.clock.advance(DAY)

    assert await casino.seasons.current(GUILD) == 2
    with refused("already_done"):
        await plan(casino, days=1)


async def test_a_date_that_falls_during_other_long_work_is_kept_afterwards(casino):
    await fill(casino)
    await plan(casino, days=1 / DAY)
    await cut_off(casino, lambda: casino.privacy.delete(casino.caller(ANN)), after_batches=1)

    await casino.clock.advance(1 + RETRY_SECONDS)

    assert await casino.seasons.current(GUILD) == 2


async def test_all_who_share_first_place_are_announced_and_win_the_role(casino):
    await casino.execute(
        "INSERT INTO role_offers VALUES (?, 5, 'season', 0, 0, 0)",
        GUILD,
    )
    for member, bet in ((ANN, 20), (BOB, 10), (CAT, 20)):
        await win(casino, member, bet)

    await end_season_by(casino, Board.CHIPS)

    posted = await announcement(casino)
    assert posted.members[:3] == [CAT, ANN, BOB]
    assert posted.facts["boards"]["chips"] == [[1, 102000], [1, 102000], [3, 101000]]
    winners = await casino.rows("SELECT user_id FROM role_grants ORDER BY 1")
    assert winners == [(ANN.id,), (CAT.id,)]


async def holders(casino):
    await casino.settle()
    return await casino.rows("SELECT user_id FROM role_grants WHERE ends_at IS NULL")


async def test_a_season_can_be_won_by_net_winnings_and_one_with_no_winner_moves_no_role(casino):
    await casino.execute("INSERT INTO role_offers VALUES (?, 5, 'season', 0, 0, 0)", GUILD)
    await casino.set_chips(BOB, 10**6)
    for member, bet in ((ANN, 20), (BOB, 10)):
        await win(casino, member, bet)

    await count_as_regulars(casino)
    await casino.seasons.end(casino.caller(BOSS), 1, keep_wallets=True, prize=Board.NET)
    assert await holders(casino) == [(ANN.id,)]

    await casino.seasons.end(casino.caller(BOSS), 2, keep_wallets=True)
    await casino.deal("T T 7 T", BOB)
    await casino.play(BOB, "stand")
    await end_season_by(casino, Board.NET)
    assert await holders(casino) == [(ANN.id,)]


async def test_a_tournament_plays_on_through_a_season_that_keeps_wallets(casino):
    night = Night(casino)
    await night.begin(rounds=1)

    await casino.seasons.end(casino.caller(BOSS), 1, keep_wallets=True)
    await night.play(ANN_WINS, {ANN: 10, BOB: 10})

    assert [await casino.chips(member) for member in (ANN, BOB)] == [1100, 900]


async def test_every_open_stake_is_returned_however_many_batches_the_tables_take(casino):
    await casino.deal("T T T 7", ANN)
    await casino.solo(BOB, "T T T 7")
    await casino.tables.open(casino.caller(CAT, NEXT_DOOR))
    await casino.bet(CAT, 10, NEXT_DOOR)
    casino.jobs.rows_per_batch = 1
    casino.shown.clear()

    await casino.seasons.end(casino.caller(BOSS), 1, keep_wallets=False)

    assert await casino.rows("SELECT DISTINCT balance, held FROM wallets") == [(1000 * CHIP, 0)]
    assert [table.display.voided for table in casino.shown] == [True] * 3
