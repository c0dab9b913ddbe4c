from bot.casino.tables.service import Tables
from bot.features.coach.service import Coach
from tests.support.chance import seed_chance
from tests.support.clock import VirtualClock


async def test_shoes_and_drills_are_the_same_in_every_run(monkeypatch):
    async def draw():
        seed_chance(monkeypatch.setattr)
        tables, coach = Tables(None, VirtualClock()), Coach(None, VirtualClock())
        await coach.close()
        return tables.new_secret(), tables.new_secret(), coach._rng.random()

    first_run = await draw()

    assert await draw() == first_run
    assert first_run[0] != first_run[1]
