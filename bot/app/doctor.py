"""Checks of everything that the bot needs, each of which says how to mend what it finds."""

import asyncio
import os
import shutil
from collections.abc import AsyncIterator
from difflib import get_close_matches
from pathlib import Path
from typing import Literal, NamedTuple

import discord

from bot.app.config import ENV_FILE, Config, SetupError, load_config, read_env_file
from bot.app.logs import hide
from bot.app.serve import new_metrics, plain_discord_errors
from bot.proxy import use_addresses
from bot.store import schema, sqlite_file
from bot.store.base import StoreError
from bot.store.connect import connect
from bot.store.migrations import newest_format
from bot.store.sqlite import stored_version

DISCORD_WAIT_SECONDS = 15
MEBIBYTE = 2**20
LEAST_FREE_BYTES = 100 * MEBIBYTE


class Finding(NamedTuple):
    verdict: Literal["ok", "note", "FAIL"]
    subject: str
    text: str


async def examine() -> AsyncIterator[Finding]:
    try:
        config = load_config()
    except SetupError as error:
        yield Finding("FAIL", "settings", str(error))
        return
    checks = {"settings": _settings, "token": _token, "database": _database, "disk": _disk}
    for subject, check in checks.items():
        try:
            async for verdict, text in check(config):
                yield Finding(verdict, subject, text)
        except (SetupError, StoreError, OSError) as error:
            yield Finding("FAIL", subject, hide(str(error), config.secrets))


_Remarks = AsyncIterator[tuple[Literal["ok", "note"], str]]


async def _settings(config: Config) -> _Remarks:
    new_metrics(config)
    yield "ok", "Every setting has a value that will do."
    known = [name.upper() for name in Config.model_fields]
    names = read_env_file()
    # Only near misses are quoted: any other line may be some other program's, or a secret.
    for name in sorted({*names} - {*known}):
        for meant in get_close_matches(name, known, n=1, cutoff=0.8):
            yield "note", f"{name} in .env is ignored: did you mean {meant}?"
    if names and os.name == "posix" and ENV_FILE.stat().st_mode & 0o004:
        yield "note", "Every user of this machine may read .env: run `chmod 600 .env`."


async def _token(config: Config) -> _Remarks:
    token = config.require_token()
    use_addresses(*config.discord_addresses)
    # Logging in opens no gateway session, so a bot that is running is not disturbed.
    async with discord.Client(intents=discord.Intents.none()) as client:
        with plain_discord_errors():
            await asyncio.wait_for(client.login(token), DISCORD_WAIT_SECONDS)
    yield "ok", f"Discord accepts it, for {client.user}."
    assert client.application
    if client.application.interactions_endpoint_url:
        raise SetupError(
            "Discord sends this application's commands elsewhere: clear Interactions Endpoint URL "
            "on its General Information page."
        )
    if client.application.bot_require_code_grant:
        raise SetupError(
            "The invite link cannot work: turn off Requires OAuth2 Code Grant on the Bot page."
        )


async def _database(config: Config) -> _Remarks:
    if file := config.database_file:
        _require_writable(file)
        if not file.exists():
            yield "note", f"There is none at {file.absolute()} yet: the first start creates it."
            return
        version = stored_version(file)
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
    except StoreError as error:
        raise SetupError(f"{error} Check DATABASE_URL and the server.") from None
    else:
        await db.close()
        yield "ok", "PostgreSQL answers, and its tables are up to date."


def _require_writable(file: Path) -> None:
    if file.is_dir():
        raise SetupError(f"{file} is a folder: DATABASE_URL must name a file.")
    folder = _nearest_existing(file.parent)
    if not folder.is_dir():
        raise SetupError(f"{folder} is not a folder: correct DATABASE_URL.")
    for path in (folder, file):
        if path.exists() and not os.access(path, os.R_OK | os.W_OK):
            raise SetupError(f"This user cannot write to {path}: change its owner or its mode.")


async def _disk(config: Config) -> _Remarks:
    if file := config.database_file:
        free = shutil.disk_usage(_nearest_existing(file)).free
        needed = LEAST_FREE_BYTES + (file.stat().st_size if file.exists() else 0)
        if free < needed:
            raise SetupError(
                f"{free // MEBIBYTE:,} MiB is free, and play and one backup need "
                f"{needed // MEBIBYTE:,} MiB: free some space, or lower BACKUPS_KEPT."
            )
        yield "ok", f"{free // MEBIBYTE:,} MiB is free."


def _nearest_existing(path: Path) -> Path:
    return next(place for place in (path.absolute(), *path.absolute().parents) if place.exists())
