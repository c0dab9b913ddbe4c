import asyncio

from bot.casino.tables.betting import Bet
from bot.casino.tables.table import SHARED
from bot.game.chips import CHIP
from bot.runtime.caller import Member, Place
from tests.support.casino import ANN, BOB, CAT, GUILD, HERE, NEXT_DOOR, race, refused


async def test_a_double_click_on_hit_draws_one_card(casino):
    shown = await casino.deal("2 T 3 T")

    outcomes = await race(casino.click(ANN, "hit", shown), casino.click(ANN, "hit", shown))

    assert outcomes == ["accepted", "stale"]
    assert len((await casino.tables.find(HERE)).open_round.cards) == 5


async def test_of_three_different_clicks_at_once_one_counts(casino):
    shown = await casino.deal("T T T 7")

    outcomes = await race(*(casino.click(ANN, move, shown) for move in ("double", "split", "hit")))

    assert outcomes == ["accepted", "stale", "stale"]


async def test_a_button_of_the_last_round_does_nothing_to_this_one(casino):
    old = await casino.deal("T T T 7")
    await casino.play(ANN, "stand")
    await casino.deal("T T 7 T")

    with refused("stale"):
        await casino.click(ANN, "stand", old)


async def test_a_repeated_bet_takes_one_stake_though_its_round_is_over(casino):
    await casino.stack("A 9 T")
    request = casino.caller(ANN)

    outcomes = await race(*(casino.tables.bet(request, Bet(10 * CHIP)) for _ in range(2)))

    assert outcomes == ["accepted", "already_done"]
    assert await casino.chips(ANN) == 1015


async def test_a_double_click_on_bet_again_deals_one_round(casino):
    await casino.deal("A 9 T")
    await casino.stack("A 8 T")

    def again():
        return casino.tables.bet(casino.caller(ANN), Bet(10 * CHIP, SHARED, 1, in_place=True))

    assert await race(again(), again()) == ["accepted", "stale"]
    assert await casino.chips(ANN) == 1030


async def test_a_bust_is_charged_before_the_next_deal(casino):
    shown = await casino.deal("T T T 6 T T", bet=1000)

    outcomes = await race(casino.click(ANN, "hit", shown), casino.bet(ANN, 1000))

    assert outcomes == ["accepted", "broke"]


async def test_one_wallet_cannot_stake_the_same_chips_at_two_tables(casino):
    for place in (HERE, NEXT_DOOR):
        await casino.stack("T T T 7", place)

    outcomes = await race(casino.bet(ANN, 600), casino.bet(ANN, 600, NEXT_DOOR))

    assert outcomes == ["accepted", "bet_above_wallet"]


async def test_clicking_twice_fills_one_seat(casino):
    await casino.tables.open(casino.caller(ANN))

    await asyncio.gather(casino.bet(ANN, 10), casino.bet(ANN, 10))

    assert len((await casino.tables.find(HERE)).bets) == 1
    assert await casino.chips(ANN) == 990


async def test_the_last_seat_goes_to_one_of_two(casino):
    await casino.configure(seats=1, solo="off")
    await casino.deal("T T T 7")

    assert await race(casino.bet(BOB, 10), casino.bet(CAT, 10)) == ["accepted", "table_full"]


async def test_answers_to_an_ace_do_not_spoil_each_other(casino):
    shown = await casino.deal("T T A T T T", ANN, BOB)

    outcomes = await race(casino.click(BOB, "insure", shown), casino.click(ANN, "decline", shown))

    assert outcomes == ["accepted", "accepted"]
    assert (await casino.chips(ANN), await casino.chips(BOB)) == (990, 1000)


async def test_insurance_is_bought_once(casino):
    shown = await casino.deal("T T A T T T", ANN, BOB)

    outcomes = await race(casino.click(ANN, "insure", shown), casino.click(ANN, "insure", shown))

    assert outcomes == ["accepted", "no_move"]
    assert await casino.chips(ANN) == 985


async def test_a_click_at_the_deadline_settles_the_round_once(casino):
    shown = await casino.deal("T T T 7")
    clicks = []
    casino.clock.call_later(
        300, lambda: clicks.append(asyncio.create_task(race(casino.click(ANN, "stand", shown))))
    )

    while casino.clock.ring_next(shown.timers.deadline):
        pass

    assert await clicks[0] in (["accepted"], ["stale"])
    assert await casino.chips(ANN) == 1010


async def test_every_click_at_50_tables_is_answered(casino):
    async def play_a_round(number: int) -> bool:
        member = Member(number, "")
        table = await casino.bet(member, 10, Place(GUILD + number % 10, number))
        while state := table.open_round:
            table = await casino.click(member, "stand" if state.turn else "decline", table)
        return table.round_log.round.is_over

    assert await asyncio.gather(*map(play_a_round, range(1, 51))) == [True] * 50


SEVEN = [Member(number, f"Member {number}") for number in range(1, 8)]


async def test_seven_simultaneous_clicks_all_count_and_a_double_click_does_not(casino):
    shown = await casino.deal("? ? ? ? ? ? ? 5", *SEVEN)
    deciding = [SEVEN[seat] for seat in shown.open_round.to_move]

    outcomes = await race(*(casino.click(member, "hit", shown) for member in deciding * 2))

    assert len(deciding) >= 6
    assert outcomes == ["accepted"] * len(deciding) + ["stale"] * len(deciding)


async def test_cards_go_to_whoever_asks_first(casino):
    shown = await casino.deal("T T 7 5 ? T 5", ANN, BOB)

    table = await casino.click(BOB, "hit", shown)

    assert table.round_log.round.seats[1].hands[0].cards[-1][0] == "5"
