"""Every call to Discord goes through `attempt`, which sorts its failures by what to do next."""

import asyncio
import logging
from collections.abc import Awaitable
from enum import Enum, auto
from typing import TypeVar

import aiohttp
import discord

from bot.telemetry import Telemetry

log = logging.getLogger(__name__)

T = TypeVar("T")

PATIENCE_SECONDS = 15


class Fault(Enum):
    EXPIRED = auto()
    """The interaction can no longer be answered. The channel may still be reached."""
    ALREADY_ANSWERED = auto()
    MESSAGE_GONE = auto()
    REFUSED = auto()
    """Asking again would get the same answer, and too many refusals get a host banned."""
    PASSING = auto()


_FAULTS = {
    **dict.fromkeys((10062, 50027, 10015), Fault.EXPIRED),
    40060: Fault.ALREADY_ANSWERED,
    **dict.fromkeys((10008, 30046), Fault.MESSAGE_GONE),
}
_OUR_MISTAKES = (50035, 40094)


class Undelivered(Exception):
    def __init__(self, fault: Fault) -> None:
        super().__init__(fault.name)
        self.fault = fault


async def attempt(
    call: Awaitable[T], telemetry: Telemetry, patience: float = PATIENCE_SECONDS
) -> T:
    try:
        async with asyncio.timeout(patience):
            return await call
    except discord.HTTPException as error:
        code, is_passing = str(error.code or error.status), error.status in range(500, 600)
        default = Fault.PASSING if is_passing or error.status == 429 else Fault.REFUSED
        fault = _FAULTS.get(error.code, default)
        level = logging.ERROR if error.code in _OUR_MISTAKES else logging.WARNING
        log.log(level, "Discord answered %s", error)
    except (OSError, aiohttp.ClientError, discord.RateLimited) as error:
        # Its text may hold the address, and so an interaction's token.
        code, fault = type(error).__name__, Fault.PASSING
        log.warning("Discord did not answer (%s)", code)
    telemetry.discord_failed(code)
    raise Undelivered(fault)
