from bot.clock import DAY, HOUR
from bot.features.admin.bars import Bar
from bot.features.admin.service import PAGE
from bot.runtime.caller import Member
from tests.support.casino import ANN, BOB, BOSS, CAT, GUILD, refused


def bar(casino, member, seconds=0, reason=""):
    return casino.admin.bar(casino.caller(BOSS), member, reason, seconds)


async def test_a_timed_bar_ends_by_itself_and_outlives_a_deletion_until_then(casino):
    ends = (await bar(casino, ANN, HOUR)).ends
    await casino.privacy.delete(casino.caller(ANN))
    await casino.set_chips(ANN, 5)

    await casino.clock.advance(HOUR - 1)
    with refused("barred_until", until=ends):
        await casino.bet(ANN, 1)
    await casino.clock.advance(1)

    with refused("not_barred"):
        await casino.admin.unbar(casino.caller(BOSS), ANN.id)
    assert (await casino.bet(ANN, 1)).number == 1


async def test_a_bar_replaces_the_one_before(casino):
    await bar(casino, ANN, HOUR)
    await bar(casino, ANN)
    with refused("already_barred"):
        await bar(casino, ANN)

    await casino.clock.advance(DAY)
    with refused("barred"):
        await casino.bet(ANN, 1)


async def test_the_list_has_the_bars_in_force_with_who_and_why(casino):
    await bar(casino, ANN, HOUR, "first")
    await bar(casino, BOB, HOUR, "over by now")
    await bar(casino, CAT)
    ends = (await bar(casino, ANN, DAY, "second")).ends
    await casino.privacy.delete(casino.caller(CAT))
    await casino.clock.advance(HOUR)

    assert await casino.admin.bars_page(GUILD, 0) == ([Bar(*ANN, ends, *BOSS, "second")], 1)


async def test_the_list_is_paged_newest_first(casino):
    for number in range(1, PAGE + 3):
        await bar(casino, Member(number, "Spam"))

    bars, _ = await casino.admin.bars_page(GUILD, 1)

    assert [each.user_id for each in bars] == [2, 1]


async def test_a_bar_and_a_break_return_a_waiting_bet(casino):
    await casino.deal("T T T 7")
    await casino.bet(BOB, 20)
    await casino.bet(CAT, 30)

    await bar(casino, BOB)
    await casino.privacy.take_break(casino.caller(CAT), 1)

    assert casino.shown[-1].bets == []
    await casino.play(ANN, "stand")
    await casino.clock.advance(HOUR)
    assert [await casino.chips(member) for member in (ANN, BOB, CAT)] == [1010, 1000, 1000]
