"""A clock that moves only when it is told to."""

import asyncio
import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.app.demo.clock import TickedClock

NOON = 1_767_268_800.0
"""Of 1 January 2026, UTC."""
TICK_SECONDS = 0.02
UNPACED = {"calls_a_second": math.inf}
"""For a bot whose clock stands still while a test waits for its calls to Discord."""


class VirtualClock(TickedClock):
    def __init__(self, start: float = NOON) -> None:
        super().__init__(lambda: self._now)
        self._now = start

    @property
    def timers_set(self) -> int:
        return sum(timer.ring is not None for timer in self._timers)

    def ring_next(self, until: float) -> bool:
        """Move to the next timer and ring it; or, if none is due by then, to `until`."""
        if not (due := self.take_due(until)):
            self._now = until
            return False
        at, ring = due
        self._now = max(self._now, at)
        ring()
        return True

    async def advance(self, seconds: float) -> None:
        """Ring each timer at its time, and let its tasks and those that follow commits finish."""
        until = self._now + seconds
        bystanders = {task for task in asyncio.all_tasks() if not _follows_a_commit(task)}
        await finish_tasks(bystanders)
        while self.ring_next(until):
            await finish_tasks(bystanders)


def _follows_a_commit(task: asyncio.Task) -> bool:
    return task.get_coro().__qualname__.startswith("KeyedLoop.")


@asynccontextmanager
async def running_clock(
    speed: float = 1, clock: VirtualClock | None = None
) -> AsyncIterator[VirtualClock]:
    """It keeps real time on an idle machine, and slows down with the event loop on a busy one."""
    clock = clock or VirtualClock()

    async def run() -> None:
        while True:
            await asyncio.sleep(TICK_SECONDS)
            until = clock.now() + speed * TICK_SECONDS
            while clock.ring_next(until):
                pass

    running = asyncio.create_task(run())
    try:
        yield clock
    finally:
        running.cancel()


async def finish_tasks(bystanders: set[asyncio.Task]) -> None:
    while started := asyncio.all_tasks() - bystanders:
        await asyncio.gather(*started)
