import pytest

from bot.casino.jobs.pause import PausableDatabase
from tests.simulation.run import Simulation
from tests.simulation.witness import BrokenPromise


@pytest.fixture(autouse=True)
def _tiny_batches(monkeypatch):
    monkeypatch.setattr("tests.simulation.run.ROWS_PER_BATCH", [2])


def simulate(tmp_path, interactions: int, looking_in: int = 40):
    """With far more long work and crashes than in an ordinary run."""
    simulation = Simulation(str(tmp_path / "blackjack.db"), seed=1)
    crowd = simulation._crowd
    crowd._away_from_table |= dict.fromkeys(crowd.long_work.weights, 40)
    crowd._away_from_table[crowd.long_work._look_in] = looking_in
    return simulation.run(interactions, between_upsets=30)


async def test_long_work_is_all_or_nothing_through_crashes_and_faults(tmp_path):
    figures = await simulate(tmp_path, 800)

    assert figures.totals["crashes in long work"]
    assert {"look_in", "prune"} <= set(figures.accepted)
    assert figures.totals["rounds pruned"]


async def test_it_catches_a_server_that_is_read_half_done(tmp_path, monkeypatch):
    monkeypatch.setattr(
        PausableDatabase,
        "read",
        lambda gate, work, slow=False: gate.unguarded.read(work, slow=slow),
    )

    with pytest.raises(BrokenPromise, match=r"^half done: a member got in"):
        await simulate(tmp_path, 4000, looking_in=400)  # One must come in the middle of a job.


async def test_it_catches_pruning_that_carries_no_total_forward(tmp_path, monkeypatch):
    async def drop(tx, guild_id, old):
        for entry in old:
            await tx.run("DELETE FROM ledger WHERE id = ?", entry[0])

    monkeypatch.setattr("bot.casino.bank.pruning._carry_forward", drop)

    with pytest.raises(BrokenPromise, match=r"^books"):
        await simulate(tmp_path, 4000)
