"""Cards are in the order dealt: the player's, the up card, the player's, the hole card, draws."""

import pytest

from bot.casino.bank.amounts import Share
from bot.casino.tables.betting import Bet, Seating, Shown
from bot.casino.tables.table import SHARED
from bot.game.chips import CHIP
from bot.game.hand import Action
from bot.runtime.caller import Place
from tests.support.casino import ANN, BOB, BOSS, CAT, GUILD, HERE, NEXT_DOOR, refused
from tests.support.shoes import secret_dealing


@pytest.mark.parametrize(
    ("cards", "moves", "net"),
    [
        pytest.param("T T T 7", "stand", 10, id="a win pays the bet"),
        pytest.param("T T T T", "stand", 0, id="a push nets nothing"),
        pytest.param("T T 7 T", "stand", -10, id="a loss costs the bet"),
        pytest.param("A 9 T", "", 15, id="a blackjack pays 3 to 2"),
        pytest.param("T T 6 T", "surrender", -5, id="a surrender costs half"),
        pytest.param("5 T 6 T T", "double", 20, id="a double wins twice"),
        pytest.param("T A T T", "insure", 0, id="insurance makes up for a blackjack"),
        pytest.param("T A T 7", "insure stand", 5, id="insurance is lost with no blackjack"),
        pytest.param("A A T T", "even_money", 10, id="even money pays the bet"),
        pytest.param("A T A 7 A 6", "hit hit stand", 10, id="A A A 6 beats 17"),
        pytest.param("A T A 7 T", "hit stand", -10, id="A A 10 is 12"),
        pytest.param("T 7 T A", "stand", 10, id="the dealer stands on soft 18"),
        pytest.param("T T 8 7", "stand", 10, id="the dealer does not chase 18"),
        pytest.param("T T T 6 A 5", "hit", 0, id="21 pushes 21"),
        pytest.param("A T A T T T", "split", 20, id="split aces with tens pay 1 to 1"),
        pytest.param("T T T 6 T T", "hit", -10, id="a bust loses though the dealer would bust"),
    ],
)
async def test_a_round_moves_the_wallet_by_its_result(casino, cards, moves, net):
    await casino.deal(cards)

    await casino.play(ANN, moves)

    wallet = await casino.wallet(ANN)
    assert (wallet.balance, wallet.held) == ((1000 + net) * CHIP, 0)


async def test_a_drawn_21_loses_to_a_dealers_blackjack(casino):
    await casino.configure(peek_on_ten=False)
    await casino.deal("T T T A A")

    await casino.play(ANN, "hit")

    assert await casino.chips(ANN) == 990


async def test_cards_stay_in_the_order_dealt(casino):
    await casino.deal("9 T 5 T 2")
    await casino.play(ANN, "hit")

    [hand] = (await casino.tables.find(HERE)).open_round.seats[0].hands

    assert [card[0] for card in hand.cards] == ["9", "5", "2"]


async def test_giving_the_wallet_away_during_a_hand_dodges_no_loss(casino):
    await casino.deal("T T 7 T", bet=100)

    await casino.cashier.give(casino.caller(ANN), BOB, Share.ALL)
    await casino.play(ANN, "stand")

    assert (await casino.chips(ANN), await casino.chips(BOB)) == (0, 1900)


async def test_receiving_a_chip_during_a_hand_leaves_its_buttons_working(casino):
    shown = await casino.deal("T T T 7")

    await casino.give(BOB, ANN, 1)
    await casino.settle()
    await casino.click(ANN, "stand", shown)

    assert await casino.chips(ANN) == 1011


async def test_a_gift_brings_a_double_within_reach(casino):
    shown = await casino.deal("T T T 7", bet=600)

    await casino.give(BOB, ANN, 200)
    await casino.settle()

    assert Action.DOUBLE not in shown.affordable(0)
    assert Action.DOUBLE in casino.shown[-1].affordable(0)


async def test_an_import_brings_a_double_within_reach(casino):
    await casino.deal("T T T 7", bet=1000)

    await casino.balances.set_all(casino.caller(BOSS), {ANN.id: 5000 * CHIP})
    await casino.settle()

    assert Action.DOUBLE in casino.shown[-1].affordable(0)


async def test_a_bet_in_one_channel_puts_a_double_in_another_out_of_reach(casino):
    shown = await casino.deal("T T T 7", bet=400)

    await casino.deal("T T T 7", bet=400, place=NEXT_DOOR)
    await casino.settle()

    assert Action.DOUBLE in shown.affordable(0)
    assert (casino.shown[-1].place, len(casino.shown)) == (HERE, 3)
    assert Action.DOUBLE not in casino.shown[-1].affordable(0)


@pytest.mark.parametrize("move", ["split", "double"])
async def test_a_move_beyond_the_wallet_is_refused_and_the_hand_plays_on(casino, move):
    await casino.set_chips(ANN, 16)
    shown = await casino.deal("T T T 6 T")

    with refused("not_enough_chips", needed=10 * CHIP, balance=6 * CHIP):
        await casino.click(ANN, move, shown)
    table = await casino.click(ANN, "stand", shown)

    assert len(table.round_log.round.dealer) == 3
    assert await casino.chips(ANN) == 26


async def test_insurance_is_for_what_the_wallet_has_left(casino):
    await casino.set_chips(ANN, 12)
    await casino.deal("T A T T")

    await casino.play(ANN, "insure")

    assert await casino.chips(ANN) == 6


async def test_a_bet_outside_the_limits_is_refused_naming_them_and_leaves_no_trace(casino):
    for chips in (0, -1, 100_001):
        with refused("bet_range", least=CHIP, most=100_000 * CHIP):
            await casino.bet(ANN, chips)

    assert await casino.rows("SELECT 1 FROM ledger UNION SELECT 1 FROM tables") == []


async def test_a_bet_is_whole_chips_from_the_wallet(casino):
    with refused("bet_fraction", below=2 * CHIP, above=3 * CHIP):
        await casino.tables.bet(casino.caller(ANN), Bet(250))
    with refused("bet_above_wallet", most=1000 * CHIP):
        await casino.bet(ANN, 1001)
    await casino.set_chips(ANN, 0)
    with refused("broke"):
        await casino.tables.bet(casino.caller(ANN), Bet(Share.ALL))


async def test_all_in_stops_at_the_table_limit(casino):
    await casino.configure(max_bet=50 * CHIP)

    table, _ = await casino.tables.bet(casino.caller(ANN), Bet(Share.ALL))

    assert table.players[0].bet == 50 * CHIP


async def test_bet_again_stakes_only_what_that_round_showed_for_the_member(casino):
    await casino.deal("A A 9 T T", ANN, BOB, bet=10)
    await casino.bet(ANN, 500, NEXT_DOOR)

    def again(member, after_round):
        return casino.tables.bet(casino.caller(member), Bet(Shown.LAST_BET, SHARED, after_round))

    for member, after_round in ((CAT, 1), (ANN, 0)):
        with refused("no_amount_shown"):
            await again(member, after_round)
    table, _ = await again(ANN, 1)

    assert table.bet_of(ANN.id).bet == 10 * CHIP


async def test_a_bet_during_ones_own_hand_stakes_nothing(casino):
    await casino.deal("T T T 7")

    _, seating = await casino.tables.bet(casino.caller(ANN), Bet(50 * CHIP))

    assert seating is Seating.STILL_PLAYING
    assert await casino.chips(ANN) == 990


async def test_a_round_that_ends_on_the_deal_is_followed_at_once_by_the_next(casino):
    await casino.deal("A 9 T")

    table, seating = await casino.tables.bet(casino.caller(ANN), Bet(CHIP))

    assert (table.number, seating) == (2, Seating.DEALT)


async def test_play_is_allowed_only_in_the_named_channels_and_their_threads(casino):
    await casino.configure(play_channels=(HERE.channel_id,))

    assert (await casino.bet(ANN, 1, Place(GUILD, 55, HERE.channel_id))).number == 1
    with refused("play_elsewhere", channels=(HERE.channel_id,)):
        await casino.bet(ANN, 1, NEXT_DOOR)


async def test_a_channels_first_bet_can_lose_the_last_chip_on_the_deal(casino):
    casino.tables.new_secret = lambda: secret_dealing("T T 7 A")

    table = await casino.bet(ANN, 1000)

    assert (await casino.chips(ANN), table.players[0].claim_at) == (0, casino.clock.now())
