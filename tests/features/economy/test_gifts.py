from datetime import UTC, datetime

import discord
import pytest

from bot.casino.bank.amounts import Share
from bot.clock import DAY, HOUR
from bot.features.economy.gifts import require_may_pay_fee
from bot.game.chips import CHIP
from bot.runtime.caller import Member
from tests.support.casino import ANN, BOB, BOSS, CAT, HERE, NEXT_DOOR, race, refused


def made(casino, days_ago) -> Member:
    moment = datetime.fromtimestamp(casino.clock.now() - days_ago * DAY, UTC)
    return Member(discord.utils.time_snowflake(moment), "New")


async def pay_fee(casino, caller, chips=10) -> None:
    wallet, settings = await casino.cashier.balance(HERE, caller.member.id)
    require_may_pay_fee(caller, wallet, chips * CHIP, settings, casino.clock.now())


async def test_an_account_gives_nothing_and_pays_no_fee_until_it_is_a_week_old(casino):
    new = made(casino, days_ago=6)
    await casino.give(ANN, new, 5)

    with refused("too_new", until=casino.clock.now() + DAY):
        await casino.give(new, ANN, 1)
    with refused("too_new"):
        await pay_fee(casino, casino.caller(new))
    await casino.clock.advance(DAY)

    await pay_fee(casino, casino.caller(new))
    await casino.give(new, ANN, 1005)
    assert await casino.chips(ANN) == 2000


async def test_a_server_may_let_any_account_give(casino):
    await casino.configure(min_account_days=0)

    await casino.give(made(casino, days_ago=0), ANN, 1)

    assert await casino.chips(ANN) == 1001


@pytest.mark.parametrize(("days", "wait"), [(3, 5), (30, 29)])
async def test_a_refusal_gives_the_later_of_the_two_waits(casino, days, wait):
    await casino.configure(min_member_days=days)
    caller = casino.caller(made(casino, days_ago=2))._replace(joined_at=casino.clock.now() - DAY)

    with refused("too_new", until=casino.clock.now() + wait * DAY):
        await casino.cashier.give(caller, ANN, CHIP)
    await casino.clock.advance(wait * DAY)

    assert (await casino.cashier.give(caller, ANN, CHIP))[0] == CHIP


async def test_a_top_up_pays_no_fee(casino):
    await casino.configure(daily_chips=0)
    await casino.set_chips(ANN, 0)
    await casino.cashier.daily(casino.caller(ANN))

    with refused("gift_of_top_up"):
        await pay_fee(casino, casino.caller(ANN))


@pytest.mark.parametrize(("zone", "hours"), [("UTC", 12), ("Asia/Tokyo", 3)])
async def test_the_cap_counts_all_of_a_members_gifts_in_the_servers_day(casino, zone, hours):
    await casino.give(ANN, BOB, 30)
    await casino.configure(daily_gift_cap=100 * CHIP, time_zone=zone)

    outcomes = await race(casino.give(ANN, BOB, 50), casino.give(ANN, CAT, 50, NEXT_DOOR))
    assert outcomes == ["accepted", "gift_over_cap"]
    assert (await casino.cashier.give(casino.caller(ANN), BOB, Share.ALL))[0] == 20 * CHIP
    with refused("gift_over_cap", left=0, next=casino.clock.now() + hours * HOUR):
        await casino.cashier.give(casino.caller(ANN), BOB, Share.ALL)
    await casino.clock.advance(hours * HOUR)

    await casino.give(ANN, BOB, 100)
    assert await casino.chips(ANN) == 800


@pytest.mark.parametrize("chips", [0, 10**6])
async def test_a_wallet_that_another_opens_has_the_servers_starting_chips(casino, chips):
    await casino.set_chips(ANN, 10)
    await casino.configure(HERE, starting_chips=chips * CHIP)

    await casino.give(ANN, BOB, 1)
    await casino.admin.bar(casino.caller(BOSS), CAT, "")

    assert (await casino.chips(BOB), await casino.chips(CAT)) == (1001, 1000)
