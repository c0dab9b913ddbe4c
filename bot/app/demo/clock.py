"""Timers that ring only when they are told to, for the demo and the tests.

SimCord holds back a click's answer while any timer of the bot's event loop is about to ring.
"""

import heapq
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import count

from bot.clock import Clock, Timer


@dataclass(order=True)
class _Timer:
    at: float
    order: int
    ring: Callable[[], object] | None = field(compare=False)

    def cancel(self) -> None:
        self.ring = None


class TickedClock(Clock):
    """Timers that are due at the same time ring in the order that they were set."""

    def __init__(self, now: Callable[[], float] = time.time) -> None:
        super().__init__(now)
        self._timers: list[_Timer] = []
        self._order = count()

    def call_later(self, seconds: float, callback: Callable[..., object], *args: object) -> Timer:
        timer = _Timer(self.steady() + max(0, seconds), next(self._order), partial(callback, *args))
        heapq.heappush(self._timers, timer)
        return timer

    def take_due(self, until: float) -> tuple[float, Callable[[], object]] | None:
        """Remove the next timer that is due by then, and give its time and its callback."""
        while self._timers and self._timers[0].at <= until:
            timer = heapq.heappop(self._timers)
            if timer.ring:
                return timer.at, timer.ring
        return None

    def tick(self) -> None:
        now = self.steady()
        while due := self.take_due(now):
            _, ring = due
            ring()
