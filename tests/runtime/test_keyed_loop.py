import asyncio

from bot.runtime.keyed_loop import RETRY_SECONDS, KeyedLoop, RetryingTasks
from bot.store.base import Unavailable
from tests.support.clock import VirtualClock


def failing(times: int, done: list, name: str):
    failures = iter(range(times))

    async def work():
        if next(failures, None) is not None:
            raise Unavailable("The disk is full.")
        done.append(name)

    return work


async def test_work_is_tried_until_the_database_can_be_used_and_then_no_more(caplog):
    clock, done = VirtualClock(), []
    tasks = RetryingTasks(clock)

    await tasks.run("Sweeping", failing(2, done, "swept"))
    await clock.advance(RETRY_SECONDS)
    assert done == []
    await clock.advance(10 * RETRY_SECONDS)

    assert done == ["swept"]
    assert caplog.messages == ["Sweeping must wait. The disk is full."]
    assert len(tasks) == 0


async def test_newer_work_of_the_same_name_replaces_what_is_waiting():
    clock, done = VirtualClock(), []
    tasks = RetryingTasks(clock)

    await tasks.run("Noting", failing(1, done, "removed"))
    await tasks.run("Sweeping", failing(1, done, "swept"))
    await tasks.run("Noting", failing(0, done, "added"))
    await clock.advance(RETRY_SECONDS)

    assert done == ["added", "swept"]


async def test_work_that_fails_after_newer_work_has_begun_is_not_tried_again():
    clock, done, may_fail = VirtualClock(), [], asyncio.Event()
    tasks = RetryingTasks(clock)
    remove = failing(1, done, "removed")

    async def remove_slowly():
        await may_fail.wait()
        await remove()

    older = asyncio.create_task(tasks.run("Noting", remove_slowly))
    await asyncio.sleep(0)
    await tasks.run("Noting", failing(0, done, "added"))
    may_fail.set()
    await older
    await clock.advance(RETRY_SECONDS)

    assert (done, len(tasks)) == (["added"], 0)


async def test_any_number_of_wakes_during_a_step_come_to_one_more():
    steps, may_end = [], asyncio.Event()

    async def step(key):
        steps.append(key)
        await may_end.wait()

    loop = KeyedLoop(VirtualClock(), "{}", step)
    running = asyncio.create_task(loop.run("a"))
    await asyncio.sleep(0)
    for _ in range(5):
        loop.wake("a")
        await asyncio.sleep(0)
    assert steps == ["a"]
    may_end.set()
    await running

    assert steps == ["a", "a"]


async def test_a_key_is_looked_at_when_it_is_first_due_and_then_when_its_step_says():
    clock, times, waits = VirtualClock(0), [], iter([7, None])

    async def step(key):
        times.append(clock.now())
        return next(waits)

    loop = KeyedLoop(clock, "{}", step)
    for seconds in (20, 10, 30):
        loop.wake_in("a", seconds)
    await clock.advance(100)

    assert (times, clock.timers_set) == ([10, 17], 0)
