from bot.features.tournaments.tournament import Cause, Status
from bot.game.chips import CHIP
from tests.features.tournaments.support import ANN_WINS, crowd
from tests.support.casino import ANN, BOB, CAT, GUILD, NEXT_DOOR, refused


async def challenge(night, *friends, fee=100):
    casino = night.casino
    night.number = (await casino.tournaments.challenge(casino.caller(ANN), fee * CHIP, 1)).number
    for friend in friends:
        await night.enter(friend)


def press(night, button, member):
    act = getattr(night.casino.tournaments, button)
    return act(night.casino.caller(member), night.number, is_moderator=False)


async def test_its_challenger_starts_it_and_it_wins_no_role_and_no_record(night, casino):
    await casino.execute("INSERT INTO role_offers VALUES (?, 5, 'tournament', 0, 0, 0)", GUILD)
    await challenge(night, BOB)
    assert not (await night.state()).prize_role

    with refused("challenger_only", name="Ann"):
        await press(night, "start", BOB)
    await press(night, "start", ANN)
    with refused("moderators_only"):
        await press(night, "cancel", ANN)
    await night.play(ANN_WINS, {ANN: 10, BOB: 10})

    assert [await casino.chips(member) for member in (ANN, BOB)] == [1100, 900]
    assert await casino.rows("SELECT * FROM role_grants") == []
    assert await casino.rows("SELECT * FROM records WHERE tournaments_won > 0") == []
    assert await casino.rows("SELECT act FROM admin_acts") == []


async def test_it_has_one_table_and_a_channel_has_one_lobby(night):
    await challenge(night, *crowd(6))

    with refused("tournament_full", count=7):
        await night.enter(BOB)
    with refused("tournament_here"):
        await challenge(night)


async def test_it_passes_to_the_next_entrant_and_ends_with_the_last(night, casino):
    await challenge(night, BOB)

    await night.withdraw(ANN)
    assert (await night.state()).challenger.user_id == BOB.id
    await night.withdraw(BOB)

    assert (await night.state()).cancelled_for is Cause.CHALLENGER
    assert (await night.announced(), await casino.chips(BOB)) == ([], 1000)


async def test_admins_can_turn_it_off_and_without_gifts_it_must_be_free(night, casino):
    await casino.configure(challenges=False)
    with refused("turned_off"):
        await challenge(night, fee=0)
    await casino.configure(challenges=True, gifts=False)
    with refused("gifts_off"):
        await challenge(night)

    await challenge(night, BOB, fee=0)

    assert (night.number, (await night.state()).status) == (1, Status.OPEN)


async def test_its_fee_counts_towards_the_days_gifts_unless_it_comes_back(night, casino):
    await casino.configure(daily_gift_cap=150 * CHIP)
    await challenge(night, BOB)

    with refused("gift_over_cap", left=50 * CHIP):
        await casino.give(BOB, CAT, 100)
    with refused("gift_over_cap", left=50 * CHIP):
        await casino.tournaments.challenge(casino.caller(BOB, NEXT_DOOR), 100 * CHIP, 1)
    await press(night, "cancel", ANN)

    await casino.give(BOB, CAT, 150)


async def test_a_large_win_is_logged_as_a_large_gift_is(night, casino):
    await challenge(night, BOB, fee=1000)
    await press(night, "start", ANN)

    await night.play(ANN_WINS, {ANN: 10, BOB: 10})

    logged = await casino.rows("SELECT act, member_id, amount FROM admin_acts")
    assert logged == [("challenge", ANN.id, 1000 * CHIP)]
