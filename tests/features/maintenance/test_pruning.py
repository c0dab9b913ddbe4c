import pytest

from bot.casino.bank.ledger import Kind
from bot.casino.history.rounds import find_stats
from bot.clock import DAY, HOUR, MINUTE
from bot.features.leaderboard.boards import Board
from tests.casino.jobs.support import cut_off, everything_stored
from tests.support.casino import ABROAD, ANN, BOB, CAT, GUILD, HERE, problems_of

KEPT = ("rounds", "seats", "shoes", "ledger")


async def play_a_day(casino, rounds: int = 2) -> None:
    for cards in ["T T T 7", "T T 7 T", "T T 7 T"][:rounds]:
        await casino.deal(cards)
        await casino.play(ANN, "stand")
    await casino.cashier.daily(casino.caller(BOB))
    await casino.give(BOB, ANN, 3)
    await casino.clock.advance(DAY)


async def totals(casino) -> list:
    return [
        [await casino.wallet(member) for member in (ANN, BOB)],
        await casino.db.read(lambda tx: find_stats(tx, GUILD, ANN.id)),
        [await casino.leaderboard.page(HERE, ANN.id, board, None, 0) for board in Board],
        await casino.admin.economy(GUILD),
    ]


async def sizes(casino) -> list[int]:
    stored = await everything_stored(casino)
    return [len(stored[table]) for table in KEPT]


def prune(casino, days: float = 1):
    return casino.housekeeping.prune(GUILD, before=int(casino.clock.now() - days * DAY))


@pytest.mark.parametrize("rows_per_batch", [1, 250])
async def test_old_history_goes_and_every_total_stays(casino, rows_per_batch):
    await casino.set_chips(CAT, 5)
    await casino.privacy.delete(casino.caller(CAT))
    await casino.deal("A 9 T", place=ABROAD)
    await play_a_day(casino, rounds=3)
    await play_a_day(casino)
    casino.jobs.rows_per_batch = rows_per_batch
    before, cutoff = await totals(casino), casino.clock.now() - DAY

    await prune(casino)

    assert await totals(casino) == before
    assert await casino.rows("SELECT guild_id, COUNT(*) FROM rounds GROUP BY 1 ORDER BY 1") == [
        (GUILD, 2),
        (ABROAD.guild_id, 1),
    ]
    old = f"WHERE guild_id = {GUILD} AND {{}} < {cutoff}"
    assert not await casino.rows(f"SELECT 1 FROM shoes {old.format('ended_at')}")
    assert await casino.rows(f"SELECT DISTINCT kind FROM ledger {old.format('at')}") == [
        (Kind.CARRIED,)
    ]


async def test_a_stake_that_is_still_open_is_carried_and_then_settled(casino):
    await casino.deal("T T T 7")

    await prune(casino, days=-1)

    assert await problems_of(casino.db) == []
    await casino.play(ANN, "stand")
    assert await casino.chips(ANN) == 1010


async def test_pruning_makes_no_server_wait(casino):
    await play_a_day(casino)
    casino.jobs.rows_per_batch = 1

    assert await cut_off(casino, lambda: prune(casino, days=0), after_batches=1)

    await casino.bet(ANN, 1)


async def test_the_audit_still_notices_a_wrong_total(casino):
    await play_a_day(casino)
    await prune(casino, days=0)

    await casino.execute("UPDATE pruned_seats SET net = net + 1")
    in_wallet, in_record = await problems_of(casino.db)

    assert "their rounds come to 0.01" in in_wallet
    assert "all-time record" in in_record
    await casino.execute("UPDATE pruned_seats SET net = net - 1")


async def test_a_member_with_pruned_history_can_be_deleted_without_a_trace(casino):
    await play_a_day(casino)
    await prune(casino, days=0)

    await casino.privacy.delete(casino.caller(ANN))

    assert str(ANN.id) not in repr(await everything_stored(casino))


async def test_under_steady_play_the_rows_level_off(casino):
    casino.housekeeping.history_days = 2
    casino.housekeeping.start()
    await casino.clock.advance(HOUR + MINUTE)

    by_day = []
    for _ in range(6):
        await play_a_day(casino)
        by_day.append(await sizes(casino))

    assert by_day[0] < by_day[-1] == by_day[-2] == by_day[-3]


async def test_nothing_is_pruned_unless_the_host_asks(casino):
    await play_a_day(casino)
    before = await sizes(casino)

    await casino.clock.advance(4000 * DAY)
    casino.housekeeping.start()
    await casino.clock.advance(MINUTE)

    assert await sizes(casino) == before
