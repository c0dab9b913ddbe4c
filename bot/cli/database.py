"""What the commands that read settings or open the database share."""

import asyncio
import os
import signal
import sys
from collections.abc import AsyncIterator, Coroutine, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Any

from bot.app.config import Config, SetupError, load_config
from bot.app.logs import hide
from bot.cli.console import fail
from bot.store.base import Database, StoreError, T, Work
from bot.store.connect import connect

INTERRUPTED = 128 + signal.SIGINT
_SHOW_CURSOR = b"\x1b[?25h\n"


@contextmanager
def settings() -> Iterator[Config]:
    """A fault of the settings or the database ends the command with its one sentence."""
    secrets: set[str] = set()
    try:
        config = load_config()
        secrets = config.secrets
        yield config
    except (SetupError, StoreError) as error:
        fail(hide(str(error), secrets))


@asynccontextmanager
async def opened(url: str, *, read_only: bool = False) -> AsyncIterator[Database]:
    db = await connect(url, read_only=read_only)
    try:
        yield db
    finally:
        await db.close()


def read(config: Config, work: Work[T]) -> T:
    """Run `work` on one snapshot, whether or not the bot is running."""

    async def reading() -> T:
        async with opened(config.database_url, read_only=True) as db:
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
