"""Background work that is woken, looks at what is stored, and is retried after a fault."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable, Hashable
from typing import Generic, TypeVar

from bot.clock import HOUR, Clock, Scheduler
from bot.runtime.errors import OperationalError

log = logging.getLogger(__name__)

K = TypeVar("K", bound=Hashable)

RETRY_SECONDS = 5
LONGEST_SLEEP = HOUR
"""A timer does not notice that the system's clock was set, so dates are read again."""


class KeyedLoop(Generic[K]):
    """Runs `step` for each key that is woken: one at a time, and again if it is woken meanwhile.

    A step returns the seconds until it is next due, or None. It must be harmless when run early.
    `what` names the work in the log, with `{}` for the key.
    """

    def __init__(
        self, clock: Clock, what: str, step: Callable[[K], Awaitable[float | None]]
    ) -> None:
        self._clock = clock
        self._what = what
        self._step = step
        self._scheduler = Scheduler(clock)
        self._running: set[K] = set()
        self._woken: set[K] = set()
        self._due_at: dict[K, float] = {}
        self._failing: set[K] = set()

    def wake(self, key: K) -> None:
        if key not in self._woken:
            self._woken.add(key)
            if key not in self._running:
                self._scheduler.start(self._run_while_woken, key)

    def wake_in(self, key: K, seconds: float) -> None:
        """Wake `key` after `seconds`, unless it is already due sooner."""
        seconds = min(seconds, LONGEST_SLEEP)
        if (at := self._clock.steady() + seconds) < self._due_at.get(key, math.inf):
            self._due_at[key] = at
            self._scheduler.later(key, seconds, self.run, key)

    async def run(self, key: K) -> None:
        """Like `wake`, but the step runs in the caller's own task."""
        self._woken.add(key)
        await self._run_while_woken(key)

    async def close(self, grace_seconds: float = 0) -> None:
        await self._scheduler.close(grace_seconds)

    async def _run_while_woken(self, key: K) -> None:
        if key in self._running:
            return
        self._running.add(key)
        try:
            while key in self._woken:
                self._woken.remove(key)
                self._due_at.pop(key, None)
                self._scheduler.cancel(key)
                if (seconds := await self._attempt(key)) is not None:
                    self.wake_in(key, seconds)
        except asyncio.CancelledError:
            self._woken.discard(key)
            self._due_at.pop(key, None)  # its timer may have rung meanwhile
            self.wake_in(key, RETRY_SECONDS)
            raise
        finally:
            self._running.remove(key)

    async def _attempt(self, key: K) -> float | None:
        try:
            seconds = await self._step(key)
        except Exception as error:
            if key not in self._failing:
                self._failing.add(key)
                if isinstance(error, OperationalError):
                    log.warning("%s must wait. %s", self._what.format(key), error)
                else:
                    log.exception("%s failed", self._what.format(key))
            return RETRY_SECONDS
        self._failing.discard(key)
        return seconds


class RetryingTasks:
    """One-off tasks that start at once and are retried until they succeed. The log names them."""

    def __init__(self, clock: Clock) -> None:
        self._loop = KeyedLoop(clock, "{}", self._do)
        self._pending: dict[str, Callable[[], Awaitable[None]]] = {}

    def __len__(self) -> int:
        return len(self._pending)

    def start(self, name: str, work: Callable[[], Awaitable[None]]) -> None:
        """Newer work of the same name ends the retries of the older."""
        self._pending[name] = work
        self._loop.wake(name)

    async def run(self, name: str, work: Callable[[], Awaitable[None]]) -> None:
        """Like `start`, but the first try runs in the caller's own task."""
        self._pending[name] = work
        await self._loop.run(name)

    async def close(self) -> None:
        await self._loop.close()

    async def _do(self, name: str) -> None:
        if work := self._pending.get(name):
            await work()
            if self._pending[name] is work:
                del self._pending[name]
