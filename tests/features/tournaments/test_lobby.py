from bot.features.economy.gifts import DISCORD_EPOCH
from bot.features.tournaments.opening import Terms
from bot.features.tournaments.tournament import Cause, Status
from bot.game.chips import CHIP
from bot.runtime.caller import Member
from tests.features.tournaments.support import crowd
from tests.support.casino import ANN, BOB, BOSS, CAT, NEXT_DOOR, race, refused


async def test_the_fee_is_taken_once_and_comes_back_until_the_start(casino, night):
    await night.open(BOB, CAT)

    assert await race(night.enter(ANN), night.enter(ANN)) == ["accepted", "already_entered"]
    assert await casino.chips(ANN) == 900
    assert await race(night.withdraw(ANN), night.withdraw(ANN)) == ["accepted", "not_in_tournament"]
    assert await casino.chips(ANN) == 1000

    await night.start()
    with refused("tournament_started"):
        await night.withdraw(BOB)
    with refused("tournament_started"):
        await night.enter(ANN)


async def test_it_starts_at_its_time_also_after_a_restart(night):
    await night.open(ANN, BOB)
    await night.restart()

    await night.wait(596)
    assert (await night.state()).status is Status.OPEN
    await night.wait(1)
    assert (await night.state()).status is Status.PLAYING


async def test_one_entrant_cannot_be_started_and_gets_the_fee_back_at_the_time(casino, night):
    await night.open(ANN)
    with refused("too_few_entrants"):
        await night.start()

    await night.wait(600)

    assert (await night.state()).cancelled_for is Cause.TOO_FEW
    assert await casino.chips(ANN) == 1000
    assert await night.announced() == ["tournament_cancelled"]


async def test_who_may_enter(casino, night):
    newcomer = Member(int(casino.clock.now() - DISCORD_EPOCH) * 1000 << 22, "New")
    await casino.set_chips(ANN, 99)
    await casino.admin.bar(casino.caller(BOSS), BOB, "")
    await night.open()

    for member, reason in (
        (ANN, "not_enough_chips"),
        (BOB, "barred"),
        (newcomer, "too_new"),
    ):
        with refused(reason):
            await night.enter(member)

    await night.cancel()
    await night.open(ANN, newcomer, fee=0)
    with refused("barred"):
        await night.enter(BOB)


async def test_seventy_fill_ten_tables_and_the_next_is_turned_away(night):
    await night.open(*crowd(70), fee=0)
    with refused("tournament_full", count=70):
        await night.enter(ANN)

    await night.start()

    assert [len(table.tournament.stacks) for table in await night.tables()] == [7] * 10


async def test_a_channel_has_one_at_a_time(casino, night):
    await night.open()
    with refused("tournament_here", number=1):
        await night.open()

    await night.open(place=NEXT_DOOR)

    assert night.number == 2


async def test_a_fee_is_a_whole_number_of_chips(casino):
    for fee, added in ((-CHIP, 0), (150, 0), (0, -CHIP), (10**13, 0)):
        with refused("tournament_amount"):
            await casino.tournaments.create(casino.caller(BOSS), Terms(fee, 1, 60, added))
