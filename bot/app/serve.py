"""The bot as a process: start everything, run until told to stop, and stop in time."""

import asyncio
import gc
import logging
import os
import signal
import threading
from collections.abc import Coroutine
from contextlib import AsyncExitStack, suppress
from typing import TYPE_CHECKING, Any

from bot.app import diagnostics, env_file
from bot.app.config import Config
from bot.app.errors import SetupError
from bot.client import BlackjackBot
from bot.client.proxy import use_addresses
from bot.runtime.shards import Shards
from bot.runtime.telemetry import Telemetry
from bot.store.base import Database, T
from bot.store.connect import connect

if TYPE_CHECKING:
    from bot.app.metrics import Metrics

log = logging.getLogger(__name__)

STOP_SECONDS = 4
"""The manual promises 5 s, and a process that is writing can take a moment to die."""


def run_on_fastest_loop(main: Coroutine[Any, Any, T]) -> T:
    try:
        from uvloop import run
    except ModuleNotFoundError:
        return asyncio.run(main)
    return run(main)


async def serve(config: Config) -> None:
    """Returns after SIGTERM or Ctrl-C. Raises a `SetupError` or `StoreError` if it cannot go on."""
    env_file.make_private()
    diagnostics.require_volume(config)
    stop = _Stop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.ask())
    use_addresses(*config.discord_addresses)
    metrics = new_metrics(config)
    telemetry = metrics or Telemetry()

    async with AsyncExitStack() as stack:
        _log_remarks(config)
        opening = asyncio.create_task(
            connect(
                config.database_url,
                shards=config.shards,
                telemetry=telemetry,
                on_superseded=stop.ask,
            )
        )
        await stop.unless_asked(opening)  # the backup before a migration can take minutes
        if opening.cancelled():
            log.info("Stopped")
            return
        db = opening.result()
        stack.push_async_callback(db.close)
        bot = new_bot(config, db, telemetry)
        if metrics and config.metrics_port:
            host, port = config.metrics_host, config.metrics_port
            shards = config.shards or Shards()
            pages = metrics.serving(host, port, db, shards, lambda: _is_connected(bot))
            await stack.enter_async_context(pages)
        gc.freeze()  # what is loaded by now stays, so the collector need not look at it again
        with diagnostics.plain_discord_errors():
            await _run_bot(bot, config.require_token(), stop)
    if stop.cause:
        raise stop.cause
    log.info("Stopped")


def new_bot(config: Config, db: Database, telemetry: Telemetry) -> BlackjackBot:
    return BlackjackBot(
        db,
        shards=config.shards,
        rate_limit=config.rate_limit,
        telemetry=telemetry,
        database_file=config.database_file,
        backups_kept=config.backups_kept,
        history_days=config.history_days,
        extensions=config.extensions,
        intents=config.intents,
        cash_api=config.unbelievaboat(),
    )


def _log_remarks(config: Config) -> None:
    """Logs what `doctor` would say of the mistakes that the bot can run with."""
    for remark in diagnostics.overridden_settings():
        log.warning("%s", remark)
    for remark in diagnostics.exposed_settings():
        log.info("%s", remark)
    if config.database_file:
        with suppress(OSError):  # opening the database says more
            for fault in diagnostics.disk_faults(config.database_file):
                log.warning("%s", fault)


def new_metrics(config: Config) -> "Metrics | None":
    if config.metrics_port is None:
        return None
    try:
        from bot.app.metrics import Metrics
    except ModuleNotFoundError:
        raise SetupError("METRICS_PORT needs the `metrics` extra: see docs/running.md.") from None
    return Metrics()


class _Stop:
    def __init__(self) -> None:
        self.asked = asyncio.Event()
        self.cause: Exception | None = None
        self._loop = asyncio.get_running_loop()
        self._deadline: threading.Timer | None = None

    def ask(self, cause: Exception | None = None) -> None:
        """Safe in a signal handler. With a `cause`, the process fails."""
        if self._deadline:
            return
        self.cause = cause
        self._deadline = threading.Timer(STOP_SECONDS, self._exit_now)
        self._deadline.daemon = True
        self._deadline.start()
        with suppress(RuntimeError):  # the loop has already ended
            self._loop.call_soon_threadsafe(self.asked.set)

    async def unless_asked(self, task: asyncio.Task[Any]) -> None:
        """Wait until `task` has ended, and cancel it if the process is asked to stop."""
        asked = asyncio.create_task(self.asked.wait())
        await asyncio.wait((task, asked), return_when=asyncio.FIRST_COMPLETED)
        for each in (task, asked):
            each.cancel()
        await asyncio.wait((task, asked))

    def _exit_now(self) -> None:
        """A thread in a long migration cannot be cancelled. Every move shown is on the disk."""
        log.warning("Exiting with work unfinished, such as a migration. %s", self.cause or "")
        os._exit(1 if self.cause else 0)


async def _run_bot(bot: BlackjackBot, token: str, stop: _Stop) -> None:
    # Entering gives the bot its loop, so that it can be awaited and closed before it has logged in.
    await bot.__aenter__()
    running = asyncio.create_task(bot.start(token))
    greeting = asyncio.create_task(_log_ready(bot))
    try:
        # `running` only logs in and reconnects: moves under way go on until `close` sees them out.
        await stop.unless_asked(running)
        if not running.cancelled():
            running.result()
        log.info("Stopping")
    finally:
        greeting.cancel()
        await asyncio.wait([greeting])
        await bot.close()


async def _log_ready(bot: BlackjackBot) -> None:
    await bot.wait_until_ready()
    log.info("Ready as %s, in %d servers", bot.user, len(bot.guilds))
    assert bot.application
    for fault in diagnostics.application_faults(bot.application):
        log.error("%s", fault)
    for remark in diagnostics.missing_intents(bot):
        log.warning("%s", remark)
    print(f"Invite the bot to a server: {bot.invite_link}", flush=True)


def _is_connected(bot: BlackjackBot) -> bool:
    return bot.is_ready() and not any(shard.is_closed() for shard in bot.shards.values())
