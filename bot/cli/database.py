"""What the commands that read settings or open the database share."""

import asyncio
import os
import signal
import sys
from collections.abc import AsyncIterator, Coroutine, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Any

import typer

from bot.app.config import Config, load_config
from bot.app.errors import SetupError, may_pass
from bot.app.logs import hide
from bot.cli.console import say
from bot.store.base import Database, StoreError, T, Work
from bot.store.connect import connect

INTERRUPTED = 128 + signal.SIGINT
_STOP_SIGNALS = [number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP")]
_SHOW_CURSOR = b"\x1b[?25h\n"


@contextmanager
def configured(setup_exit_code: int = 1) -> Iterator[Config]:
    """Load the settings, and turn a setup or database error into a message and an exit code."""
    secrets: set[str] = set()
    try:
        config = load_config()
        secrets = config.secrets
        yield config
    except (SetupError, StoreError) as error:
        say(hide(str(error), secrets))
        raise typer.Exit(1 if may_pass(error) else setup_exit_code) from None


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


def run_and_clean_up(main: Coroutine[Any, Any, T]) -> T:
    """Run `main`. SIGTERM and SIGHUP cancel it like Ctrl-C, so it can delete partial files."""

    async def until_stopped() -> T:
        task, loop = asyncio.ensure_future(main), asyncio.get_running_loop()

        def stop(number: int, _: object) -> None:
            received.append(number)
            loop.call_soon_threadsafe(task.cancel)

        before = {
            number: signal.signal(number, stop)
            for number in _STOP_SIGNALS
            if signal.getsignal(number) != signal.SIG_IGN  # as under nohup
        }
        try:
            return await task
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)

    received: list[int] = []
    try:
        return asyncio.run(until_stopped())
    except asyncio.CancelledError:
        raise typer.Exit(128 + received[0]) from None


def run_transactions(main: Coroutine[Any, Any, T]) -> T:
    """Run `main`. Ctrl-C exits at once, which rolls back any open transaction.

    Cancelling the task instead would leave SQLite's thread running.
    """
    before = signal.signal(signal.SIGINT, _exit_now)
    try:
        return asyncio.run(main)
    finally:
        signal.signal(signal.SIGINT, before)


def _exit_now(*_: object) -> None:
    if sys.stderr.isatty():
        os.write(sys.stderr.fileno(), _SHOW_CURSOR)  # a progress bar hides it
    os._exit(INTERRUPTED)
