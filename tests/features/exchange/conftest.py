import pytest

from bot.features.exchange.unbelievaboat import UnbelievaBoat
from bot.game.chips import CHIP
from tests.standin.unbelievaboat import TOKEN, UnbelievaBoatStandIn
from tests.support.bought import count_as_bought
from tests.support.casino import ANN, BOSS, GUILD, Casino, problems_of


@pytest.fixture
async def boat():
    async with UnbelievaBoatStandIn() as boat:
        yield boat


@pytest.fixture
async def casino(reused_url, boat):
    """With the exchange open, at 10 chips for 1 cash. Ann's 1,000 chips are bought."""

    class WithExchange(Casino):
        async def start(self, shards=None):
            self.cash_api = UnbelievaBoat(TOKEN, boat.url)
            await super().start(shards)

    async with WithExchange(reused_url) as casino:
        await casino.empty()
        await casino.exchange_admin.set_terms(casino.caller(BOSS), 10 * CHIP)
        await count_as_bought(casino.db, GUILD, ANN, casino.clock.now())
        yield casino
        assert await problems_of(casino.db) == []
