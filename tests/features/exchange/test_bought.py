"""Only bought chips and their share of winnings become cash, and only their owner loses them."""

from fractions import Fraction
from random import Random

import pytest

from bot.casino.bank.amounts import Share
from bot.casino.bank.bought import BoughtShare
from bot.casino.bank.ledger import Kind
from bot.casino.bank.wallet import Wallet
from bot.clock import DAY
from bot.features.economy.import_preview import changes
from bot.features.exchange.transfers import Direction
from bot.game.chips import CHIP, MAX_WALLET
from bot.game.hand import Action
from tests.features.tournaments.support import Night
from tests.support.casino import BOB, BOSS, CAT, GUILD, NEXT_DOOR, problems_of, refused

WIN, LOSE, ELEVEN_LOSES = "T 9 T 8", "T T 8 T", "6 T 5 T 2"


async def buy(casino, chips, member=BOB):
    await casino.exchange.transfer(casino.caller(member), Direction.IN, chips * CHIP)


async def take_out(casino, amount=Share.ALL, member=BOB):
    amount = amount if isinstance(amount, Share) else amount * CHIP
    await casino.exchange.transfer(casino.caller(member), Direction.OUT, amount)


async def kinds(casino, member=BOB):
    """Their bought chips, and their others."""
    wallet = await casino.wallet(member)
    return wallet.bought / CHIP, wallet.other / CHIP


async def reset(casino, season=1):
    await casino.seasons.end(casino.caller(BOSS), season, keep_wallets=False)


async def bring_in(casino, chips):
    await casino.balances.set_all(casino.caller(BOSS), {BOB.id: chips * CHIP})


async def test_free_chips_never_become_cash(casino, boat):
    async def none_comes_out():
        assert await casino.chips(BOB) > 0
        for amount in (10, Share.ALL):
            with refused("exchange_not_bought", most=0):
                await take_out(casino, amount)

    await casino.cashier.daily(casino.caller(BOB))
    await casino.give(CAT, BOB, 500)
    await casino.chips_api.add(GUILD, BOB.id, 500)
    await casino.admin.adjust(casino.caller(BOSS), Kind.GRANT, BOB, 500 * CHIP, "")
    await casino.deal(WIN, BOB, bet=1000)
    await casino.play(BOB, "stand")
    await none_comes_out()
    await reset(casino)
    await none_comes_out()
    await bring_in(casino, 25_000)
    await none_comes_out()
    assert boat.log == []


async def test_a_reset_and_an_import_leave_bought_chips_on_top(casino, boat):
    await buy(casino, 5000)
    await casino.deal(WIN, BOB, bet=600)

    await reset(casino)
    assert await kinds(casino) == (5000, 1000)
    [shown] = await casino.db.read(lambda tx: changes(tx, GUILD, {BOB.id: 70 * CHIP}))
    await bring_in(casino, 70)
    assert await kinds(casino) == (5000, 70)
    assert shown.after == 5070 * CHIP
    await bring_in(casino, MAX_WALLET // CHIP)
    assert await kinds(casino) == (5000, MAX_WALLET // CHIP - 5000)

    await take_out(casino)
    assert boat.cash[BOB.id] == 5000


async def test_a_top_up_holds_back_only_its_own_share_of_a_win(casino, boat):
    await casino.configure(daily_chips=0)
    await casino.set_chips(BOB, 0)
    await casino.cashier.daily(casino.caller(BOB))
    await buy(casino, 5000)

    await casino.deal(WIN, BOB, bet=5000)
    await casino.play(BOB, "stand")

    assert await kinds(casino) == (9901.96, 198.04)
    await casino.give(BOB, CAT, 900)
    assert (await kinds(casino), await kinds(casino, CAT)) == ((9001.96, 198.04), (900, 1000))
    await take_out(casino)
    assert boat.cash[BOB.id] == 4500 + 900


@pytest.mark.parametrize(
    ("cards", "moves", "net"),
    [
        (WIN, "stand", 400),
        (LOSE, "stand", -400),
        ("A 9 T 8", "", 600),
        (ELEVEN_LOSES, "double", -800),
        ("8 T 8 7 T T", "split stand stand", 800),
        ("T T 6 T", "surrender", -200),
        ("T A T T", "insure", 0),
        ("T A T 9", "insure stand", -200),
    ],
)
async def test_every_stake_and_payout_is_in_the_seats_share(casino, cards, moves, net):
    await buy(casino, 3000)

    await casino.deal(cards, BOB, bet=400)
    await casino.play(BOB, moves)

    assert await kinds(casino) == (3000 + net * 3 / 4, 1000 + net / 4)


async def test_buying_in_on_a_good_hand_wins_no_bought_chips(casino):
    await casino.deal(WIN, BOB, bet=1000)
    await buy(casino, 9000)
    await casino.play(BOB, "stand")

    assert await kinds(casino) == (9000, 2000)


@pytest.mark.parametrize("lacks", ["bought", "other"])
async def test_a_move_that_lacks_its_share_is_unaffordable(casino, lacks):
    await buy(casino, 1000)
    await casino.deal(ELEVEN_LOSES, BOB, bet=400)
    await (take_out(casino) if lacks == "bought" else casino.give(BOB, CAT, 800))
    await casino.settle()

    table = await casino.tables.current(casino.caller(BOB))
    assert table.players[0].balance == 800 * CHIP
    assert Action.DOUBLE not in table.affordable(0)
    with refused("stake_out_of_share"):
        await casino.play(BOB, "double")
    assert (await casino.play(BOB, "hit")).round_log.short_of_chips == (0,)


async def test_insurance_is_for_what_the_share_allows(casino):
    await buy(casino, 1000)
    await casino.deal("T A T T", BOB, bet=400)
    await take_out(casino, 750)

    table = await casino.play(BOB, "insure")

    assert table.round_log.round.seats[0].insurance == 100 * CHIP


async def test_two_tables_and_a_changed_bet_each_keep_their_own_share(casino):
    await casino.deal(WIN, BOB, bet=500)
    await casino.tables.open(casino.caller(BOB, NEXT_DOOR))
    await casino.bet(BOB, 100, NEXT_DOOR)
    await buy(casino, 1500)
    await casino.bet(BOB, 200, NEXT_DOOR)
    assert await kinds(casino) == (1350, 450)
    assert await problems_of(casino.db) == []

    await casino.play(BOB, "stand")
    await casino.admin.void(casino.caller(BOSS), NEXT_DOOR.channel_id)

    assert await kinds(casino) == (1500, 1500)


async def test_payments_take_other_chips_first(casino):
    await buy(casino, 1000)

    await casino.chips_api.spend(GUILD, BOB.id, 300)
    await casino.admin.adjust(casino.caller(BOSS), Kind.TAKE, BOB, 300 * CHIP, "")
    assert await kinds(casino) == (1000, 400)
    await casino.give(BOB, CAT, 500)
    await casino.chips_api.spend(GUILD, BOB.id, 100)
    await casino.chips_api.add(GUILD, BOB.id, 100)

    assert (await kinds(casino), await kinds(casino, CAT)) == ((800, 100), (100, 1400))


@pytest.mark.parametrize("ending", ["withdrawn", "cancelled", "reset"])
async def test_a_fee_comes_back_as_it_was_paid(casino, ending):
    await buy(casino, 1000)
    night = Night(casino)
    await night.open(BOB, CAT, fee=900)
    await night.open(BOB, fee=300, place=NEXT_DOOR)
    assert await kinds(casino) == (800, 0)

    if ending == "reset":
        await reset(casino)
    else:
        await (night.withdraw(BOB) if ending == "withdrawn" else night.cancel())

    assert await kinds(casino) == (1000, 1000 if ending == "reset" else 100)


async def test_closing_pruning_and_time_leave_bought_chips(casino, boat):
    await buy(casino, 3000)
    await casino.deal(WIN, BOB, bet=400)
    await casino.play(BOB, "stand")
    await casino.exchange_admin.set_terms(casino.caller(BOSS), 0)
    await casino.clock.advance(DAY)
    await casino.housekeeping.prune(GUILD, int(casino.clock.now()))
    await casino.exchange_admin.set_terms(casino.caller(BOSS), 5 * CHIP)

    await take_out(casino)

    assert boat.cash[BOB.id] == 4700 + 660


async def test_the_audit_finds_free_chips_that_count_as_bought(casino):
    await buy(casino, 100)
    await take_out(casino, 30)
    forge = (
        "UPDATE ledger SET bought = bought + ? WHERE kind = 'start' AND user_id = ?",
        "UPDATE wallets SET bought = bought + ? WHERE user_id = ?",
    )
    for sql in forge:
        await casino.execute(sql, 1, BOB.id)
    problem, entry = await problems_of(casino.db)
    for sql in forge:
        await casino.execute(sql, -1, BOB.id)

    assert "1070.01 chips count as bought" in problem
    assert "paid out comes to 1070," in problem
    assert "counts free chips as bought" in entry


def test_a_share_rounds_against_the_member_and_offers_exactly_what_can_be_paid():
    random = Random(1)
    for _ in range(3000):
        total = random.randint(1, 60)
        share, staked = BoughtShare(random.randint(0, total), total), random.randint(1, total)
        net, bought = random.randint(-staked, 2 * staked), random.randint(0, 20)
        wallet = Wallet(1, 2, balance=bought + random.randint(0, 20), bought=bought)

        assert 0 <= net * Fraction(*share) - share.of_net(net) < 1
        assert 0 <= share.of_stake(staked) + share.of_net(net) <= staked + net
        most = share.most_to_add(staked, wallet)
        for more in range(wallet.balance + 2):
            needed = share.of_stake(staked + more) - share.of_stake(staked)
            assert (more <= most) == (needed <= bought and more - needed <= wallet.other)
