import pytest

from bot.casino.bank.ledger import Account, Kind, Ledger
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

    moves = {"exchange_in", "exchange_out", "bet", "double", "split", "settle"}
    assert moves <= figures.bought.keys()
    assert figures.accepted["settle_transfer"]
    assert figures.totals["crashes"]


async def test_it_catches_free_chips_that_pay_for_a_double(tmp_path, monkeypatch):
    stake = Ledger.stake

    async def free_chips_first(self, wallet, amount, kind, key, bought=0):
        if kind is Kind.DOUBLE:
            spared = min(bought, max(0, wallet.other - (amount - bought)))
            wallet.held_bought += spared  # so that the books still add up
            bought -= spared
        await stake(self, wallet, amount, kind, key, bought)

    monkeypatch.setattr(Ledger, "stake", free_chips_first)

    with pytest.raises(BrokenPromise, match=r"^bought: double"):
        await simulate(tmp_path, 1, 5000)


async def test_it_catches_free_chips_that_are_bought_once_given(tmp_path, monkeypatch):
    async def give(self, giver, taker, amount, key):
        await self.post(giver, Account.GIFTS, -amount, Kind.GIFT_SENT, key)
        await self.post(taker, Account.GIFTS, amount, Kind.GIFT_RECEIVED, key, bought=amount)

    monkeypatch.setattr(Ledger, "give", give)

    with pytest.raises(BrokenPromise, match=r"^books: .* bought chips more than it took"):
        await simulate(tmp_path, 1, 5000)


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
