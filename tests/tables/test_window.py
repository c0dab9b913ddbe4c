from bot.game.chips import CHIP
from bot.tables.betting import Bet, Seating
from bot.tables.table import COMPANY_SECONDS, SHARED, SHOWING_SECONDS, Status, TableKey
from bot.tables.window import MOVE_EVERY_SECONDS
from tests.support.casino import ANN, BOB, CAT, HERE, refused

BOTH_WIN = "T T T T T 7"


async def open_with_a_bet(casino):
    await casino.tables.open(casino.caller(ANN))
    return await casino.bet(ANN, 10)


async def play_together(casino):
    await casino.deal(BOTH_WIN, ANN, BOB)
    await casino.play(ANN, "stand")
    return await casino.play(BOB, "stand")


async def test_a_window_deals_15_seconds_after_its_first_bet(casino):
    await casino.tables.open(casino.caller(ANN))
    await casino.clock.advance(10)
    await casino.bet(ANN, 10)
    await casino.clock.advance(14)
    await casino.bet(BOB, 10)
    assert not casino.shown[-1].open_round

    [dealt] = await casino.shown_within(1)

    assert [player.name for player in dealt.players] == ["Ann", "Bob"]


async def test_a_window_with_no_bets_closes_and_is_forgotten(casino):
    await casino.tables.open(casino.caller(ANN))

    [table] = await casino.shown_within(15 + SHOWING_SECONDS)

    assert (table.is_live, (await casino.tables.find(HERE)).status) == (False, Status.CLOSED)
    assert len(casino.alarms) == 0


async def test_a_full_table_is_dealt_at_once(casino):
    await casino.configure(seats=2)
    await open_with_a_bet(casino)

    assert (await casino.bet(BOB, 10)).number == 1


async def test_a_second_bet_replaces_the_first(casino):
    await open_with_a_bet(casino)

    await casino.bet(ANN, 1000)
    table = await casino.bet(ANN, 4)

    assert [bet.bet for bet in table.bets] == [4 * CHIP]
    assert await casino.chips(ANN) == 996


async def test_only_a_bettor_may_deal_early_and_only_once(casino):
    await open_with_a_bet(casino)

    with refused("bet_before_deal"):
        await casino.tables.deal(casino.caller(BOB), 1)
    await casino.tables.deal(casino.caller(ANN), 1)
    with refused("stale"):
        await casino.tables.deal(casino.caller(ANN), 1)


async def test_leaving_before_the_deal_returns_the_stake_once(casino):
    await open_with_a_bet(casino)

    await casino.tables.leave(casino.caller(ANN))
    with refused("nothing_to_leave"):
        await casino.tables.leave(casino.caller(ANN))

    assert await casino.chips(ANN) == 1000


async def test_leaving_during_a_round_keeps_the_hand_and_frees_the_next_window(casino):
    await casino.deal(BOTH_WIN, ANN, BOB)

    _, returned = await casino.tables.leave(casino.caller(BOB))
    for member in (BOB, ANN):
        await casino.play(member, "stand")

    assert (returned, await casino.chips(BOB)) == (0, 1010)
    assert (await casino.bet(ANN, 10)).number == 2


async def test_a_seat_that_has_finished_is_told_so(casino):
    await casino.deal(BOTH_WIN, ANN, BOB)
    await casino.play(BOB, "stand")

    with refused("hand_finished"):
        await casino.play(BOB, "hit")


async def test_whoever_timed_out_is_not_waited_for(casino):
    await casino.deal(BOTH_WIN, ANN, BOB)
    await casino.play(ANN, "stand")
    await casino.clock.advance(30)

    assert (await casino.bet(ANN, 10)).number == 2


async def test_a_player_with_no_chips_left_is_not_waited_for(casino):
    await casino.set_chips(BOB, 10)
    await casino.deal("T T T T 6 7", ANN, BOB)
    for member in (ANN, BOB):
        await casino.play(member, "stand")

    assert (await casino.bet(ANN, 10)).number == 2


async def test_a_table_in_play_cannot_be_moved_again_and_again(casino):
    await casino.deal("T T T 7")

    moved = [(await casino.tables.open(casino.caller(BOB))).has_moved for _ in range(3)]
    moved.append((await casino.bet(ANN, 10)).has_moved)
    await casino.clock.advance(MOVE_EVERY_SECONDS)
    moved.append((await casino.tables.open(casino.caller(BOB))).has_moved)

    assert moved == [True, False, False, False, True]


async def test_a_barred_member_cannot_move_a_table_in_play(casino):
    await casino.deal("T T T 7")
    await casino.execute("UPDATE wallets SET barred = 1")

    with refused("barred"):
        await casino.tables.open(casino.caller(ANN))


async def test_only_the_player_whose_turn_it_is_may_move(casino):
    await casino.configure(seat_order=True)
    shown = await casino.deal(BOTH_WIN, ANN, BOB)

    with refused("not_your_turn"):
        await casino.click(BOB, "hit", shown)
    with refused("not_seated"):
        await casino.click(CAT, "hit", shown)


async def test_a_bet_during_a_round_waits_until_its_results_have_been_seen(casino):
    await casino.deal("T T T 7")

    _, seating = await casino.tables.bet(casino.caller(BOB), Bet(10 * CHIP))
    ended = await casino.play(ANN, "stand")
    await casino.clock.advance(15)

    assert (seating, ended.status, ended.number) == (Seating.QUEUED, Status.BETTING, 1)
    assert [player.name for player in casino.shown[-1].players] == ["Bob"]


async def test_the_next_round_is_dealt_when_the_last_rounds_players_have_all_bet(casino):
    await play_together(casino)

    assert (await casino.bet(ANN, 10)).number == 1
    assert (await casino.bet(BOB, 10)).number == 2


async def test_a_player_who_leaves_is_not_waited_for(casino):
    await play_together(casino)
    await casino.bet(ANN, 10)

    table, _ = await casino.tables.leave(casino.caller(BOB))

    assert table.number == 2


async def test_players_who_have_wandered_off_are_not_waited_for(casino):
    await play_together(casino)

    await casino.clock.advance(COMPANY_SECONDS + 1)

    assert (await casino.bet(ANN, 10)).number == 2


async def test_the_newest_message_is_remembered_without_changing_the_table(casino):
    shown = await casino.deal("T T T 7")

    for message_id in (5, 9, 7):
        await casino.tables.remember_messages(HERE.guild_id, {shown.key: message_id})
    await casino.tables.remember_messages(HERE.guild_id + 1, {shown.key._replace(guild_id=1): 99})

    table = await casino.tables.find(HERE)
    assert (table.message_id, table.version) == (9, shown.version)


async def test_a_bet_by_command_leaves_the_old_message_and_a_button_keeps_it(casino):
    async def message_after_a_bet(in_place: bool):
        await casino.stack("A 9 T")
        await casino.tables.remember_messages(HERE.guild_id, {TableKey(*HERE[:2]): 5})
        table, _ = await casino.tables.bet(casino.caller(ANN), Bet(CHIP, SHARED, in_place=in_place))
        return table.message_id

    assert await message_after_a_bet(in_place=True) == 5
    assert await message_after_a_bet(in_place=False) is None
