"""Timers that the demo rings itself.

SimCord holds back a click's answer while any timer of the bot's event loop is about to ring.
"""

import heapq
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from bot.clock import Clock, Timer


@dataclass(order=True)
class _Timer:
    at: float
    ring: Callable[[], object] | None = field(compare=False)

    def cancel(self) -> None:
        self.ring = None


class TickedClock(Clock):
    def __init__(self) -> None:
        super().__init__()
        self._timers: list[_Timer] = []

    def call_later(self, seconds: float, callback: Callable[..., object], *args: object) -> Timer:
        timer = _Timer(self.now() + seconds, partial(callback, *args))
        heapq.heappush(self._timers, timer)
        return timer

    def tick(self) -> None:
        now = self.now()
        while self._timers and self._timers[0].at <= now:
            if ring := heapq.heappop(self._timers).ring:
                ring()
