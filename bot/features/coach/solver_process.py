"""One start of the solver's process. A thread would share the interpreter, and slow every table."""

import asyncio
import logging
import multiprocessing
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from bot.clock import MINUTE, Clock
from bot.features.coach import solver_calls
from bot.refusal import Refusal
from bot.runtime.spawn import SPAWN
from bot.runtime.waiting import done_within

log = logging.getLogger(__name__)

T = TypeVar("T")

START_SECONDS = 15
"""Calls are refused if a start takes longer. The start goes on, as the machine may be busy."""
RETRY_SECONDS = 2 * MINUTE


class SolverProcess:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._began = clock.steady()
        self._pool: ProcessPoolExecutor | None = None
        self._children: set[BaseProcess] = set()
        self._is_ready = False
        self._is_stopped = False
        self._was_reported = False
        self._starting = asyncio.create_task(self._start())

    @property
    def needs_replacing(self) -> bool:
        is_overdue = self._clock.steady() >= self._began + RETRY_SECONDS
        return self._is_stopped or (is_overdue and not self._is_ready)

    async def run(self, call: Callable[..., T], *args: Any) -> T:
        left = self._began + START_SECONDS - self._clock.steady()
        if not await done_within(self._clock, left, self._starting):
            self._report(f"it was not ready after {START_SECONDS} s. Is the machine overloaded?")
        if self._is_stopped:
            raise Refusal("coach_busy")
        if not (self._is_ready and self._pool):
            raise Refusal("coach_down")
        try:
            return await asyncio.wrap_future(self._pool.submit(call, *args))
        except BrokenExecutor:
            if not self._is_stopped:
                log.warning("The solver's process was killed. The next request starts another.")
                self.stop()
            raise Refusal("coach_busy") from None

    def stop(self) -> None:
        self._is_stopped = True
        self._starting.cancel()
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
        for child in self._children:
            child.kill()  # or Python's exit would wait for a child that hangs

    async def _start(self) -> None:
        others = multiprocessing.active_children()
        try:
            self._pool = ProcessPoolExecutor(1, SPAWN, solver_calls.prepare)
            loading = self._pool.submit(solver_calls.load)
            self._children = set(multiprocessing.active_children()).difference(others)
            await asyncio.wrap_future(loading)
        except Exception as error:
            self._report(f"{type(error).__name__}: {error}")
        else:
            self._is_ready = True
            if self._was_reported:
                log.info("The solver has started after all.")

    def _report(self, cause: str) -> None:
        if not self._was_reported:
            self._was_reported = True
            log.error("The solver did not start, so there are no hints or house edges: %s", cause)
