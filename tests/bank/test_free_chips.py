from bot.bank.ledger import Kind
from bot.clock import DAY, HOUR
from bot.game.chips import CHIP
from tests.support.casino import ANN, BOB, BOSS, HERE, race, refused


async def claim(casino, member=ANN) -> tuple[Kind, int]:
    claimed, _ = await casino.cashier.daily(casino.caller(member))
    return claimed.kind, claimed.amount // CHIP


async def go_broke(casino) -> None:
    await claim(casino)
    await casino.set_chips(ANN, 0)


async def test_pressing_daily_twice_at_once_pays_once(casino):
    assert await race(claim(casino), claim(casino)) == ["accepted", "daily_taken"]
    assert await casino.chips(ANN) == 1500


async def test_the_next_daily_comes_at_midnight_utc(casino):
    await claim(casino)
    await casino.clock.advance(12 * HOUR - 1)

    with refused("daily_taken", next=casino.clock.now() + 1):
        await claim(casino)
    await casino.clock.advance(1)

    assert await claim(casino) == (Kind.DAILY, 550)


async def test_a_streak_adds_a_tenth_a_day_for_a_week_and_a_missed_day_ends_it(casino):
    paid = []
    for days in (1, 1, 1, 1, 1, 1, 1, 2, 1):
        paid.append((await claim(casino))[1])
        await casino.clock.advance(days * DAY)

    assert paid == [500, 550, 600, 650, 700, 750, 800, 800, 500]


async def test_a_server_may_turn_the_daily_off(casino):
    await casino.configure(daily_chips=0)

    with refused("daily_off"):
        await claim(casino)


async def test_a_broke_member_is_topped_up_once_an_hour(casino):
    await go_broke(casino)
    assert await claim(casino) == (Kind.TOP_UP, 100)
    await casino.set_chips(ANN, 0)

    with refused("top_up_not_yet", next=casino.clock.now() + HOUR):
        await claim(casino)
    await casino.clock.advance(HOUR)

    assert await claim(casino) == (Kind.TOP_UP, 100)


async def test_chips_on_a_table_do_not_make_a_member_broke(casino):
    await claim(casino)
    await casino.deal("T T T 7", bet=1500)

    with refused("daily_taken"):
        await claim(casino)


async def test_a_high_limit_channel_does_not_make_a_member_broke(casino):
    await casino.configure(HERE, min_bet=5000 * CHIP)
    await claim(casino)

    with refused("daily_taken"):
        await claim(casino)


async def test_giving_everything_away_earns_no_top_up(casino):
    await claim(casino)
    await casino.give(ANN, BOB, 1500)

    with refused("top_up_not_yet"):
        await claim(casino)


async def test_a_top_up_cannot_be_given_away_but_its_winnings_can(casino):
    await go_broke(casino)
    await claim(casino)
    await casino.deal("T T T 7")
    await casino.play(ANN, "stand")

    with refused("gift_of_top_up", free=10 * CHIP):
        await casino.give(ANN, BOB, 11)
    await casino.give(ANN, BOB, 10)

    assert await casino.chips(BOB) == 1010


async def test_deleting_oneself_repeats_no_claim(casino):
    await go_broke(casino)
    await claim(casino)

    await casino.privacy.delete(casino.caller(ANN))

    assert await casino.chips(ANN) == 0
    with refused("top_up_not_yet"):
        await claim(casino)


async def test_starting_chips_come_again_30_days_after_a_deletion(casino):
    await claim(casino)
    await casino.privacy.delete(casino.caller(ANN))

    await casino.clock.advance(30 * DAY)

    assert await casino.chips(ANN) == 1000


async def test_starting_chips_that_were_given_away_come_again_only_with_a_season(casino):
    await casino.give(ANN, BOB, 1000)
    await casino.privacy.delete(casino.caller(ANN))
    await casino.set_chips(ANN, 0)
    await casino.privacy.delete(casino.caller(ANN))

    await casino.clock.advance(400 * DAY)
    assert await casino.chips(ANN) == 0

    await casino.seasons.end(casino.caller(BOSS), 1)
    assert await casino.chips(ANN) == 1000
