"""The queue for the solver's process."""

import asyncio
from bisect import insort
from collections import Counter
from collections.abc import Callable, Hashable
from enum import IntEnum
from itertools import count
from typing import Any, NamedTuple, TypeVar

from bot.clock import Clock
from bot.features.coach.solver_process import SolverProcess
from bot.refusal import Refusal

T = TypeVar("T")

MAX_WAITING = 1000
"""How many calls of each priority may wait."""
MAX_BACKLOG = 10
"""How many calls one member may have waiting, not counting hints."""


class Priority(IntEnum):
    HINT = 0
    """Hints go first, because the member's turn can time out."""
    OTHER = 1


class _Waiter(NamedTuple):
    """A call in the queue, which is ordered by these fields."""

    priority: Priority
    backlog: int
    """How many calls its asker was already waiting for."""
    order: int
    turn: asyncio.Event


class Worker:
    """Runs one call at a time: hints first, and then those of whoever has asked for least.

    A call that has begun is never interrupted, so each must be short. The first starts the process.
    """

    def __init__(self, clock: Clock | None = None) -> None:
        self._clock = clock or Clock()
        self._process: SolverProcess | None = None
        self._is_closed = False
        self._queue: list[_Waiter] = []
        self._order = count()
        self._running: _Waiter | None = None
        self._waiting = {priority: Counter[Hashable]() for priority in Priority}

    async def run(
        self,
        asker: Hashable,
        call: Callable[..., T],
        *args: Any,
        priority: Priority = Priority.OTHER,
    ) -> T:
        waiting = self._waiting[priority]
        is_greedy = priority is Priority.OTHER and waiting[asker] >= MAX_BACKLOG
        if is_greedy or waiting.total() >= MAX_WAITING:
            raise Refusal("coach_busy")
        waiter = _Waiter(priority, waiting[asker], next(self._order), asyncio.Event())
        insort(self._queue, waiter)
        waiting[asker] += 1
        try:
            self._start_next()
            await waiter.turn.wait()
            return await self._in_process(call, *args)
        finally:
            waiting -= Counter([asker])
            if waiter is self._running:
                self._running = None
                self._start_next()
            else:
                self._queue.remove(waiter)

    def close(self) -> None:
        """Calls that are still waiting are refused."""
        self._is_closed = True
        if self._process:
            self._process.stop()

    def _start_next(self) -> None:
        if self._queue and not self._running:
            self._running = self._queue.pop(0)
            self._running.turn.set()

    async def _in_process(self, call: Callable[..., T], *args: Any) -> T:
        if self._is_closed:
            raise Refusal("coach_busy")
        if self._process and self._process.needs_replacing:
            self._process.stop()
            self._process = None
        self._process = self._process or SolverProcess(self._clock)
        return await self._process.run(call, *args)
