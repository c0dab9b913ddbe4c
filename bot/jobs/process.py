"""Computing in another process. A thread would take the interpreter's lock from every table."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


def prepare_child() -> None:
    """Give way to the tables, and never outlive the bot, even if it is killed."""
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
    pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), prepare_child)
    try:
        return await asyncio.wrap_future(pool.submit(function, *args, **kwargs))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
