"""The solver's process. A thread would share the interpreter, and slow every table."""

import asyncio
import multiprocessing
from bisect import insort
from collections import Counter
from collections.abc import Callable, Hashable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from enum import IntEnum
from itertools import count
from typing import Any, NamedTuple, TypeVar

from bot.coach import jobs
from bot.refusal import Refusal

T = TypeVar("T")

MAX_WAITING = 1000
"""Jobs of each priority."""
MAX_BACKLOG = 10
"""Of one asker's jobs, other than hints."""


class Priority(IntEnum):
    HINT = 0
    """The member's clock is running."""
    OTHER = 1


class _Place(NamedTuple):
    """In the queue, which is ordered by these fields."""

    priority: Priority
    backlog: int
    """How many jobs its asker was already waiting for."""
    order: int
    turn: asyncio.Event


class Worker:
    """Runs one job at a time: hints first, and then those of whoever has asked for least.

    A job that has begun is never interrupted, so each must be short. The first starts the process.
    """

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._is_closed = False
        self._queue: list[_Place] = []
        self._order = count()
        self._running: _Place | None = None
        self._waiting = {priority: Counter[Hashable]() for priority in Priority}

    async def run(
        self,
        asker: Hashable,
        job: Callable[..., T],
        *args: Any,
        priority: Priority = Priority.OTHER,
    ) -> T:
        waiting = self._waiting[priority]
        is_greedy = priority is Priority.OTHER and waiting[asker] >= MAX_BACKLOG
        if is_greedy or waiting.total() >= MAX_WAITING:
            raise Refusal("coach_busy")
        place = _Place(priority, waiting[asker], next(self._order), asyncio.Event())
        insort(self._queue, place)
        waiting[asker] += 1
        try:
            self._call_next()
            await place.turn.wait()
            return await self._in_process(job, *args)
        finally:
            waiting -= Counter([asker])
            if place is self._running:
                self._running = None
                self._call_next()
            else:
                self._queue.remove(place)

    def close(self) -> None:
        """Jobs that are still waiting are refused."""
        self._is_closed = True
        self._stop_process()

    def _call_next(self) -> None:
        if self._queue and not self._running:
            self._running = self._queue.pop(0)
            self._running.turn.set()

    async def _in_process(self, job: Callable[..., T], *args: Any) -> T:
        if self._is_closed:
            raise Refusal("coach_busy")
        if self._pool is None:
            self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), jobs.prepare)
        try:
            return await asyncio.wrap_future(self._pool.submit(job, *args))
        except BrokenExecutor:
            self._stop_process()  # it was killed; the next job starts another
            raise Refusal("coach_busy") from None

    def _stop_process(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None
