import pytest

from bot.clock import DAY
from tests.features.tournaments.support import ANN_WINS
from tests.support.casino import ANN, BOB, GUILD, problems_of


async def one_finished_and_one_under_way(night):
    await night.begin(rounds=1, added=30)
    await night.play(ANN_WINS, {ANN: 10, BOB: 10})
    await night.begin()
    await night.deal(ANN_WINS, {ANN: 10, BOB: 10})


@pytest.mark.parametrize(
    ("tampering", "problem"),
    [
        ("UPDATE tournaments SET fee = 0 WHERE number = 2", "into prize pools"),
        (
            "UPDATE entrants SET stack = 1 WHERE tournament = 1 AND position = 1",
            "their stack earns",
        ),
        ("UPDATE entrants SET prize_from_fees = 0", "left in its pool"),
        ("UPDATE tables SET state = REPLACE(state, '99000', '99100')", "has a stack of 1001"),
        ("UPDATE tables SET state = '{}'", "a table cannot be read"),
        ("UPDATE tournaments SET status = 'open' WHERE number = 2", "no tournament accounts for"),
    ],
)
async def test_it_finds_tampering(casino, night, tampering, problem):
    await one_finished_and_one_under_way(night)
    assert await problems_of(casino.db) == []

    await casino.execute(tampering)

    assert problem in "\n".join(await problems_of(casino.db))
    await casino.empty()


async def test_pools_and_results_outlast_pruning(casino, night):
    await one_finished_and_one_under_way(night)

    await casino.housekeeping.prune(GUILD, int(casino.clock.now() + DAY))

    assert await casino.rows("SELECT id FROM ledger WHERE kind = 'entry_fee'") == []
    assert await problems_of(casino.db) == []
    await night.cancel()
    assert await casino.chips(ANN) == 1130
