import pytest

from bot.casino.tables.table import COMPANY_SECONDS
from bot.features.exchange.house_edge import obviously_favours_player
from bot.game.chips import CHIP
from bot.game.rules import PRESETS, Rules
from bot.runtime.caller import Place
from bot.strategy.edge import player_ev
from tests.support.casino import ANN, BOB, BOSS, GUILD, HERE, race, refused

SERVER, CATEGORY = Place(GUILD), Place(GUILD, 77)
IN_CATEGORY = {HERE.channel_id: CATEGORY.channel_id}
GENEROUS = "exchange_rules_favour_player"


def configure(casino, place, changes, **how):
    return casino.configuration.configure(casino.caller(BOSS), place, changes, **how)


def set_rate(casino, rate):
    return casino.exchange_admin.set_terms(casino.caller(BOSS), rate)


@pytest.mark.parametrize("changes", [PRESETS["vegas_strip"].as_dict(), None])
async def test_every_round_has_a_new_shoe_whatever_is_set_until_it_closes(casino, changes):
    await configure(casino, HERE, changes, pin=True)
    with refused("exchange_shuffles"):
        await configure(casino, HERE, {"penetration": 0.5})

    await casino.stack("T T T 7")
    table = await casino.bet(ANN, 10)
    assert table.shoe
    table = await casino.play(ANN, "stand")

    assert table.shoe is None
    await set_rate(casino, 0)
    assert (await casino.cashier.settings(HERE)).rules.penetration == 0.75


async def test_bought_chips_get_a_new_shoe_while_the_exchange_is_closed(casino):
    await set_rate(casino, 0)
    watched = (await casino.deal("T T T 7 T T T 7", BOB)).round_log.commitment
    await casino.play(BOB, "stand")
    assert (await casino.bet(BOB, 10)).round_log.commitment == watched
    await casino.play(BOB, "stand")
    await casino.clock.advance(COMPANY_SECONDS + 1)

    assert (await casino.bet(ANN, 10)).round_log.commitment != watched


@pytest.mark.parametrize("place", [SERVER, HERE])
async def test_rules_that_favour_the_player_are_refused_in_either_order(casino, place):
    generous = {"blackjack_pays": "2:1"}
    with refused(GENEROUS, where=place.channel_id):
        await configure(casino, place, generous)
    await set_rate(casino, 0)

    outcomes = await race(configure(casino, place, generous), set_rate(casino, CHIP))
    assert sorted(outcomes) == ["accepted", GENEROUS]

    await set_rate(casino, 0)
    await configure(casino, place, generous)
    with refused(GENEROUS, where=place.channel_id):
        await set_rate(casino, CHIP)


@pytest.mark.slow
async def test_layers_are_judged_together_by_the_solver(casino):
    """One deck favours the player unless blackjack pays less, or the other rules are mean."""
    await configure(casino, SERVER, {"blackjack_pays": "6:5"})
    await configure(casino, CATEGORY, {"blackjack_pays": "3:2"})
    await configure(casino, HERE, {"decks": 1})

    with refused(GENEROUS, where=HERE.channel_id):
        await configure(casino, SERVER, None)
    await casino.exchange_admin.close_if_rules_favour_player(GUILD, {})
    assert (await casino.exchange_admin.overview(GUILD)).terms.rate
    await casino.exchange_admin.close_if_rules_favour_player(GUILD, IN_CATEGORY)
    assert not (await casino.exchange_admin.overview(GUILD)).terms.rate

    await configure(casino, HERE, PRESETS["single_deck"].as_dict(), pin=True)
    await set_rate(casino, CHIP)


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [
        Rules(decks=2, resplit_aces=True),
        Rules(decks=1, resplit_aces=True, hole_card=False, blackjack_pays="6:5"),
        Rules(
            decks=8,
            blackjack_pays="2:1",
            hole_card=False,
            dealer_hits_soft_17=True,
            double_on="10-11",
            max_hands=1,
            surrender=False,
        ),
    ],
)
def test_what_is_obvious_holds_at_the_rules_that_come_nearest(rules):
    assert obviously_favours_player(rules) is (player_ev(rules) > 0)
