from bot.community.leaderboard import COUNTED_RANKS, LIST_SECONDS, Board
from bot.game.chips import CHIP
from tests.support.casino import ANN, BOB, BOSS, HERE, NEXT_DOOR, refused


async def fill(casino, scores) -> None:
    """Members are numbered from 1."""
    balances = dict(enumerate(scores, 1))
    await casino.balances.set_all(casino.caller(BOSS), balances)


def look(casino, user_id=1, page=0, board=Board.CHIPS, season=None):
    return casino.leaderboard.page(HERE, user_id, board, season, page)


async def test_equal_scores_share_a_rank_even_across_pages(casino):
    await fill(casino, [9, 8, 8, 7, 6, 5, 4, 3, 2, 2, 2, 1])

    first, second = await look(casino), await look(casino, page=1)

    assert [row.rank for row in first.rows] == [1, 2, 2, 4, 5, 6, 7, 8, 9, 9]
    assert [row.rank for row in second.rows] == [9, 12]
    assert (first.has_more, second.has_more) == (True, False)


async def test_a_member_sees_their_own_rank_however_far_down(casino):
    await fill(casino, range(700, 0, -1))

    for rank in (1, 11, 12, COUNTED_RANKS, COUNTED_RANKS + 1, COUNTED_RANKS + 2, 700):
        assert (await look(casino, user_id=rank)).own.rank == rank
    assert (await look(casino, user_id=701)).own is None


async def test_a_far_rank_is_at_most_a_minute_old(casino):
    await fill(casino, range(700, 0, -1))
    await look(casino, user_id=700)

    await fill(casino, [0, 0, 0])
    await casino.clock.advance(LIST_SECONDS)

    assert (await look(casino, user_id=700)).own.rank == 697


async def test_chips_on_the_table_count(casino):
    await casino.deal("T T T 7", bet=900)

    assert (await look(casino, ANN.id)).own.score == 1000 * CHIP


async def test_net_winnings_and_biggest_win_are_ranked_apart(casino):
    await casino.deal("A 9 T", bet=100)
    await casino.deal("T T 7 T", bet=200)
    await casino.play(ANN, "stand")
    await casino.deal("A 9 T", BOB, place=NEXT_DOOR)

    net, best = await look(casino, board=Board.NET), await look(casino, board=Board.BEST_WIN)

    assert [(row.name, row.score / CHIP) for row in net.rows] == [("Bob", 15), ("Ann", -50)]
    assert [(row.name, row.score / CHIP) for row in best.rows] == [("Ann", 150), ("Bob", 15)]


async def test_a_deleted_member_is_on_no_board(casino):
    await casino.give(ANN, BOB, 1)
    await casino.seasons.end(casino.caller(BOSS), 1)

    await casino.privacy.delete(casino.caller(ANN))

    for season in (1, 2):
        assert [row.name for row in (await look(casino, season=season)).rows] == ["Bob"]


async def test_a_season_to_come_has_no_board(casino):
    with refused("no_such_season", current=1):
        await look(casino, season=2)
