import logging

import pytest

from tests.cogs.room import Room
from tests.support.casino import problems_of


@pytest.fixture
async def room(tmp_path, caplog):
    """Whatever a test does there, the books must balance and nothing may crash."""
    async with Room(str(tmp_path / "blackjack.db")) as room:
        yield room
        assert await problems_of(room.db) == []
    crashes = [r for r in caplog.get_records("call") if r.exc_info and r.levelno >= logging.ERROR]
    assert crashes == []


@pytest.fixture(params=["en", "ja"])
def language(request, room):
    """SimCord's members all speak English, so this speaks for them."""
    room.services.interactions.language = request.param
    return request.param
