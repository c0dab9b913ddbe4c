import pytest

from bot.casino.tables.points import Play
from bot.clock import DAY, HOUR
from bot.features.leaderboard.boards import Board
from bot.features.points.service import SOLVER_RETRY_SECONDS
from bot.features.roles.offers import Purpose, RoleOffer, add_offer
from bot.game.hand import Action
from tests.support.casino import ANN, BOB, BOSS, CAT, GUILD, HERE, Casino, problems_of, refused
from tests.support.points import (
    EXACT_BEST,
    LOSS,
    MISTAKE,
    WIN,
    own_channel,
    play_hand,
    play_ten,
    points_board,
)

ROLE = 600_000_000_000_000_001
on_sqlite = pytest.mark.parametrize("reused_url", ["sqlite"], indirect=True)
"""For tests of many hands, whose SQL the others already run on both databases."""


async def plays(casino, member=ANN) -> list[Play]:
    return [hand.play for hand in (await casino.points.today(GUILD, member.id)).ten.hands]


async def test_only_the_first_ten_hands_score_and_only_a_finished_ten_is_ranked(casino):
    for hand in [WIN, LOSS, MISTAKE] * 3:
        ninth = (await play_hand(casino, hand)).players[0].ten
    assert (ninth.points, ninth.ranks, await points_board(casino)) == (9, None, [])

    tenth = (await play_hand(casino, WIN, bet=500)).players[0].ten
    eleventh = (await play_hand(casino, WIN)).players[0].ten

    assert [hand.points for hand in tenth.hands] == [2, 1, 0] * 3 + [2]
    assert (tenth.ranks, eleventh) == ((1, 1), None)
    for board in (Board.TODAY, Board.WEEK_POINTS, Board.POINTS):
        assert await points_board(casino, board) == [(1, "Ann", 11)]


async def test_a_mistake_is_named_at_once_and_the_solver_leaves_its_result_alone(casino):
    wrong = (await play_hand(casino, MISTAKE)).players[0].ten.wrong_move

    assert wrong.right is Action.HIT
    assert await casino.shown_within(5) == []
    assert await plays(casino) == [Play.MISTAKE]


async def test_the_best_move_for_the_exact_cards_gets_its_point_even_after_a_restart(casino):
    for hand in [LOSS] * 9 + [EXACT_BEST]:
        await play_hand(casino, hand)
    assert await points_board(casino) == [(1, "Ann", 9)]

    await casino.restart()

    shown = (await casino.tables.find(own_channel(ANN))).players[0].ten
    assert (shown.points, shown.wrong_move) == (10, None)
    assert await points_board(casino) == [(1, "Ann", 10)]


async def test_hands_wait_for_a_solver_that_is_down(casino):
    casino.points.coach.is_down = True
    await play_hand(casino, EXACT_BEST)
    await casino.clock.advance(5)
    assert await plays(casino) == [Play.OFF_CHART]

    casino.points.coach.is_down = False
    [redrawn] = await casino.shown_within(SOLVER_RETRY_SECONDS)

    assert redrawn.players[0].ten.points == 1


@pytest.mark.slow
@on_sqlite
async def test_other_rules_are_solved_from_the_first_bet_by_the_real_solver(casino):
    casino.points.coach = casino.coach
    await casino.configure(surrender=False)
    first = await play_hand(casino, EXACT_BEST)
    assert first.players[0].ten.hands[0].play is Play.UNCHECKED

    await casino.coach.solve(first.settings.rules)
    await casino.clock.advance(1)
    second = await play_hand(casino, WIN)

    assert [hand.play for hand in second.players[0].ten.hands] == [Play.RIGHT, Play.RIGHT]


async def test_a_hint_costs_only_its_own_seat_the_point_and_a_restart_does_not_forget_it(casino):
    table = await casino.deal("T T T T T 7", ANN, BOB)
    await casino.tables.note_hint(casino.caller(ANN), table.number)
    assert (await casino.tables.find(HERE)).version == table.version

    await casino.restart()
    await casino.play(ANN, "stand")
    with refused("stale"):
        await casino.tables.note_hint(casino.caller(ANN), table.number)
    ended = await casino.play(BOB, "stand")

    assert [player.ten.points for player in ended.players] == [1, 2]


async def deal_at_tables(casino, hands):
    """Ann has all these hands open at once, each in a channel of its own."""
    places = [HERE._replace(channel_id=number) for number, _ in enumerate(hands, 1)]
    dealt = zip(hands, places, strict=True)
    return [await casino.deal(cards, place=place) for (cards, _), place in dealt]


async def test_the_first_ten_that_were_dealt_count_in_whatever_order_they_end(casino):
    tables = await deal_at_tables(casino, [LOSS] * 10 + [WIN] * 3)

    ended = [await casino.click(ANN, "stand", table) for table in reversed(tables)]

    assert [bool(table.players[0].ten) for table in ended] == [False] * 3 + [True] * 10
    assert await points_board(casino) == [(1, "Ann", 10)]


@on_sqlite
async def test_a_hand_left_open_keeps_its_place_in_the_ten_until_it_is_void(casino):
    await casino.deal(LOSS[0])
    tens = [(await play_hand(casino)).players[0].ten for _ in range(11)]
    assert [len(ten.hands) for ten in tens if ten] == list(range(1, 10))

    await casino.seasons.end(casino.caller(BOSS), 1, keep_wallets=False)

    assert (await play_hand(casino)).players[0].ten.ranks == (1, 1)


@on_sqlite
async def test_only_one_of_several_open_hands_can_be_carried_past_midnight(casino):
    await casino.clock.advance(12 * HOUR - 1)
    tables = await deal_at_tables(casino, [LOSS, WIN, WIN])
    await casino.clock.advance(1)

    for table in tables:
        await casino.click(ANN, "stand", table)

    ten = (await casino.points.today(GUILD, ANN.id)).ten
    assert (str(ten.day), ten.points) == ("2026-01-02", 1)


async def test_a_void_round_does_not_count(casino):
    await casino.solo(ANN, WIN[0])
    await casino.seasons.end(casino.caller(BOSS), 1, keep_wallets=False)

    assert await plays(casino) == []


@on_sqlite
async def test_a_board_adds_the_best_five_days_and_a_tie_goes_to_the_better_next_day(casino):
    await casino.clock.advance(4 * DAY)  # to Monday
    for anns, bobs in [(1, 1)] * 5 + [(0, 1)]:
        await play_ten(casino, ANN, anns)
        await play_ten(casino, BOB, bobs)
        await casino.clock.advance(DAY)
    assert await points_board(casino) == [(1, "Bob", 55), (2, "Ann", 55)]
    assert await points_board(casino, Board.TODAY) == []

    await casino.clock.advance(DAY)
    crowns = [(await play_hand(casino, member=each)).players[0].has_crown for each in (ANN, BOB)]
    last = await play_ten(casino, BOB, 3)

    assert (crowns, last.players[0].has_crown) == ([False, True], True)
    assert await points_board(casino) == [(1, "Bob", 14)]
    assert await points_board(casino, Board.POINTS) == [(1, "Bob", 58), (2, "Ann", 55)]
    assert await casino.points.record(GUILD, BOB.id) == (14, 6)
    await casino.clock.advance(7 * DAY)
    assert not (await play_hand(casino, member=ANN)).players[0].has_crown


@on_sqlite
@pytest.mark.parametrize(
    ("first", "second", "hours"),
    [
        ("UTC", "Pacific/Kiritimati", 12),  # It is tomorrow there, but the old day has to end.
        ("Pacific/Auckland", "Pacific/Honolulu", 46),  # The same date has yet to come there.
    ],
)
async def test_a_change_of_zone_gives_no_second_ten(casino, first, second, hours):
    await casino.configure(time_zone=first)
    day = (await play_ten(casino)).players[0].ten.day
    await casino.configure(time_zone=second)

    assert (await play_hand(casino)).players[0].ten is None
    await casino.clock.advance(hours * HOUR - 1)
    assert (await play_hand(casino)).players[0].ten is None
    await casino.clock.advance(1)
    assert ((await play_hand(casino)).players[0].ten.day - day).days == 1


@on_sqlite
async def test_an_unfinished_ten_ends_at_the_servers_midnight(casino):
    await casino.configure(time_zone="Asia/Tokyo")
    await play_hand(casino)
    await casino.clock.advance(3 * HOUR)

    assert len((await play_hand(casino)).players[0].ten.hands) == 1


async def test_points_are_downloaded_and_a_deletion_erases_them_without_a_second_ten(casino):
    await play_ten(casino, wins=2)
    await casino.seasons.end(casino.caller(BOSS), 1, keep_wallets=True)
    data = await casino.download(ANN)
    [ten] = data["daily_tens"]
    assert (ten["day"], ten["points"], ten["hands"][0]["play"]) == ("2026-01-01", 12, "right")
    assert {"season": 1, "board": "points", "points": 12} in data["past_seasons"]

    await casino.privacy.delete(casino.caller(ANN))
    await casino.set_chips(ANN, 100)

    assert (await play_hand(casino)).players[0].ten is None
    assert await points_board(casino) == []
    assert await points_board(casino, Board.POINTS, season=1) == [(1, "", 12)]


@on_sqlite
@pytest.mark.parametrize(("prize", "winner"), [(Board.POINTS, BOB), (Board.CHIPS, ANN)])
async def test_only_those_who_played_ten_hands_win_a_season(casino, prize, winner):
    offer = RoleOffer(ROLE, Purpose.SEASON)
    await casino.db.write(GUILD, lambda tx: add_offer(tx, GUILD, offer))
    await casino.set_chips(CAT, 10**9)
    await casino.set_chips(ANN, 10**6)
    for _ in range(9):
        await play_hand(casino, member=CAT)
    await play_ten(casino, ANN, wins=0, bet=1000)
    for hand in [WIN] + [LOSS] * 8 + [EXACT_BEST]:  # The last point is not judged yet.
        await play_hand(casino, hand, BOB, bet=1)

    await casino.seasons.end(casino.caller(BOSS), 1, keep_wallets=True, prize=prize)

    assert await casino.rows("SELECT user_id FROM records WHERE seasons_won = 1") == [(winner.id,)]
    assert await casino.rows("SELECT user_id FROM role_grants") == [(winner.id,)]
    assert await points_board(casino, Board.POINTS) == []
    assert await points_board(casino, Board.WEEK_POINTS) == [(1, "Bob", 11), (2, "Ann", 10)]


async def test_the_audit_holds_when_pruning_takes_part_of_a_ten_or_a_hand_not_yet_judged(casino):
    casino.points.coach.is_down = True
    await play_hand(casino, MISTAKE)
    await casino.clock.advance(20)
    await play_ten(casino)
    for before in (casino.clock.now(), casino.clock.now() + 1):
        await casino.housekeeping.prune(GUILD, int(before))
        assert await problems_of(casino.db) == []

    assert await casino.points.judge_all(GUILD)
    assert await points_board(casino) == [(1, "Ann", 9)]


@pytest.mark.parametrize(
    ("damage", "problem"),
    [
        ("UPDATE point_scores SET score = score + 1", "do not match their daily tens"),
        ("DELETE FROM point_scores WHERE board = 'today'", "do not match their daily tens"),
        ("UPDATE daily_tens SET hands = REPLACE(hands, 'mistake', 'right')", "round 1 wrongly"),
        ("UPDATE daily_tens SET hands = REPLACE(hands, '[10,', '[11,')", "first hands"),
        ("UPDATE daily_tens SET hands = '?'", "cannot be worked out"),
        ("UPDATE rounds SET settled_at = settled_at + 300000 WHERE id = 11", "should have begun"),
    ],
)
async def test_the_audit_finds_points_that_the_rounds_do_not_give(tmp_path, damage, problem):
    async with Casino(str(tmp_path / "blackjack.db")) as casino:
        await play_hand(casino, MISTAKE)
        await play_ten(casino)
        await casino.points.judge_all(GUILD)
        await casino.execute(damage)

        assert problem in "\n".join(await problems_of(casino.db))
