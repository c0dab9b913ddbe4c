"""The solver's process. A thread would share the interpreter, and slow every table."""

import asyncio
import multiprocessing
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import Any, TypeVar

from bot.coach import jobs
from bot.refusal import Refusal

T = TypeVar("T")

MAX_WAITING = 32


class Worker:
    """Started by its first job."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._waiting = 0

    async def run(self, job: Callable[..., T], *args: Any) -> T:
        if self._waiting >= MAX_WAITING:
            raise Refusal("coach_busy")
        if self._pool is None:
            self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), jobs.prepare)
        pool = self._pool
        self._waiting += 1
        try:
            return await asyncio.wrap_future(pool.submit(job, *args))
        except BrokenExecutor:
            if self._pool is pool:
                self.close()  # it was killed; the next job starts another
            raise Refusal("coach_busy") from None
        finally:
            self._waiting -= 1

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None
