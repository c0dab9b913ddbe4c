import asyncio
import gc
import weakref

from bot.casino.jobs.pause import reading_for
from bot.clock import Clock


async def test_a_timer_does_not_keep_the_task_that_set_it():
    timers = []

    async def click():
        with reading_for(1):
            timers.append(Clock().call_later(600, print))

    task = asyncio.create_task(click())
    await task
    finished = weakref.ref(task)
    del task
    await asyncio.sleep(0)
    gc.collect()

    assert finished() is None
    timers[0].cancel()
