from decimal import Decimal

import pytest

from bot.casino.jobs.pause import Paused
from bot.game.chips import CHIP
from bot.runtime.caller import Place
from bot.runtime.shards import Shards
from tests.casino.jobs.support import cut_off, everything_stored
from tests.support.casino import ANN, BOB, BOSS, GUILD, OTHER_GUILD, Casino, race, refused


@pytest.fixture
def chips(casino):
    return casino.chips_api


async def test_a_new_member_has_the_servers_starting_chips_and_looking_stores_nothing(
    casino, chips
):
    await casino.configure(starting_chips=300 * CHIP)

    assert repr(await chips.balance(GUILD, ANN.id)) == "Decimal('300')"
    assert await casino.rows("SELECT * FROM wallets") == []
    assert await chips.add(GUILD, ANN.id, Decimal("7.50"), reason="Tip") == Decimal("307.5")
    assert await chips.spend(GUILD, BOB.id, 300, reason="Hat") == 0
    assert await chips.balance(OTHER_GUILD, ANN.id) == 1000


async def test_a_key_is_used_once_for_each_member_even_at_the_same_moment(casino, chips):
    await race(*(chips.add(GUILD, ANN.id, 50, reason="Shift", key="start") for _ in range(5)))

    assert await chips.balance(GUILD, ANN.id) == 1050
    assert await chips.add(GUILD, BOB.id, 50, reason="Shift", key="start") == 1050
    assert [await chips.add(GUILD, BOB.id, 1, reason="No key") for _ in range(2)] == [1051, 1052]


@pytest.mark.parametrize("since", ["nothing", "pruning", "deletion", "format 3"])
async def test_a_key_that_comes_back_with_another_call_is_refused(casino, chips, since):
    await chips.spend(GUILD, ANN.id, 50, reason="Hat", key="k")
    if since == "pruning":
        await casino.housekeeping.prune(GUILD, before=int(casino.clock.now()) + 1)
    elif since == "deletion":
        await casino.privacy.delete(casino.caller(ANN))
    elif since == "format 3":
        await casino.db.write(GUILD, lambda tx: tx.run("UPDATE cog_keys SET call_digest = ''"))
    balance = await chips.balance(GUILD, ANN.id)

    for call, amount, reason in (
        (chips.spend, 1_000_000, "Hat"),
        (chips.add, 50, "Hat"),
        (chips.spend, 50, "Coat"),
    ):
        with refused("key_used"):
            await call(GUILD, ANN.id, amount, reason=reason, key="k")

    assert await chips.spend(GUILD, ANN.id, Decimal("50.00"), reason="Hat", key="k") == balance


async def test_an_old_key_whose_entry_is_gone_pays_nothing_and_passes_no_charge(casino, chips):
    await chips.add(GUILD, ANN.id, 50, key="k")
    await casino.db.write(GUILD, lambda tx: tx.run("UPDATE cog_keys SET call_digest = ''"))
    await casino.housekeeping.prune(GUILD, before=int(casino.clock.now()) + 1)

    assert await chips.add(GUILD, ANN.id, 50, key="k") == 1050
    with refused("key_used"):
        await chips.spend(GUILD, ANN.id, 50, key="k")


async def test_a_key_outlasts_the_pruning_of_its_entry(casino, chips):
    await chips.add(GUILD, ANN.id, 50, key="welcome")
    await chips.spend(GUILD, ANN.id, 20, key="hat")

    await casino.housekeeping.prune(GUILD, before=int(casino.clock.now()) + 1)

    assert await casino.rows("SELECT kind FROM ledger") == [("carried",)]
    assert await chips.add(GUILD, ANN.id, 50, key="welcome") == 1030
    assert await chips.spend(GUILD, ANN.id, 20, key="hat") == 1030


async def test_a_deletion_repeats_no_claim_and_a_repeat_stores_nothing(casino, chips):
    await chips.add(GUILD, ANN.id, 50, key=f"shift:{ANN.id}")
    await casino.privacy.delete(casino.caller(ANN))

    assert await chips.add(GUILD, ANN.id, 50, key=f"shift:{ANN.id}") == 0
    assert str(ANN.id) not in str(await everything_stored(casino))


@pytest.mark.parametrize("has_landed", [False, True])
async def test_a_call_that_failed_pays_once_when_it_is_repeated(casino, chips, has_landed):
    def pay():
        return chips.add(GUILD, ANN.id, 50, key="shift")

    assert await cut_off(casino, pay, after_batches=0, loses_reply=has_landed)

    assert await pay() == 1050


async def test_a_refused_spend_changes_nothing_and_leaves_its_key_unused(casino, chips):
    with refused("not_enough_chips"):
        await chips.spend(GUILD, ANN.id, 1001, reason="Hat", key=1)
    assert await casino.rows("SELECT * FROM wallets") == []

    spends = (chips.spend(GUILD, ANN.id, 400, reason="Hat", key=key) for key in (1, 2, 3))
    assert await race(*spends) == ["accepted", "accepted", "not_enough_chips"]


async def test_the_limits_of_a_grant_and_a_gift_hold(casino, chips):
    assert await chips.add(GUILD, ANN.id, 10**12 - 1000, key="all") == 10**12
    assert await chips.add(GUILD, ANN.id, 10**12 - 1000, key="all") == 10**12
    with refused("wallet_full"):
        await chips.add(GUILD, ANN.id, Decimal("0.01"))

    await casino.configure(daily_chips=0)
    await casino.set_chips(BOB, 0)
    await casino.cashier.daily(casino.caller(BOB))
    await chips.add(GUILD, BOB.id, 20)
    with refused("gift_of_top_up"):
        await chips.spend(GUILD, BOB.id, 21)
    assert await chips.spend(GUILD, BOB.id, 20) == 100

    await casino.admin.bar(casino.caller(BOSS), ANN, "")
    with refused("barred"):
        await chips.spend(GUILD, ANN.id, 1)


async def test_a_deletion_leaves_no_reason_or_key_and_gives_no_second_start(casino, chips):
    await chips.spend(GUILD, ANN.id, 1000, reason="Ann's hat", key=f"hat:{ANN.id}")
    assert (await casino.download(ANN))["ledger"][-1]["note"] == "Ann's hat"

    await casino.privacy.delete(casino.caller(ANN))

    kept = str(await casino.rows("SELECT * FROM ledger"))
    assert "hat" not in kept
    assert str(ANN.id) not in kept
    assert (await casino.cashier.balance(Place(GUILD), ANN.id))[0].balance == 0


async def test_a_paused_server_is_neither_read_nor_changed(casino, chips):
    casino.gate.pause(GUILD, "job", "season")
    for call in (chips.balance(GUILD, ANN.id), chips.add(GUILD, ANN.id, 1)):
        with pytest.raises(Paused, match="waiting for its season"):
            await call


async def test_bad_arguments_name_their_cause(tmp_path):
    good = {"guild_id": GUILD, "user_id": ANN.id, "amount": 1, "reason": "", "key": None}
    bad = {
        TypeError: {
            "amount": [1.5, "5", True, None],
            "guild_id": [None, str(GUILD)],
            "user_id": [ANN, True],
            "reason": [None],
            "key": [b"x", True],
        },
        ValueError: {
            "amount": [0, -1, 10**16, 10**5000, *map(Decimal, ("0.001", "NaN", "Inf", "1e99999"))],
            "guild_id": [0, 2**63, OTHER_GUILD],
            "user_id": [-1],
            "reason": ["x" * 101, "a\0", "\ud800"],
            "key": [""],
        },
    }
    async with Casino(str(tmp_path / "blackjack.db")) as casino:
        await casino.restart(shards=Shards(2, ((GUILD >> 22) % 2,)))
        for error, arguments in bad.items():
            for name, values in arguments.items():
                for value in values:
                    for call in (casino.chips_api.add, casino.chips_api.spend):
                        with pytest.raises(error, match=f"^{name} .{{,120}}$"):
                            await call(**good | {name: value})
        assert await casino.rows("SELECT * FROM ledger") == []
