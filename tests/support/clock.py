"""A clock that moves only when it is told to."""

import asyncio
import heapq
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count

from bot.clock import Clock

NOON = 1_767_268_800.0
"""Of 1 January 2026, UTC."""


@dataclass(order=True)
class _Timer:
    at: float
    order: int
    ring: Callable[[], object] | None = field(compare=False)

    def cancel(self) -> None:
        self.ring = None


class VirtualClock(Clock):
    def __init__(self, start: float = NOON) -> None:
        super().__init__(lambda: self._now)
        self._now = start
        self._timers: list[_Timer] = []
        self._order = count()

    def call_later(self, seconds, callback, *args) -> _Timer:
        timer = _Timer(self._now + max(0, seconds), next(self._order), lambda: callback(*args))
        heapq.heappush(self._timers, timer)
        return timer

    @property
    def timers_set(self) -> int:
        return sum(timer.ring is not None for timer in self._timers)

    def ring_next(self, until: float) -> bool:
        """Move to the next timer and ring it; or, if none is due by then, to `until`."""
        while self._timers and self._timers[0].at <= until:
            timer = heapq.heappop(self._timers)
            if timer.ring:
                self._now = max(self._now, timer.at)
                timer.ring()
                return True
        self._now = until
        return False

    async def advance(self, seconds: float) -> None:
        """Ring each timer at its time, and let the tasks that it starts finish."""
        until, bystanders = self._now + seconds, asyncio.all_tasks()
        while self.ring_next(until):
            await finish_tasks(bystanders)


async def finish_tasks(bystanders: set[asyncio.Task]) -> None:
    while started := asyncio.all_tasks() - bystanders:
        await asyncio.gather(*started)
