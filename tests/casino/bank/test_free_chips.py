import pytest

from bot.casino.bank.amounts import Share
from bot.casino.bank.ledger import Kind
from bot.clock import DAY, HOUR
from bot.game.chips import CHIP, MAX_WALLET
from tests.support.casino import ANN, BOB, BOSS, HERE, NEXT_DOOR, race, refused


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


async def test_a_day_is_the_servers(casino):
    await casino.configure(time_zone="America/New_York")
    await casino.clock.advance(11.5 * HOUR)  # 18:30 there, and 23:30 in UTC
    await claim(casino)
    await casino.clock.advance(HOUR)
    with refused("daily_taken", next=casino.clock.now() + 4.5 * HOUR):
        await claim(casino)
    await casino.clock.advance(DAY)

    assert await claim(casino) == (Kind.DAILY, 550)


@pytest.mark.parametrize(("zone", "hours"), [("Asia/Tokyo", 12), ("America/New_York", 17)])
async def test_after_a_change_of_zone_the_day_must_be_over_in_both(casino, zone, hours):
    await claim(casino)
    await casino.configure(time_zone=zone)
    await casino.clock.advance(hours * HOUR - 1)
    with refused("daily_taken", next=casino.clock.now() + 1):
        await claim(casino)
    await casino.clock.advance(DAY)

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

    with refused("daily_taken", next=casino.clock.now() + HOUR):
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


@pytest.mark.parametrize(
    ("server", "here", "wallet", "top_up"),
    [
        (1, 5, 3, 100),
        (5, 5, 3, 100),
        (500, 500, 3, 500),
        (500, 500, 499, 500),
        (1, 5000, 0, 100),
        (1, 5000, 50, None),
        (1, 5, 5, None),
        (5000, 1, 0, 100),
    ],
)
async def test_a_top_up_is_enough_for_a_bet_and_a_dear_channel_is_no_tap(
    casino, server, here, wallet, top_up
):
    await casino.configure(min_bet=server * CHIP, daily_chips=0)
    await casino.configure(HERE, min_bet=here * CHIP)
    await casino.set_chips(ANN, wallet)

    if top_up:
        assert await claim(casino) == (Kind.TOP_UP, top_up)
    else:
        with refused("daily_off"):
            await claim(casino)


async def test_a_top_up_is_enough_for_the_only_channel_that_is_open(casino):
    await casino.configure(play_channels=[HERE.channel_id], daily_chips=0)
    await casino.configure(HERE, min_bet=500 * CHIP)
    await casino.set_chips(ANN, 3)

    assert await claim(casino) == (Kind.TOP_UP, 500)


async def test_a_closed_channel_pays_the_servers_amounts(casino):
    await casino.configure(HERE, play=False, daily_chips=10**6 * CHIP, starting_chips=10**6 * CHIP)

    assert await claim(casino) == (Kind.DAILY, 500)
    assert await casino.chips(ANN) == 1500


async def test_a_broke_member_is_offered_the_claim_that_came_due_while_the_host_slept(casino):
    await claim(casino)
    await casino.set_chips(ANN, 0)
    await claim(casino)
    await casino.set_chips(ANN, 0)

    casino.clock.now = lambda: casino.clock.steady() + 2 * HOUR

    with refused("broke", amount=100 * CHIP):
        await casino.bet(ANN, 1)


async def test_a_broke_member_is_told_only_what_daily_will_do(casino):
    await casino.give(ANN, BOB, 1)
    await casino.set_chips(ANN, 0)
    for kind, chips in (Kind.DAILY, 500), (Kind.TOP_UP, 100):
        with refused("broke", amount=chips * CHIP):
            await casino.bet(ANN, 1)
        assert await claim(casino) == (kind, chips)
        await casino.set_chips(ANN, 0)

    with refused("broke_until", next=casino.clock.now() + HOUR):
        await casino.bet(ANN, 1)

    await casino.set_chips(ANN, 50)
    await casino.configure(NEXT_DOOR, min_bet=5000 * CHIP)
    with refused("broke_for_this_table"):
        await casino.bet(ANN, 5000, NEXT_DOOR)
    await casino.deal("T T T 7", bet=50)
    with refused("broke_while_in_play"):
        await casino.bet(ANN, 5000, NEXT_DOOR)


async def test_nothing_is_offered_to_a_full_wallet_or_a_barred_member(casino):
    await casino.set_chips(ANN, MAX_WALLET // CHIP)
    await casino.admin.bar(casino.caller(BOSS), BOB, "")

    for member, reason in (ANN, "wallet_full"), (BOB, "barred"):
        assert (await casino.cashier.overview(HERE, member.id)).upcoming is None
        with refused(reason):
            await claim(casino, member)


async def test_neither_a_top_up_nor_its_winnings_can_be_given_away(casino):
    await go_broke(casino)
    await claim(casino)
    await casino.deal("T T T 7", bet=100)
    await casino.play(ANN, "stand")

    with refused("gift_of_top_up", free=0, kept=200 * CHIP):
        await casino.give(ANN, BOB, 1)
    await casino.clock.advance(3 * DAY)
    await claim(casino)
    await casino.cashier.give(casino.caller(ANN), BOB, Share.ALL)

    assert (await casino.chips(ANN), await casino.chips(BOB)) == (200, 1500)


async def test_a_top_up_that_is_lost_holds_back_no_later_gift(casino):
    await go_broke(casino)
    await claim(casino)
    await casino.deal("T T 7 T", bet=100)
    await casino.play(ANN, "stand")
    await casino.clock.advance(3 * DAY)
    await claim(casino)
    await casino.deal("T T T 7", bet=100)
    await casino.play(ANN, "stand")

    await casino.give(ANN, BOB, 600)

    assert await casino.chips(BOB) == 1600


async def test_settling_the_losing_hand_first_does_not_set_a_top_up_free(casino):
    await go_broke(casino)
    await claim(casino)
    await casino.give(BOB, ANN, 100)
    await casino.deal("T T 7 T", bet=100)
    await casino.deal("T T T 7", bet=100, place=NEXT_DOOR)

    await casino.play(ANN, "stand")
    await casino.play(ANN, "stand", NEXT_DOOR)

    assert await casino.chips(ANN) == 200
    assert (await casino.wallet(ANN)).free_to_give <= 100 * CHIP


async def test_hourly_top_ups_and_all_in_bets_feed_another_account_nothing(casino):
    await casino.configure(daily_chips=0)
    await casino.give(ANN, BOB, 1000)

    for _ in range(3):
        assert await claim(casino) == (Kind.TOP_UP, 100)
        for cards, bet in ("T T T 7", 100), ("T T 7 T", 200):
            with refused("gift_of_top_up"):
                await casino.cashier.give(casino.caller(ANN), BOB, Share.ALL)
            await casino.deal(cards, bet=bet)
            await casino.play(ANN, "stand")
        await casino.clock.advance(HOUR)

    assert await casino.chips(BOB) == 2000


async def test_deleting_oneself_repeats_no_claim(casino):
    await go_broke(casino)
    await claim(casino)

    await casino.privacy.delete(casino.caller(ANN))

    assert await casino.chips(ANN) == 0
    with refused("daily_taken"):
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

    await casino.seasons.end(casino.caller(BOSS), 1, keep_wallets=False)
    assert await casino.chips(ANN) == 1000
