from bot.clock import DAY, HOUR
from bot.features.leaderboard.boards import Board
from bot.features.leaderboard.member_names import LOOKUPS_A_MINUTE
from bot.features.leaderboard.service import COUNTED_RANKS, LIST_SECONDS
from bot.game.chips import CHIP
from bot.runtime.caller import Member
from tests.support.casino import ANN, BOB, BOSS, CAT, GUILD, HERE, NEXT_DOOR, refused
from tests.support.points import count_as_regulars, play_ten


async def fill(casino, scores) -> None:
    """Members are numbered from 1."""
    balances = dict(enumerate(scores, 1))
    await casino.balances.set_all(casino.caller(BOSS), balances)


def look(casino, user_id=1, page=0, board=Board.CHIPS, season=None):
    return casino.leaderboard.page(HERE, user_id, board, season, page)


async def ranked(casino, board=Board.CHIPS, season=None):
    rows = (await look(casino, board=board, season=season)).rows
    return [(row.rank, row.name, row.score / CHIP) for row in rows]


async def win(casino, member, bet):
    """With a blackjack, at a table of their own."""
    await casino.deal("A 9 T", member, bet=bet, place=HERE._replace(channel_id=member.id))


def end_season(casino, season=1):
    return casino.seasons.end(casino.caller(BOSS), season, keep_wallets=False)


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


async def test_a_winner_who_deletes_their_data_leaves_an_anonymous_place(casino):
    await win(casino, ANN, 100)
    await win(casino, BOB, 10)
    await end_season(casino)
    await win(casino, ANN, 100)

    await casino.privacy.delete(casino.caller(ANN))

    assert await ranked(casino, season=1) == [(1, "", 1150), (2, "Bob", 1015)]
    assert await ranked(casino) == []


async def test_after_a_new_season_only_those_who_play_or_are_imported_are_ranked(casino):
    await casino.give(ANN, BOB, 1)
    await end_season(casino)
    await casino.cashier.daily(casino.caller(BOB))
    assert await ranked(casino) == []

    await casino.deal("T T 7 T")
    await casino.play(ANN, "stand")
    await fill(casino, [5 * CHIP])

    assert await ranked(casino) == [(1, "Ann", 990), (2, "", 5)]
    assert await ranked(casino, Board.NET) == [(1, "Ann", -10)]
    assert await ranked(casino, Board.BEST_WIN) == []


async def test_the_week_starts_afresh_on_monday(casino):
    await win(casino, ANN, 100)
    await win(casino, BOB, 10)
    await casino.clock.advance(3 * DAY + 12 * HOUR - 1)  # from noon on a Thursday
    await win(casino, BOB, 10)
    assert await ranked(casino, Board.WEEK) == [(1, "Ann", 150), (2, "Bob", 30)]
    assert (await look(casino, board=Board.WEEK)).ends_at == casino.clock.now() + 1

    await casino.clock.advance(1)
    assert await ranked(casino, Board.WEEK) == []
    await win(casino, BOB, 2)

    assert await ranked(casino, Board.WEEK) == [(1, "Bob", 3)]
    assert await ranked(casino, Board.NET) == [(1, "Ann", 150), (2, "Bob", 33)]


async def test_the_barred_and_the_departed_are_off_every_board_with_their_chips_kept(casino):
    for member, bet in (ANN, 100), (BOB, 20), (CAT, 10):
        await win(casino, member, bet)
        await play_ten(casino, member, wins=5)
    await casino.admin.bar(casino.caller(BOSS), ANN, "")
    casino.on_discord[BOB.id] = None

    for board in Board:
        assert [row[:2] for row in await ranked(casino, board)] == [(1, "Cat")]

    del casino.on_discord[BOB.id]
    await casino.member_names.saw(GUILD, BOB)
    await casino.admin.unbar(casino.caller(BOSS), ANN.id)
    assert await ranked(casino) == [(1, "Ann", 1150), (2, "Bob", 1030), (3, "Cat", 1015)]


async def test_a_lasting_bar_or_leaving_costs_a_season_and_a_timed_bar_does_not(casino):
    await fill(casino, range(3000 * CHIP, 2975 * CHIP, -CHIP))
    casino.on_discord |= dict.fromkeys(range(1, 26))
    for member, bet in (ANN, 100), (BOB, 20):
        await win(casino, member, bet)
    await casino.admin.bar(casino.caller(BOSS), ANN, "")
    await casino.admin.bar(casino.caller(BOSS), BOB, "", HOUR)

    await count_as_regulars(casino)
    await casino.leaderboard.check_leaders(GUILD)
    await end_season(casino)

    assert await ranked(casino, season=1) == [(1, "Bob", 1030)]


async def test_leaders_are_all_who_share_the_first_places(casino):
    await fill(casino, [9, 9, 8, 7])
    assert await casino.leaderboard.leaders(GUILD, Board.CHIPS) == []
    await count_as_regulars(casino)

    leaders = await casino.leaderboard.leaders(GUILD, Board.CHIPS, count=1)

    assert sorted(leader.user_id for leader in leaders) == [1, 2]


async def test_paging_through_a_board_asks_discord_only_so_much(casino):
    await fill(casino, range(200, 0, -1))
    casino.on_discord |= dict.fromkeys(range(1, 201), "Someone")

    for page in (0, 0, *range(20)):
        await look(casino, page=page)

    assert casino.looked_up == list(range(1, LOOKUPS_A_MINUTE + 1))


async def test_the_board_settles_by_itself_after_an_import_of_members_who_have_left(casino):
    await casino.set_chips(ANN, 5)
    casino.on_discord |= dict.fromkeys(range(1, 101)) | {101: "Here", 102: "Also here"}
    await fill(casino, range(900 * CHIP, 798 * CHIP, -CHIP))

    await casino.clock.advance(40)

    assert casino.looked_up == list(range(1, 103))
    assert casino.clock.timers_set == 0
    assert await ranked(casino) == [(1, "Here", 800), (2, "Also here", 799), (3, "Ann", 5)]


async def test_a_look_at_a_rank_takes_up_the_settling_after_a_restart(casino):
    casino.on_discord |= dict.fromkeys(range(1, 31))
    await fill(casino, [9] * 30)
    await casino.restart()

    assert await casino.leaderboard.rank_by_chips(GUILD, 1, 5) == 31
    await casino.clock.advance(11)

    assert await casino.leaderboard.rank_by_chips(GUILD, 1, 5) == 1


async def test_a_name_is_stored_when_it_changes_and_never_opens_a_wallet(casino):
    await casino.set_chips(ANN, 5)

    await casino.member_names.saw(GUILD, ANN)
    await casino.member_names.saw(GUILD, Member(ANN.id, "Annie"))
    await casino.member_names.saw(GUILD, BOB)

    assert await casino.rows("SELECT name FROM wallets") == [("Annie",)]


async def test_a_season_to_come_has_no_board(casino):
    with refused("no_such_season", current=1):
        await look(casino, season=2)
