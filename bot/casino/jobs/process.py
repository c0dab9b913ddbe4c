"""Running heavy computation without slowing the tables, as a thread would by taking the GIL."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import AsyncIterator, Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from typing import ParamSpec, TypeVar

from bot.runtime.spawn import SPAWN

P = ParamSpec("P")
T = TypeVar("T")

ITEMS_PER_TURN = 500
REST_SECONDS = 0.001
"""Above 0, or the event loop would retake the GIL before a move's commit thread got it."""


def prepare_child() -> None:
    """Lower this child process's priority, and make it exit when the bot does, even if killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)

    def follow_parent() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        os._exit(0)

    threading.Thread(target=follow_parent, daemon=True).start()


async def in_process(function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """Like `asyncio.to_thread`. The process ends with the call, and so gives its memory back."""
    pool = ProcessPoolExecutor(1, SPAWN, prepare_child)
    try:
        return await asyncio.wrap_future(pool.submit(function, *args, **kwargs))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


async def in_turns(items: Iterable[T]) -> AsyncIterator[T]:
    """Yield the items, letting other tasks run now and then, so that a long loop blocks none."""
    for number, item in enumerate(items, 1):
        yield item
        if number % ITEMS_PER_TURN == 0:
            await asyncio.sleep(REST_SECONDS)
