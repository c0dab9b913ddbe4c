"""Checks of everything that the bot needs, each of which says how to mend what it finds."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, NamedTuple

import discord

from bot.app import diagnostics
from bot.app.config import Config, load_config
from bot.app.errors import SetupError
from bot.app.logs import hide
from bot.app.serve import new_bot, new_metrics
from bot.client.proxy import use_addresses
from bot.refusal import Refusal
from bot.runtime.extensions import others_in_cogs
from bot.runtime.telemetry import Telemetry
from bot.store import backups, schema, sqlite_file
from bot.store.base import StoreError
from bot.store.connect import connect
from bot.store.migrations import newest_format
from bot.store.sqlite import stored_version

DISCORD_WAIT_SECONDS = 15
NEAR_SECONDS = 0.005
TRIPS_A_CLICK = 7
"""How long a click holds up its server, in round trips, counting the work between them."""

_EXCHANGE_FAULTS = {
    "exchange_bad_token": "UnbelievaBoat rejected UNBELIEVABOAT_TOKEN: copy it again from your "
    "application at https://unbelievaboat.com/applications.",
    "exchange_unreachable": "UnbelievaBoat is busy or cannot be reached: try again in a minute, "
    "and check the network, and UNBELIEVABOAT_API_URL if it is set.",
}

Verdict = Literal["ok", "note", "FAIL"]


class Finding(NamedTuple):
    verdict: Verdict
    subject: str
    text: str


async def examine() -> AsyncIterator[Finding]:
    try:
        config = load_config()
    except SetupError as error:
        yield Finding("FAIL", "settings", str(error))
        return
    subjects = {"settings": _settings, "token": _token, "database": _database, "disk": _disk}
    if config.extensions or others_in_cogs():
        subjects["extensions"] = _extensions
    subjects["exchange"] = _exchange
    for subject, check in subjects.items():
        try:
            async for verdict, text in check(config):
                yield Finding(verdict, subject, text)
        except (SetupError, StoreError, OSError) as error:
            yield Finding("FAIL", subject, hide(str(error), config.secrets))


_Remarks = AsyncIterator[tuple[Verdict, str]]


async def _settings(config: Config) -> _Remarks:
    if (metrics := new_metrics(config)) and config.metrics_port:
        await metrics.require_address(config.metrics_host, config.metrics_port)
    yield "ok", "Every setting has a value that will do."
    for remark in (*diagnostics.overridden_settings(), *diagnostics.exposed_settings()):
        yield "note", remark


async def _token(config: Config) -> _Remarks:
    token = config.require_token()
    use_addresses(*config.discord_addresses)
    # Logging in opens no gateway session, so a bot that is running is not disturbed.
    async with discord.Client(intents=discord.Intents.none()) as client:
        with diagnostics.plain_discord_errors():
            await asyncio.wait_for(client.login(token), DISCORD_WAIT_SECONDS)
    yield "ok", f"Discord accepts it, for {client.user}."
    assert client.application
    for fault in diagnostics.application_faults(client.application):
        yield "FAIL", fault
    for fault in diagnostics.ungranted_intents(client.application, config.intents):
        yield "FAIL", fault


async def _extensions(config: Config) -> _Remarks:
    """The extensions are loaded as at a start, but with a database that is thrown away."""
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory(prefix="blackjack-doctor-"))
        db = await connect(str(Path(folder, "doctor.db")))
        stack.push_async_callback(db.close)
        bot = await stack.enter_async_context(new_bot(config, db, Telemetry()))
        # A `setup` may ask who the bot is. Our own `login` would also sync and start work.
        with suppress(SetupError), diagnostics.plain_discord_errors():  # `_token` has said why
            logging_in = discord.Client.login(bot, config.require_token())
            await asyncio.wait_for(logging_in, DISCORD_WAIT_SECONDS)
        with diagnostics.plain_discord_errors():
            await bot.load_cogs()
        names = dict.fromkeys([*others_in_cogs(), *config.extensions])
        remarks = list(diagnostics.missing_intents(bot))
    yield "ok", f"These load: {', '.join(names)}."
    for remark in remarks:
        yield "note", remark


async def _exchange(config: Config) -> _Remarks:
    if not (api := config.unbelievaboat()):
        return
    try:
        await api.check_token()
    except Refusal as refusal:
        yield "FAIL", _EXCHANGE_FAULTS[refusal.reason]
    else:
        yield "ok", "UnbelievaBoat does not reject the token. `/casino exchange` checks a server."
    finally:
        await api.close()


async def _database(config: Config) -> _Remarks:
    if file := config.database_file:
        diagnostics.require_volume(config)
        sqlite_file.require_writable(file)
        if not (version := stored_version(file) if file.exists() else 0):
            backups.require_none_beside(file)
            yield "note", f"There is none at {file.absolute()} yet: the first start creates it."
            return
        sqlite_file.check_health(file)
        if version < newest_format():
            yield "note", f"{file.absolute()} is sound, and the next start brings it up to date."
        else:
            yield "ok", f"{file.absolute()} is sound."
        return
    try:
        db = await connect(config.database_url, read_only=True)
    except schema.NotSetUp:
        yield "note", "PostgreSQL answers, and the next start sets up its tables."
    else:
        await db.close()
        yield "ok", "PostgreSQL answers, and its tables are up to date."
    from bot.store.postgres import round_trip_seconds  # `connect` has found its driver

    yield _distance(await round_trip_seconds(config.database_url))


def _distance(seconds: float) -> tuple[Verdict, str]:
    text = f"It is {1000 * seconds:.1f} ms away"
    if seconds < NEAR_SECONDS:
        return "ok", f"{text}."
    return "note", (
        f"{text}, which allows a server about {1 / (TRIPS_A_CLICK * seconds):.0f} clicks a second."
        " For more, run the bot nearer to it: see docs/scaling.md."
    )


async def _disk(config: Config) -> _Remarks:
    if file := config.database_file:
        if fault := next(diagnostics.disk_faults(file), None):
            yield "FAIL", fault
        else:
            yield "ok", f"{diagnostics.free_bytes(file) // diagnostics.MEBIBYTE:,} MiB is free."
