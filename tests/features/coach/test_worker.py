import asyncio
import os

import pytest

from bot.features.coach.worker import MAX_BACKLOG, Priority, Worker
from tests.support.casino import race, refused
from tests.support.clock import VirtualClock


@pytest.fixture
def worker():
    worker = Worker(VirtualClock())
    yield worker
    worker.close()


async def test_hints_go_first_and_then_whoever_has_asked_for_least(worker):
    finished = []

    async def ask(asker, priority=Priority.OTHER):
        finished.append(await worker.run(asker, str, asker, priority=priority))

    hints = [ask("hints", Priority.HINT), ask("hints", Priority.HINT), ask("hint", Priority.HINT)]
    await asyncio.gather(ask("flood"), ask("flood"), ask("flood"), ask("other"), *hints)

    assert finished == ["flood", "hints", "hint", "hints", "other", "flood", "flood"]


async def test_a_flood_is_turned_away_while_fifty_hints_are_answered(worker):
    flood = race(*(worker.run("flood", str) for _ in range(MAX_BACKLOG + 5)))
    hints = [worker.run("flood", str, priority=Priority.HINT) for _ in range(50)]

    flooded, others = await asyncio.gather(flood, race(*hints, worker.run("other", str)))

    assert flooded == ["accepted"] * MAX_BACKLOG + ["coach_busy"] * 5
    assert others == ["accepted"] * 51


async def test_the_queue_moves_on_past_cancelled_jobs_and_a_dead_process(worker):
    running, queued, last = (asyncio.create_task(worker.run(n, str, n)) for n in range(3))
    await asyncio.sleep(0)
    queued.cancel()
    running.cancel()
    assert await last == "2"

    with refused("coach_busy"):
        await worker.run(0, os._exit, 1)
    assert await worker.run(0, str, 3) == "3"
