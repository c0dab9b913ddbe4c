import asyncio

import pytest

from bot.casino.tables.recovery import TABLES_PER_SECOND
from bot.casino.tables.table import Status
from bot.clock import DAY, HOUR
from bot.runtime.caller import Place
from tests.support.casino import ANN, BOB, GUILD, HERE, NEXT_DOOR


@pytest.mark.parametrize(("cards", "chips"), [("T T 7 T", 990), ("T T T 7", 1010)])
async def test_a_hand_that_is_waited_out_stands_and_is_settled(casino, cards, chips):
    await casino.deal(cards)

    await casino.clock.advance(299)
    assert await casino.chips(ANN) == 990
    await casino.clock.advance(1)

    assert casino.shown[-1].round_log.timed_out == (0,)
    assert await casino.chips(ANN) == chips


async def test_a_timeout_is_announced_once(casino):
    await casino.deal("T T T 7")

    assert len(await casino.shown_within(DAY)) == 1


async def test_an_abandoned_hand_does_not_block_a_later_bet(casino):
    await casino.deal("T T T 7")
    await casino.clock.advance(HOUR)

    assert (await casino.bet(ANN, 10)).number == 2


async def test_each_move_starts_the_clock_again(casino):
    await casino.deal("2 T 3 T")
    await casino.clock.advance(299)

    await casino.play(ANN, "hit")
    await casino.clock.advance(299)

    assert (await casino.tables.find(HERE)).open_round


async def test_a_slow_player_is_stood_and_the_next_gets_a_whole_turn(casino):
    await casino.configure(seat_order=True)
    await casino.deal("T T T T T 7", ANN, BOB)

    [table] = await casino.shown_within(30)

    assert (table.open_round.to_move, table.timers.deadline) == ((1,), casino.clock.now() + 30)


async def test_everyone_answers_an_ace_on_one_clock_and_silence_declines(casino):
    await casino.deal("T T A T T T", ANN, BOB)
    await casino.clock.advance(29)

    await casino.play(ANN, "insure")
    await casino.clock.advance(1)

    assert casino.shown[-1].round_log.round.is_over
    assert (await casino.chips(ANN), await casino.chips(BOB)) == (1000, 990)


async def test_a_lone_player_has_only_a_turn_once_somebody_is_waiting(casino):
    await casino.deal("T T T 7")

    await casino.bet(BOB, 10)
    await casino.clock.advance(30)

    assert await casino.chips(ANN) == 1010


async def test_nobody_is_stood_while_their_clicks_cannot_reach_the_bot(casino):
    await casino.deal("T T T 7")

    casino.is_reachable = False
    await casino.clock.advance(1000)
    assert await casino.chips(ANN) == 990

    casino.is_reachable = True
    await casino.clock.advance(300)
    assert await casino.chips(ANN) == 1010


async def test_an_idle_table_takes_no_memory(casino):
    await casino.deal("A 9 T")
    assert len(casino.table_timeouts) == 1

    await casino.clock.advance(HOUR)

    assert (len(casino.table_timeouts), casino.clock.timers_set) == (0, 0)


async def test_the_same_buttons_go_on_with_the_same_round_after_a_restart(casino):
    shown = await casino.deal("5 T 6 T T")

    await casino.restart()
    await casino.click(ANN, "double", shown)

    assert await casino.chips(ANN) == 1020


async def test_after_a_restart_a_table_is_redrawn_and_its_time_starts_afresh(casino):
    await casino.deal("T T T 7")

    await casino.restart(down_for=DAY)
    [redrawn] = casino.shown
    assert redrawn.timers.deadline == casino.clock.now() + 300

    await casino.clock.advance(300)
    assert await casino.chips(ANN) == 1010


async def test_a_betting_window_outlives_a_restart(casino):
    await casino.tables.open(casino.caller(ANN))
    await casino.bet(ANN, 10)

    await casino.restart(down_for=HOUR)
    await casino.clock.advance(15)

    assert [table.number for table in casino.shown] == [0, 1]


async def test_redrawing_after_a_restart_is_paced_and_puts_live_tables_first(casino):
    await casino.deal("A 9 T", place=Place(GUILD, 1))
    places = [Place(GUILD, 2 + number) for number in range(TABLES_PER_SECOND)]
    await asyncio.gather(*(casino.tables.open(casino.caller(ANN, place)) for place in places))

    await casino.restart()
    assert sorted(table.place for table in casino.shown) == places

    await casino.clock.advance(1)
    assert casino.shown[-1].status is Status.RESTING


async def test_a_deleted_channel_settles_its_hands_and_returns_undealt_bets(casino):
    thread = Place(GUILD, 55, HERE.channel_id)
    for place in (HERE, thread, NEXT_DOOR):
        await casino.deal("T T T 7", place=place)
    await casino.bet(BOB, 10)

    await casino.tables.wind_up(GUILD, HERE.channel_id)
    await casino.settle()  # Ann's hand next door is refreshed for her winnings

    assert (await casino.chips(ANN), await casino.chips(BOB)) == (1010, 1000)
    assert [table.place for table in await casino.shown_within(HOUR)] == [NEXT_DOOR]


async def test_each_seat_has_its_own_clock(casino):
    await casino.deal("2 T T 3 T T", ANN, BOB)
    await casino.clock.advance(20)
    await casino.play(ANN, "hit")

    await casino.clock.advance(10)
    assert casino.shown[-1].open_round.to_move == (0,)
    await casino.clock.advance(20)

    assert casino.shown[-1].round_log.round.is_over


async def test_a_seats_whole_turn_is_bounded(casino):
    await casino.deal("2 T 2 T 2 2 2")
    await casino.bet(BOB, 10)
    for _ in range(3):
        await casino.clock.advance(29)
        await casino.play(ANN, "hit")

    await casino.clock.advance(3)

    assert casino.shown[-1].round_log.timed_out == (3,)


async def test_a_timeout_stands_every_hand_of_a_split(casino):
    await casino.deal("8 T 8 7 T T")
    await casino.play(ANN, "split")

    await casino.clock.advance(300)

    assert await casino.chips(ANN) == 1020


async def test_a_lone_players_own_time_comes_back_when_the_other_leaves(casino):
    dealt = await casino.deal("T T T 7")
    await casino.clock.advance(100)
    assert (await casino.bet(BOB, 10)).timers.deadline == casino.clock.now() + 30

    table, _ = await casino.tables.leave(casino.caller(BOB))
    await casino.clock.advance(199)

    assert table.timers.deadline == dealt.timers.deadline
    assert (await casino.tables.find(HERE)).open_round


async def test_a_stall_of_the_bot_runs_nobodys_time_out(casino):
    await casino.deal("T T T 7")

    casino.clock._now += 305  # the loop was blocked, so the alarm rings late
    await casino.clock.advance(0)

    assert (await casino.tables.find(HERE)).timers.deadline == casino.clock.now() + 300


async def test_a_wait_that_ends_just_before_a_deadline_gives_the_turn_back(casino):
    await casino.deal("T T T 7")
    await casino.clock.advance(299)

    casino.tables.pause_ended(GUILD)
    await casino.clock.advance(200)

    assert (await casino.tables.find(HERE)).open_round


@pytest.mark.parametrize("step", [-HOUR, HOUR])
async def test_a_step_of_the_system_clock_neither_ends_a_turn_nor_stretches_it(casino, step):
    await casino.deal("2 T 3 T")

    casino.clock.now = lambda: casino.clock.steady() + step
    await casino.bet(BOB, 10)
    await casino.clock.advance(29)
    assert (await casino.tables.find(HERE)).open_round
    await casino.clock.advance(1)

    assert not (await casino.tables.find(HERE)).open_round


async def test_a_hand_that_is_brought_down_after_a_pause_shows_the_time_that_is_stored(casino):
    await casino.solo(ANN, "T T T 7")
    await casino.bet(ANN, 10)  # so that the next has nothing else to save
    await casino.clock.advance(20)
    casino.tables.pause_ended(GUILD)

    shown = await casino.bet(ANN, 10)

    stored = await casino.tables.find(HERE, ANN.id)
    assert shown.timers.deadline == stored.timers.deadline == casino.clock.now() + 300
