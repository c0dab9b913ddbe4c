from bot.game.chips import CHIP
from bot.tables.betting import Seating
from bot.tables.table import COMPANY_SECONDS, Status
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
    assert casino.announced == []

    await casino.clock.advance(1)

    [dealt] = casino.announced
    assert [player.name for player in dealt.players] == ["Ann", "Bob"]


async def test_a_window_with_no_bets_closes_and_is_forgotten(casino):
    await casino.tables.open(casino.caller(ANN))

    await casino.clock.advance(15)

    assert [table.status for table in casino.announced] == [Status.CLOSED]
    assert len(casino.tables) == 0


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


async def test_nobody_leaves_a_hand_that_is_dealt(casino):
    await casino.deal("T T 7 T")

    with refused("already_dealt"):
        await casino.tables.leave(casino.caller(ANN))


async def test_only_the_player_whose_turn_it_is_may_move(casino):
    shown = await casino.deal(BOTH_WIN, ANN, BOB)

    with refused("not_your_turn"):
        await casino.click(BOB, "hit", shown)
    with refused("not_seated"):
        await casino.click(CAT, "hit", shown)


async def test_a_bet_during_a_round_waits_until_its_results_have_been_seen(casino):
    await casino.deal("T T T 7")

    _, seating = await casino.tables.bet(casino.caller(BOB), 10 * CHIP)
    ended = await casino.play(ANN, "stand")
    await casino.clock.advance(15)

    assert (seating, ended.status, ended.number) == (Seating.QUEUED, Status.BETTING, 1)
    assert [player.name for player in casino.announced[-1].players] == ["Bob"]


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
        await casino.tables.remember_messages(HERE.guild_id, {HERE.channel_id: message_id, 1: 2})
    await casino.tables.remember_messages(HERE.guild_id + 1, {HERE.channel_id: 99})

    table = await casino.tables.find(HERE)
    assert (table.message_id, table.version) == (9, shown.version)


async def test_a_bet_by_command_leaves_the_old_message_and_a_button_keeps_it(casino):
    async def message_after_a_bet(in_place: bool):
        await casino.stack("A 9 T")
        await casino.tables.remember_messages(HERE.guild_id, {HERE.channel_id: 5})
        table, _ = await casino.tables.bet(casino.caller(ANN), CHIP, in_place=in_place)
        return table.message_id

    assert await message_after_a_bet(in_place=True) == 5
    assert await message_after_a_bet(in_place=False) is None
