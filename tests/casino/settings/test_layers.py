import pytest

from bot.game.chips import CHIP
from bot.runtime.caller import Place
from tests.support.casino import ANN, BOSS, GUILD, HERE, NEXT_DOOR, refused

CATEGORY = 44
THREAD = Place(GUILD, 55, HERE.channel_id)


async def test_a_thread_overrides_its_channel_which_overrides_the_server(casino):
    await casino.configure(decks=1, seats=2, bet_seconds=5)
    await casino.configure(HERE, decks=2, seats=3)
    await casino.configure(THREAD, decks=4)

    found = [await casino.cashier.settings(place) for place in (NEXT_DOOR, HERE, THREAD)]

    assert [(s.rules.decks, s.seats, s.bet_seconds) for s in found] == [
        (1, 2, 5),
        (2, 3, 5),
        (4, 3, 5),
    ]


async def test_a_category_comes_between_the_server_and_its_channels(casino):
    await casino.configure(decks=1, seats=2)
    await casino.configure(Place(GUILD, CATEGORY), decks=2, seats=3)
    await casino.configure(HERE, decks=4)

    inside = [place._replace(category_id=CATEGORY) for place in (NEXT_DOOR, HERE, THREAD)]
    found = [await casino.cashier.settings(place) for place in (NEXT_DOOR, *inside)]

    assert [(s.rules.decks, s.seats) for s in found] == [(1, 2), (2, 3), (4, 3), (4, 3)]


async def test_some_settings_are_for_the_whole_server_only(casino):
    with refused("setting_server_only", setting="daily_gift_cap"):
        await casino.configure(HERE, daily_gift_cap=CHIP)


async def test_fields_that_a_form_leaves_alone_stay_inherited(casino):
    await casino.configure(HERE, seats=7, bet_seconds=20)

    assert (await casino.configuration.layer(HERE)).overridden == {"bet_seconds"}


async def test_a_reset_goes_back_to_what_is_inherited(casino):
    await casino.configure(seats=2)
    await casino.configure(HERE, seats=3)

    layer = await casino.configuration.configure(casino.caller(BOSS), HERE, None)

    assert (layer.settings.seats, layer.overridden) == (2, set())


async def test_a_change_applies_from_the_next_round(casino):
    await casino.deal("T T 6 T")

    await casino.configure(surrender=False)
    await casino.play(ANN, "surrender")
    await casino.deal("T T 6 T")

    with refused("illegal_move"):
        await casino.play(ANN, "surrender")


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"min_bet": 150}, "setting_range"),
        ({"seats": 8}, "stale"),
        ({"bet_seconds": 4}, "setting_range"),
        ({"penetration": 0.9}, "setting_range"),
        ({"chip_name": "two\nlines"}, "setting_chip_name"),
        ({"chip_emoji": "@everyone"}, "setting_chip_emoji"),
        ({"solo_seconds": 20}, "setting_timers_crossed"),
    ],
)
async def test_a_setting_that_makes_no_sense_is_refused_and_not_stored(casino, changes, reason):
    with refused(reason):
        await casino.configure(**changes)

    assert not (await casino.configuration.layer(Place(GUILD))).overridden


async def test_a_servers_limit_may_not_cross_a_channels(casino):
    await casino.configure(HERE, min_bet=100 * CHIP)

    with refused("setting_bets_crossed", where=HERE.channel_id):
        await casino.configure(max_bet=50 * CHIP)


async def test_a_channel_moved_into_a_category_keeps_limits_that_can_be_met(casino):
    await casino.configure(Place(GUILD, CATEGORY), min_bet=100 * CHIP)
    await casino.configure(HERE, max_bet=50 * CHIP)
    moved = {HERE.channel_id: CATEGORY}

    found = await casino.cashier.settings(HERE._replace(category_id=CATEGORY))

    assert (found.min_bet, found.max_bet) == (50 * CHIP, 50 * CHIP)
    # It blocks no other change.
    layer = await casino.configuration.configure(
        casino.caller(BOSS), Place(GUILD), {"seats": 2}, categories=moved
    )
    assert layer.settings.seats == 2


@pytest.mark.parametrize("name", ["👩\u200d🚀", "سکه\u200cها"])
async def test_the_chips_name_may_have_joiners(casino, name):
    await casino.configure(chip_name=name)

    assert (await casino.cashier.settings(HERE)).chip_name == name
