import pytest

from bot.jobs.gate import Gate
from bot.jobs.runner import Jobs
from tests.simulation.run import Simulation
from tests.simulation.witness import BrokenPromise


@pytest.fixture(autouse=True)
def _tiny_batches(monkeypatch):
    monkeypatch.setattr("tests.simulation.run.ROWS_PER_BATCH", [2])


def simulate(tmp_path, interactions: int):
    """With long work ten times as often as in an ordinary run, and many more crashes."""
    simulation = Simulation(str(tmp_path / "blackjack.db"), seed=1)
    crowd = simulation._crowd
    crowd._away_from_table |= {deed: 10 * often for deed, often in crowd.long_work.weights.items()}
    return simulation.run(interactions, between_upsets=30)


async def test_long_work_is_all_or_nothing_through_crashes_and_faults(tmp_path):
    figures = await simulate(tmp_path, 600)

    assert figures.totals["crashes in long work"]
    assert figures.accepted["look_in"]
    assert all(figures.ledger[kind] for kind in ("deletion", "import", "season"))


async def test_it_catches_a_job_that_a_restart_forgets(tmp_path, monkeypatch):
    async def forget(self, run):
        pass

    monkeypatch.setattr(Jobs, "_finish_in_background", forget)

    with pytest.raises(BrokenPromise, match=r"^endless"):
        await simulate(tmp_path, 4000)


async def test_it_catches_a_server_that_is_read_half_done(tmp_path, monkeypatch):
    monkeypatch.setattr(
        Gate, "read", lambda gate, work, slow=False: gate.unguarded.read(work, slow=slow)
    )

    with pytest.raises(BrokenPromise, match=r"^half done: a member got in"):
        await simulate(tmp_path, 4000)
