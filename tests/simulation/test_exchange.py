import pytest

from bot.features.exchange import service
from bot.features.exchange.service import Exchange
from bot.features.exchange.transfers import State
from tests.simulation.exchange import ExchangeDeeds
from tests.simulation.run import Simulation
from tests.simulation.test_simulation import simulate
from tests.simulation.witness import BrokenPromise


@pytest.fixture(autouse=True)
def keen_traders(monkeypatch):
    monkeypatch.setattr(ExchangeDeeds, "keenness", 400)


async def test_the_promise_holds_for_cash(tmp_path):
    figures = await simulate(tmp_path, 1, 2000)

    assert all(figures.ledger[f"exchange_{kind}"] for kind in ("in", "out", "refund"))
    assert figures.accepted["settle_transfer"]
    assert figures.totals["crashes"]


async def test_it_catches_a_lost_answer_that_is_taken_for_a_refusal(tmp_path, monkeypatch):
    monkeypatch.setitem(service.IF_UNANSWERED, State.SENDING, State.FAILED)

    with pytest.raises(BrokenPromise, match=r"^cash: .* moved for"):
        await simulate(tmp_path, 1, 5000)


async def test_it_catches_chips_that_are_bought_with_an_overdraft(tmp_path, monkeypatch):
    monkeypatch.setattr(service, "_state_after", lambda transfer, cash: State.DONE)

    with pytest.raises(BrokenPromise, match=r"^cash: overdrawn"):
        await simulate(tmp_path, 1, 5000)


async def test_it_catches_a_transfer_that_nothing_finishes(tmp_path, monkeypatch):
    async def forget(self, guild_id):
        pass

    monkeypatch.setattr(Exchange, "_finish", forget)

    with pytest.raises(BrokenPromise, match=r"^endless: nobody will finish"):
        await Simulation(str(tmp_path / "blackjack.db"), 1).run(5000, between_upsets=20)
