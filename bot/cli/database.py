"""What the commands that read settings or open the database share."""

import asyncio
import os
import signal
import sys
from collections.abc import AsyncIterator, Coroutine, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Any

from bot.cli.console import fail
from bot.environment import Environment, SetupError, load_environment
from bot.logs import hide
from bot.store.base import Database, StoreError, T, Work
from bot.store.connect import connect

INTERRUPTED = 128 + signal.SIGINT
_SHOW_CURSOR = b"\x1b[?25h\n"


@contextmanager
def settings() -> Iterator[Environment]:
    """A fault of the settings or the database ends the command with its one sentence."""
    secrets: set[str] = set()
    try:
        environment = load_environment()
        secrets = environment.secrets
        yield environment
    except (SetupError, StoreError) as error:
        fail(hide(str(error), secrets))


@asynccontextmanager
async def opened(url: str, *, read_only: bool = False) -> AsyncIterator[Database]:
    db = await connect(url, read_only=read_only)
    try:
        yield db
    finally:
        await db.close()


def read(environment: Environment, work: Work[T]) -> T:
    """Run `work` on one snapshot, whether or not the bot is running."""

    async def reading() -> T:
        async with opened(environment.database_url, read_only=True) as db:
            return await db.read(work, slow=True)

    return run_transactions(reading())


def run_transactions(main: Coroutine[Any, Any, T]) -> T:
    """Ctrl-C ends the process, which rolls back: cancelling would let SQLite's thread run on."""
    before = signal.signal(signal.SIGINT, _exit_now)
    try:
        return asyncio.run(main)
    finally:
        signal.signal(signal.SIGINT, before)


def _exit_now(*_: object) -> None:
    if sys.stderr.isatty():
        os.write(sys.stderr.fileno(), _SHOW_CURSOR)  # a progress bar hides it
    os._exit(INTERRUPTED)
