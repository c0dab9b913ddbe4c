"""Time and background work, behind small objects so that a simulation can replace them."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from contextvars import Context
from time import monotonic as _monotonic
from time import time as _system_time
from typing import Any, NewType, Protocol, TypeAlias, cast

log = logging.getLogger(__name__)

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR

WallTime = NewType("WallTime", float)
"""A reading of `Clock.now`: a date and time, fit to be told to a member."""
SteadyTime = NewType("SteadyTime", float)
"""A reading of `Clock.steady`. After the host has slept, it is far behind the wall time."""
NEVER = SteadyTime(0)
"""The steady time of something that has not happened."""


_MONOTONIC_EPOCH = _system_time() - _monotonic()
_AsyncFunction: TypeAlias = Callable[..., Coroutine[Any, Any, None]]


def _steady_time() -> float:
    return _MONOTONIC_EPOCH + _monotonic()


def after(start: SteadyTime, seconds: float) -> SteadyTime:
    return SteadyTime(start + seconds)


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock:
    def __init__(self, now: Callable[[], float] = _system_time) -> None:
        self.now = cast("Callable[[], WallTime]", now)
        """The Unix time, which jumps when the system's clock is set."""
        self.steady = cast("Callable[[], SteadyTime]", _steady_time if now is _system_time else now)
        """The time for measuring waits. It starts equal to `now`, and never jumps."""

    def call_later(self, seconds: float, callback: Callable[..., object], *args: object) -> Timer:
        # An inherited context would keep the click's finished task alive until the timer rings.
        return asyncio.get_running_loop().call_later(seconds, callback, *args, context=Context())


class Scheduler:
    """Short background tasks and their timers. Failures are logged, and `close` ends them all."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._tasks: set[asyncio.Task[None]] = set()
        self._timers: dict[object, Timer] = {}
        self._closed = False

    def start(self, work: _AsyncFunction, *args: object) -> asyncio.Task[None] | None:
        if self._closed:
            return None
        task = asyncio.create_task(work(*args))
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def later(self, key: object, seconds: float, work: _AsyncFunction, *args: object) -> None:
        """Start `work` after a wait, in place of whatever was waiting under `key`."""
        self.cancel(key)
        if not self._closed:
            self._timers[key] = self._clock.call_later(seconds, self._ring, key, work, args)

    def is_waiting(self, key: object) -> bool:
        return key in self._timers

    def cancel(self, key: object) -> None:
        if timer := self._timers.pop(key, None):
            timer.cancel()

    async def close(self, grace_seconds: float = 0) -> None:
        self._closed = True
        for key in list(self._timers):
            self.cancel(key)
        if self._tasks and grace_seconds:
            await asyncio.wait(self._tasks, timeout=grace_seconds)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _ring(self, key: object, work: _AsyncFunction, args: tuple[object, ...]) -> None:
        del self._timers[key]
        self.start(work, *args)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("A background task failed", exc_info=error)
