"""Mistakes of setting up, and their cures. The bot and `doctor` both take them from here."""

import os
import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import aiohttp
import discord
from discord.ext import commands

from bot.app import env_file
from bot.app.config import SETTING_NAMES, WHERE_TOKENS_ARE, Config, token_error
from bot.app.env_file import ENV_FILE
from bot.app.errors import SetupError, Unreachable
from bot.runtime.extensions import LoadError
from bot.store.sqlite_file import nearest_existing

MEBIBYTE = 2**20
LEAST_FREE_BYTES = 100 * MEBIBYTE

_AUTHENTICATION_FAILED = 4004
_GATEWAY_REFUSALS = {
    4010: "Discord refused these shards: check SHARD_COUNT and SHARD_IDS.",
    4011: "Discord wants more shards for this many servers: raise SHARD_COUNT, or unset it.",
}
_PRIVILEGED = {
    "members": ("gateway_guild_members", "Server Members Intent"),
    "presences": ("gateway_presence", "Presence Intent"),
    "message_content": ("gateway_message_content", "Message Content Intent"),
}
"""Each privileged intent's application flag, and its switch on the Bot page."""
_INTENTS_OF_EVENTS = {
    r"on_(raw_)?(bulk_)?message(_edit|_delete)?": ("guild_messages", "dm_messages"),
    r"on_(raw_)?reaction_(add|remove|clear|clear_emoji)": ("guild_reactions", "dm_reactions"),
    r"on_(raw_)?member_(join|remove|update)": ("members",),
    r"on_member_(un)?ban": ("moderation",),
    r"on_(raw_)?presence_update": ("presences",),
    r"on_voice_state_update": ("voice_states",),
}
"""The intents of the most used events. Any one of an event's intents is enough."""
_OUT_OF_DATE = (9, 10)
"""OpenSSL's codes for a certificate that is not valid yet, and one that has expired."""


def overridden_settings() -> list[str]:
    return list(filter(None, map(env_file.override, SETTING_NAMES)))


def exposed_settings() -> list[str]:
    if os.name == "posix" and env_file.read() and ENV_FILE.stat().st_mode & 0o004:
        return ["Every user of this machine may read .env: run `chmod 600 .env`."]
    return []


def application_faults(application: discord.AppInfo) -> Iterator[str]:
    if application.interactions_endpoint_url:
        yield (
            "Discord sends this application's commands elsewhere: clear Interactions Endpoint URL "
            "on its General Information page."
        )
    if application.bot_require_code_grant:
        yield "The invite link cannot work: turn off Requires OAuth2 Code Grant on the Bot page."


def ungranted_intents(application: discord.AppInfo, intents: discord.Intents) -> Iterator[str]:
    granted = dict(application.flags)
    for name, (flag, switch) in _PRIVILEGED.items():
        if getattr(intents, name) and not (granted[flag] or granted[f"{flag}_limited"]):
            yield f"DISCORD_INTENTS has {name}: turn on {switch} on {WHERE_TOKENS_ARE}."


def missing_intents(bot: commands.AutoShardedBot) -> Iterator[str]:
    """An extension that lacks its intent loads, and then hears nothing."""
    intents = dict(bot.intents)
    typed = sorted(each.name for each in bot.commands if not hasattr(each, "app_command"))
    if typed and not (intents["guild_messages"] or intents["dm_messages"]):
        yield (
            f"Commands by mention ({', '.join(typed)}) are never heard: "
            "add guild_messages to DISCORD_INTENTS."
        )
    for cog in bot.cogs.values():
        for event in sorted({event for event, _ in cog.get_listeners()}):
            for pattern, needed in _INTENTS_OF_EVENTS.items():
                if re.fullmatch(pattern, event) and not any(map(intents.get, needed)):
                    yield (
                        f"{event} in the cog {cog.qualified_name} is never called: "
                        f"add {needed[0]} to DISCORD_INTENTS."
                    )


def free_bytes(file: Path) -> int:
    return shutil.disk_usage(nearest_existing(file)).free


def disk_faults(file: Path) -> Iterator[str]:
    needed = LEAST_FREE_BYTES + (file.stat().st_size if file.exists() else 0)
    if (free := free_bytes(file)) < needed:
        yield (
            f"{free // MEBIBYTE:,} MiB is free, and play and one backup need "
            f"{needed // MEBIBYTE:,} MiB: free some space, or lower BACKUPS_KEPT."
        )


def require_volume(config: Config) -> None:
    """In a container, a file on the same disk as the program is lost at the next deploy."""
    if config.require_volume and (file := config.database_file):
        folder = file.resolve().parent
        if nearest_existing(folder).stat().st_dev == Path(sys.prefix).stat().st_dev:
            raise SetupError(
                f"{folder} is not on a volume, so the next deploy would lose every chip: mount "
                "one there (docs/hosting.md). For a trial, set REQUIRE_VOLUME=false."
            )


@contextmanager
def plain_discord_errors() -> Iterator[None]:
    try:
        yield
    except LoadError as error:
        raise SetupError(str(error)) from None
    except discord.PrivilegedIntentsRequired:
        raise SetupError(
            f"DISCORD_INTENTS has one of {', '.join(_PRIVILEGED)} that Discord has not granted: "
            f"turn it on under Privileged Gateway Intents on {WHERE_TOKENS_ARE}."
        ) from None
    except discord.LoginFailure:
        raise _rejected_token() from None
    except discord.ConnectionClosed as error:
        if error.code == _AUTHENTICATION_FAILED:
            raise _rejected_token() from None
        if refusal := _GATEWAY_REFUSALS.get(error.code):
            raise SetupError(refusal) from None
        raise Unreachable(f"Discord closed the connection, with code {error.code}.") from None
    except discord.HTTPException as error:
        raise _unreachable(f"it answered {error.status}") from None
    except aiohttp.ClientConnectorCertificateError as error:
        raise _untrusted(error.certificate_error) from None
    except (discord.GatewayNotFound, aiohttp.ClientError, ConnectionError, TimeoutError) as error:
        raise _unreachable(str(error) or "no answer") from None


def _rejected_token() -> SetupError:
    return token_error("Discord rejected DISCORD_TOKEN", f"press Reset Token on {WHERE_TOKENS_ARE}")


def _unreachable(why: str) -> Unreachable:
    return Unreachable(
        f"Discord cannot be reached ({why}): check the network, and DISCORD_API_URL if it is set."
    )


def _untrusted(error: Exception) -> Unreachable:
    """A retry may help: a Raspberry Pi has the wrong date until it has been online a while."""
    if getattr(error, "verify_code", None) in _OUT_OF_DATE:
        cure = "set this machine's date and time"
    elif sys.platform == "darwin":
        cure = "run Install Certificates.command, in Python's folder under Applications"
    else:
        cure = "install the system's ca-certificates, or name a file of them in SSL_CERT_FILE"
    why = getattr(error, "verify_message", error)
    return Unreachable(f"This Python does not trust Discord's certificate ({why}): {cure}.")
