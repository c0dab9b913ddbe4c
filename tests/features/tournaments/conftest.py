import pytest

from tests.features.tournaments.support import Night


@pytest.fixture
async def night(casino):
    night = Night(casino)
    yield night
    await night.settle()
