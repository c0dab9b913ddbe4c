import pytest

from bot.casino.bank.amounts import Share
from bot.game.chips import CHIP, MAX_WALLET
from tests.support.casino import ANN, BOB, BOSS, CAT, race, refused


async def test_looking_at_a_balance_stores_nothing(casino):
    assert await casino.chips(ANN) == 1000
    assert await casino.rows("SELECT * FROM wallets") == []


async def test_a_gift_moves_chips_from_one_wallet_to_the_other(casino):
    await casino.cashier.give(casino.caller(ANN), BOB, Share.HALF)

    assert (await casino.chips(ANN), await casino.chips(BOB)) == (500, 1500)


async def test_a_gift_must_be_above_zero_and_within_the_wallet(casino):
    for chips in (0, -1):
        with refused("amount_not_positive"):
            await casino.give(ANN, BOB, chips)
    with refused("not_enough_chips", balance=1000 * CHIP):
        await casino.give(ANN, BOB, 1001)

    assert await casino.rows("SELECT * FROM ledger") == []


async def test_nobody_gives_to_themselves(casino):
    with refused("gift_to_self"):
        await casino.give(ANN, ANN, 1)


async def test_a_server_may_turn_gifts_off(casino):
    await casino.configure(gifts=False)

    with refused("gifts_off"):
        await casino.give(ANN, BOB, 1)


async def test_a_barred_member_neither_gives_nor_receives(casino):
    await casino.admin.bar(casino.caller(BOSS), ANN, "")

    with refused("barred"):
        await casino.give(ANN, BOB, 1)
    with refused("gift_not_accepted"):
        await casino.give(BOB, ANN, 1)


async def test_a_gift_cannot_overfill_a_wallet(casino):
    await casino.set_chips(BOB, MAX_WALLET // CHIP)

    with refused("wallet_full"):
        await casino.give(ANN, BOB, 1)


async def test_two_gifts_at_once_cannot_spend_the_same_chips(casino):
    outcomes = await race(casino.give(ANN, BOB, 600), casino.give(ANN, CAT, 600))

    assert outcomes == ["accepted", "not_enough_chips"]
    assert await casino.chips(ANN) == 400


async def test_a_repeated_request_gives_once(casino):
    request = casino.caller(ANN)

    outcomes = await race(*(casino.cashier.give(request, BOB, CHIP) for _ in range(2)))

    assert outcomes == ["accepted", "already_done"]
    assert await casino.chips(BOB) == 1001


@pytest.mark.parametrize("damage", ["wallets SET balance = -1", "ledger SET other = 1"])
async def test_the_database_itself_refuses_debts_and_unbalanced_entries(casino, damage):
    await casino.give(ANN, BOB, 1)

    with pytest.raises(Exception, match=r"(?i)check constraint"):
        await casino.execute(f"UPDATE {damage}")
