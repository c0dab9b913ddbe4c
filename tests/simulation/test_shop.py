import pytest

from tests.simulation.shop import ShopDeeds
from tests.simulation.test_simulation import simulate
from tests.simulation.witness import BrokenPromise
from tests.support.roles import FakeRoles


@pytest.fixture(autouse=True)
def keen_shoppers(monkeypatch):
    monkeypatch.setattr(ShopDeeds, "keenness", 200)


async def test_the_promise_holds_for_roles(tmp_path):
    figures = await simulate(tmp_path, 1, 2000)

    assert figures.ledger["purchase"] > figures.ledger["purchase_refund"] > 0
    assert figures.totals["crashes"]


async def test_it_catches_a_refund_that_is_made_without_looking(tmp_path, monkeypatch):
    async def assume_not(self, grant):
        return False

    monkeypatch.setattr(FakeRoles, "has", assume_not)

    with pytest.raises(BrokenPromise, match=r"^roles"):
        await simulate(tmp_path, 1, 5000)
