"""Prometheus metrics and a health check, served from the bot's own event loop."""

import asyncio
import errno
import logging
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

import aiohttp
import prometheus_client as prometheus
from aiohttp import web
from yarl import URL

from bot.app.errors import Unreachable
from bot.casino.tables.storage import count_open_rounds
from bot.runtime.shards import Shards
from bot.runtime.telemetry import Telemetry
from bot.store.base import Database, StoreError, Work

log = logging.getLogger(__name__)

LAG_SAMPLE_SECONDS = 0.25
DATABASE_WAIT_SECONDS = 2
# 3 s is Discord's limit for an answer.
_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3, 10)
_PATIENCE = aiohttp.ClientTimeout(total=2 * DATABASE_WAIT_SECONDS)
_TEXT_FORMAT = "text/plain; version=0.0.4; charset=utf-8"


class Metrics(Telemetry):
    def __init__(self) -> None:
        self._registry = prometheus.CollectorRegistry()
        prometheus.ProcessCollector(registry=self._registry)
        self._answers = self._histogram("answer", "Time until an interaction's first answer.")
        self._commits = self._histogram("commit", "Time to run and commit a database write.")
        self._lag = self._histogram("event_loop_lag", "How late the event loop runs a timer.")
        self._open_rounds = prometheus.Gauge(
            "blackjack_open_rounds", "Rounds under way in these shards.", registry=self._registry
        )
        self._discord_errors = prometheus.Counter(
            "blackjack_discord_errors",
            "Failed calls to Discord.",
            ["code"],
            registry=self._registry,
        )

    def _histogram(self, name: str, meaning: str) -> prometheus.Histogram:
        return prometheus.Histogram(
            f"blackjack_{name}_seconds", meaning, buckets=_BUCKETS, registry=self._registry
        )

    def answered(self, seconds: float) -> None:
        self._answers.observe(seconds)

    def committed(self, seconds: float) -> None:
        self._commits.observe(seconds)

    def discord_failed(self, code: str) -> None:
        self._discord_errors.labels(code).inc()

    @asynccontextmanager
    async def serving(
        self, host: str, port: int, db: Database, shards: Shards, is_connected: Callable[[], bool]
    ) -> AsyncIterator[None]:
        async def metrics(_: web.Request) -> web.Response:
            count = await _ask(db, lambda tx: count_open_rounds(tx, shards), slow=True)
            self._open_rounds.set(float("nan") if count is None else count)
            page = prometheus.generate_latest(self._registry)
            return web.Response(body=page, headers={"Content-Type": _TEXT_FORMAT})

        async def health(_: web.Request) -> web.Response:
            answer = await _ask(db, lambda tx: tx.value("SELECT COUNT(*) FROM blackjack_meta"))
            parts = {"discord": is_connected(), "database": answer is not None}
            return web.json_response(parts, status=200 if all(parts.values()) else 503)

        app = web.Application()
        app.add_routes([web.get("/metrics", metrics), web.get("/health", health)])
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        sampler = asyncio.create_task(self._sample_lag())
        try:
            await _listen(runner, host, port)
            yield
        finally:
            sampler.cancel()
            await runner.cleanup()

    async def require_address(self, host: str, port: int) -> None:
        """Raise what `serving` would, unless a bot that is running has the port."""
        try:
            (await asyncio.get_running_loop().create_server(asyncio.Protocol, host, port)).close()
        except (OSError, UnicodeError) as error:
            is_taken = getattr(error, "errno", None) == errno.EADDRINUSE
            if not (is_taken and await _serves_our_metrics(host, port)):
                raise _cannot_listen(host, port, error) from None

    async def _sample_lag(self) -> None:
        while True:
            due = time.perf_counter() + LAG_SAMPLE_SECONDS
            await asyncio.sleep(LAG_SAMPLE_SECONDS)
            self._lag.observe(max(0, time.perf_counter() - due))


async def _listen(runner: web.AppRunner, host: str, port: int) -> None:
    try:
        await web.TCPSite(runner, host, port).start()
    except (OSError, UnicodeError) as error:
        raise _cannot_listen(host, port, error) from None
    log.info("Serving /metrics and /health on %s, port %d", host, port)


def _cannot_listen(host: str, port: int, error: Exception) -> Unreachable:
    return Unreachable(
        f"Metrics cannot be served on {host}, port {port} ({error}): "
        "change METRICS_PORT or METRICS_HOST."
    )


async def _serves_our_metrics(host: str, port: int) -> bool:
    page = URL.build(scheme="http", host=host, port=port, path="/metrics")
    try:
        async with aiohttp.request("GET", page, timeout=_PATIENCE) as response:
            return b"blackjack_open_rounds" in await response.read()
    except (aiohttp.ClientError, TimeoutError):
        return False


async def _ask(db: Database, work: Work[int], *, slow: bool = False) -> int | None:
    """None if the database does not answer, which is just when these pages matter most."""
    try:
        return await asyncio.wait_for(db.read(work, slow=slow), DATABASE_WAIT_SECONDS)
    except (StoreError, TimeoutError):
        return None
