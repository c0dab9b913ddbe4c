import asyncio

import pytest

from bot.casino.bank.amounts import Share
from bot.casino.bank.ledger import Kind
from bot.clock import DAY, HOUR, MINUTE
from bot.features.exchange.admin import close_after_restore
from bot.features.exchange.transfers import Direction, State
from bot.game.chips import CHIP, MAX_WALLET
from bot.store.base import Unavailable, Uncertain
from bot.store.schema import guild_tables
from tests.support.casino import ANN, BOB, BOSS, GUILD, problems_of, race, refused

IN, OUT = Direction


async def move(casino, direction, chips, member=ANN, **how):
    amount = chips if isinstance(chips, Share) else round(chips * CHIP)
    return await casino.exchange.transfer(casino.caller(member), direction, amount, **how)


async def state_after(*what, **how):
    return (await move(*what, **how)).transfer.state


async def holdings(casino, boat):
    return await casino.chips(ANN), boat.cash[ANN.id]


async def in_doubt(casino):
    return (await casino.exchange_admin.overview(GUILD)).in_doubt


async def settle(casino, boat, doubt=None):
    """As an admin does, by UnbelievaBoat's log."""
    doubt = doubt or (await in_doubt(casino))[0]
    found = any(change.reason == doubt.reason for change in boat.log)
    await casino.exchange_admin.settle(
        casino.caller(BOSS), doubt.key, doubt.step, has_arrived=found
    )


async def set_terms(casino, **terms):
    await casino.exchange_admin.set_terms(casino.caller(BOSS), **terms)


@pytest.mark.parametrize(
    ("direction", "chips", "after"),
    [
        (IN, 100, (1100, 4990)),
        (OUT, 100, (900, 5010)),
        (IN, 19.99, (1010, 4999)),
        (OUT, 19.99, (990, 5001)),
        (IN, Share.ALL, (51_000, 0)),
        (OUT, Share.HALF, (500, 5050)),
    ],
)
async def test_whole_cash_moves_and_the_sum_stays(casino, boat, direction, chips, after):
    assert await state_after(casino, direction, chips) == State.DONE
    assert await holdings(casino, boat) == after


@pytest.mark.parametrize(
    ("direction", "chips", "cash", "reason"),
    [
        (IN, 9.99, 5000, "exchange_too_small"),
        (OUT, 9.99, 5000, "exchange_too_small"),
        (IN, -10, 5000, "amount_not_positive"),
        (OUT, 0, 5000, "amount_not_positive"),
        (IN, 100, 9, "exchange_too_little_cash"),
        (IN, Share.ALL, -4, "exchange_too_little_cash"),
        (IN, 10, "-Infinity", "exchange_too_little_cash"),
        (IN, 10, "Infinity", "exchange_unlimited_cash"),
        (OUT, 10, "Infinity", "exchange_unlimited_cash"),
        (IN, 10, 2**60, "exchange_unlimited_cash"),
        (IN, 10, "NaN", "exchange_unreachable"),
        (IN, 10, None, "exchange_unreachable"),
        (IN, 10**12, 10**12, "wallet_full"),
        (OUT, 1010, 5000, "exchange_not_bought"),
    ],
)
async def test_what_is_refused_changes_no_cash(casino, boat, direction, chips, cash, reason):
    boat.cash[ANN.id] = cash

    with refused(reason):
        await move(casino, direction, chips)

    assert "PATCH" not in boat.requests
    assert await casino.chips(ANN) == 1000


@pytest.mark.parametrize(("direction", "moved"), [(IN, (1100, 4990)), (OUT, (900, 5010))])
@pytest.mark.parametrize("fate", ["lost", "dropped", "502", "garbled"])
async def test_a_doubt_waits_for_an_admin_and_is_settled_once(casino, boat, direction, moved, fate):
    boat.fates.append(fate)
    assert await state_after(casino, direction, 100) == State.IN_DOUBT
    await casino.clock.advance(MINUTE)
    assert await casino.chips(ANN) == min(1000, moved[0])

    [doubt] = await in_doubt(casino)
    assert await race(*(settle(casino, boat, doubt) for _ in "12")) == [
        "accepted",
        "transfer_settled",
    ]

    assert await holdings(casino, boat) == ((1000, 5000) if fate == "dropped" else moved)
    assert boat.requests.count("PATCH") == 1


@pytest.mark.parametrize("direction", Direction)
async def test_a_429_is_waited_out_or_else_undoes_the_transfer(casino, boat, direction):
    boat.fates += ["429"] * 3 + ["long429", "429"]

    for _ in range(2):
        transfer, refusal = await move(casino, direction, 100)
        assert (transfer.state, refusal.reason) == (State.FAILED, "exchange_unreachable")
        assert await holdings(casino, boat) == (1000, 5000)

    assert await state_after(casino, direction, 100) == State.DONE
    assert len(boat.log) == 1


@pytest.mark.parametrize(
    ("fate", "reason"), [("blocked", "exchange_unreachable"), ("throttled", "exchange_unreachable")]
)
async def test_a_page_from_cloudflare_is_not_taken_for_the_apis_answer(casino, boat, fate, reason):
    boat.fates.append(fate)

    transfer, refusal = await move(casino, IN, 100)

    assert (transfer.state, refusal.reason) == (State.FAILED, reason)


@pytest.mark.parametrize(
    ("cash", "has_arrived", "chips_back"), [(50, False, 450), (50, True, 0), (5, False, 50)]
)
async def test_cash_that_rose_by_less_than_was_sent_is_in_doubt(
    casino, boat, cash, has_arrived, chips_back
):
    await move(casino, IN, 500)
    boat.fates.append("clamped")
    assert await state_after(casino, OUT, cash * 10) == State.IN_DOUBT
    chips = await casino.chips(ANN)

    [doubt] = await in_doubt(casino)
    boss = casino.caller(BOSS)
    await casino.exchange_admin.settle(boss, doubt.key, doubt.step, has_arrived=has_arrived)

    assert await holdings(casino, boat) == (chips + chips_back, 4950 + cash // 10)
    assert await in_doubt(casino) == []


@pytest.mark.parametrize("is_mended_by_hand", [True, False])
async def test_a_put_back_that_keeps_being_refused_is_left_to_an_admin(
    casino, boat, is_mended_by_hand
):
    boat.fates += ["spent", "403", "403", "403"]
    await move(casino, IN, 100)
    for _ in range(5):
        await casino.clock.advance(MINUTE)
    assert boat.cash[ANN.id] == -10

    [doubt] = await in_doubt(casino)
    boat.cash[ANN.id] += 10 * is_mended_by_hand
    boss = casino.caller(BOSS)
    await casino.exchange_admin.settle(boss, doubt.key, doubt.step, has_arrived=is_mended_by_hand)
    await casino.clock.advance(MINUTE)

    assert boat.cash[ANN.id] == 0
    await casino.privacy.delete(casino.caller(ANN))


async def test_an_outage_leaves_no_doubt(casino, boat):
    boat.is_down = True

    with refused("exchange_unreachable"):
        await move(casino, OUT, 100)

    assert await casino.rows("SELECT * FROM transfers") == []


async def test_five_at_once_and_a_repeated_request_move_the_cash_once(casino, boat):
    outcomes = await race(*(move(casino, IN, 50_000) for _ in range(5)))
    caller = casino.caller(ANN)
    await casino.exchange.transfer(caller, OUT, 10 * CHIP)

    with refused("already_done"):
        await casino.exchange.transfer(caller, OUT, 10 * CHIP)
    assert outcomes == ["accepted", *["transfer_under_way"] * 4]
    assert await holdings(casino, boat) == (50_990, 1)


async def test_an_overdraft_is_put_back_through_a_429_and_a_lost_request(casino, boat):
    boat.fates += ["spent", "long429", "long429", "dropped"]

    transfer, refusal = await move(casino, IN, 100)
    await casino.settle()
    assert (transfer.state, refusal.reason) == (State.OWED, "exchange_overdrawn")
    await casino.clock.advance(MINUTE)
    await casino.clock.advance(DAY)
    assert await holdings(casino, boat) == (1000, -10)
    await settle(casino, boat)
    await casino.settle()

    assert await holdings(casino, boat) == (1000, 0)
    assert await casino.rows("SELECT state FROM transfers") == [("failed",)]


@pytest.mark.parametrize("direction", Direction)
@pytest.mark.parametrize(("nth", "lands"), [(1, True), (1, False), (2, True), (2, False)])
async def test_a_commit_that_fails_needs_no_admin(casino, boat, monkeypatch, direction, nth, lands):
    write, writes = casino.db.write, []

    async def failing(guild_id, work, **how):
        writes.append(work)
        if len(writes) != nth:
            return await write(guild_id, work, **how)
        if lands:
            await write(guild_id, work, **how)
        raise Uncertain("No answer.")

    monkeypatch.setattr(casino.db, "write", failing)
    [outcome] = await asyncio.gather(move(casino, direction, 100), return_exceptions=True)
    await casino.settle()

    moved = (1100, 4990) if direction is IN else (900, 5010)
    assert isinstance(outcome, Unavailable) == (nth == 1)
    assert await holdings(casino, boat) == ((1000, 5000) if nth == 1 else moved)
    assert await in_doubt(casino) == []


async def test_a_doubt_is_paid_at_its_own_rate_whatever_has_happened_since(casino, boat):
    boat.fates.append("lost")
    await move(casino, IN, 100)
    await set_terms(casino, rate=0)
    await casino.seasons.end(casino.caller(BOSS), 1, keep_wallets=False)
    await casino.admin.bar(casino.caller(BOSS), ANN, "")
    await casino.admin.adjust(casino.caller(BOSS), Kind.SET, ANN, MAX_WALLET, "")
    with refused("transfers_in_doubt"):
        await casino.privacy.delete(casino.caller(ANN))

    await settle(casino, boat)

    assert (await casino.wallet(ANN)).balance == MAX_WALLET + 100 * CHIP


async def test_doubts_do_not_pile_up(casino, boat):
    boat.fates += ["dropped"] * 3
    for _ in range(3):
        await move(casino, OUT, 10)

    with refused("transfers_in_doubt"):
        await move(casino, OUT, 10)


async def test_the_rate_that_was_shown_must_still_hold(casino, boat):
    with refused("exchange_rate_changed"):
        await move(casino, IN, 100, rate=20 * CHIP)
    await set_terms(casino, rate=0)
    with refused("exchange_closed"):
        await move(casino, IN, 100)
    assert boat.log == []


async def test_a_bar_stops_both_ways(casino):
    await casino.admin.bar(casino.caller(BOSS), BOB, "")
    for direction in Direction:
        with refused("barred"):
            await move(casino, direction, 10, BOB)


async def test_the_cap_starts_afresh_at_the_servers_midnight(casino):
    await casino.configure(time_zone="Asia/Tokyo")
    await set_terms(casino, daily_cap=300 * CHIP)
    await move(casino, OUT, 300)
    with refused("exchange_over_cap", next=casino.clock.now() + 3 * HOUR):
        await move(casino, OUT, 10)

    await casino.clock.advance(3 * HOUR)

    assert await state_after(casino, OUT, 300) == State.DONE


async def test_the_cap_counts_doubts_and_outlives_a_deletion(casino, boat):
    await set_terms(casino, daily_cap=305 * CHIP)
    boat.fates += ["403", "lost"]
    await move(casino, OUT, 300)
    await move(casino, OUT, 200)
    with refused("exchange_over_cap", left=100 * CHIP):
        await move(casino, OUT, 110)
    await move(casino, OUT, Share.ALL)
    assert await casino.chips(ANN) == 700

    await settle(casino, boat)
    await casino.privacy.delete(casino.caller(ANN))
    await move(casino, IN, 500)
    with refused("exchange_over_cap", left=0):
        await move(casino, OUT, 10)
    await casino.settle()
    await casino.clock.advance(DAY)
    assert await state_after(casino, OUT, 300) == State.DONE


async def test_transfers_are_downloaded_and_erased(casino):
    await move(casino, OUT, Share.ALL)
    [listed] = (await casino.download(ANN))["transfers"]
    assert (listed["chips"], listed["cash"], listed["direction"]) == (1000, 100, "out")

    await casino.privacy.delete(casino.caller(ANN))

    for table in await casino.db.read(guild_tables):
        assert str(ANN.id) not in repr(await casino.rows(f"SELECT * FROM {table}"))


async def test_the_audit_holds_the_ledger_to_the_transfers_after_pruning(casino, boat):
    boat.fates += ["ok", "dropped"]
    await move(casino, IN, 300)
    await move(casino, OUT, 100)
    await casino.housekeeping.prune(GUILD, int(casino.clock.now()) + 1)
    await settle(casino, boat)
    economy = await casino.admin.economy(GUILD)
    assert (economy.in_wallets, economy.created, economy.exchanged) == (1300_00, 1300_00, 300_00)

    await casino.execute("UPDATE transfers SET cash = cash + 1")
    [problem] = await problems_of(casino.db)
    await casino.execute("UPDATE transfers SET cash = cash - 1")

    assert "has 300 from the exchange, but their transfers come to 310" in problem


async def test_a_restored_backup_closes_it_and_sends_nothing(casino, boat):
    boat.fates += ["spent", "long429", "long429"]
    await move(casino, IN, 100)
    await casino.settle()

    await casino.db.write(GUILD, lambda tx: close_after_restore(tx, casino.clock.now()))
    await casino.restart()

    overview = await casino.exchange_admin.overview(GUILD)
    assert (overview.terms.rate, overview.in_doubt[0].state) == (0, State.RETURN_IN_DOUBT)
    assert len(boat.log) == 1
