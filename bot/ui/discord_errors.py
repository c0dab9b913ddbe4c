"""Every call to Discord goes through `attempt`, which sorts its failures by what to do next."""

import asyncio
import logging
from collections.abc import Awaitable
from contextvars import ContextVar
from enum import Enum, auto
from http import HTTPStatus
from typing import NamedTuple, TypeVar

import aiohttp
import discord

from bot.runtime.telemetry import Telemetry
from bot.ui.pacing import Pacer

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


_TOO_OLD_TO_EDIT = 30046
_FAULTS = {
    10008: Fault.MESSAGE_GONE,  # unknown message
    10015: Fault.EXPIRED,  # unknown webhook
    10062: Fault.EXPIRED,  # unknown interaction
    40060: Fault.ALREADY_ANSWERED,
    50027: Fault.EXPIRED,  # invalid webhook token
    _TOO_OLD_TO_EDIT: Fault.MESSAGE_GONE,
}
_OUR_MISTAKES = (50035, 40094)  # an invalid form body; too many follow-up messages


class Undelivered(Exception):
    def __init__(self, fault: Fault, code: str = "") -> None:
        super().__init__(fault.name)
        self.fault = fault
        self.code = code
        """Discord's number for the error, if it gave one."""


class _Patience(NamedTuple):
    seconds: float
    timeout: asyncio.Timeout
    task: object
    """A task that is started within an attempt inherits this, and may outlive the timeout."""


_patience: ContextVar[_Patience | None] = ContextVar("patience", default=None)


async def attempt(
    call: Awaitable[T],
    telemetry: Telemetry,
    patience: float = PATIENCE_SECONDS,
    *,
    from_now: bool = False,
) -> T:
    """`patience` runs from when the request is sent, and not while it waits for a rate limit.

    An interaction's first answer waits for none, so its patience can run `from_now`.
    """
    timeout = asyncio.timeout(patience if from_now else None)
    token = _patience.set(_Patience(patience, timeout, asyncio.current_task()))
    try:
        async with timeout:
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
    finally:
        _patience.reset(token)
    telemetry.discord_failed(code)
    raise Undelivered(fault, code)


def http_trace(pacer: Pacer) -> aiohttp.TraceConfig:
    """Paces discord.py's requests, and shows `attempt` those and the 429s that it would hide."""

    async def pace(
        session: object, context: object, request: aiohttp.TraceRequestStartParams
    ) -> None:
        if "Authorization" in request.headers:  # An interaction's token is in the address instead.
            await pacer.wait_to_send()

    trace = aiohttp.TraceConfig()
    trace.on_request_start.append(pace)
    trace.on_request_start.append(_on_request)
    trace.on_request_end.append(_on_response)
    return trace


def _own_patience() -> _Patience | None:
    patience = _patience.get()
    return patience if patience and patience.task is asyncio.current_task() else None


async def _on_request(session: object, context: object, request: object) -> None:
    if (patience := _own_patience()) and patience.timeout.when() is None:
        patience.timeout.reschedule(asyncio.get_running_loop().time() + patience.seconds)


async def _on_response(
    session: object, context: object, ended: aiohttp.TraceRequestEndParams
) -> None:
    response = ended.response
    if response.status != HTTPStatus.TOO_MANY_REQUESTS or "json" not in response.content_type:
        return
    error = await response.json()
    if error.get("code") == _TOO_OLD_TO_EDIT:
        raise discord.HTTPException(response, error)  # discord.py would sleep and ask five times
    if error.get("global") and (patience := _own_patience()) and not patience.timeout.expired():
        # discord.py now holds back every request until this one has slept. If it were cancelled
        # in that sleep, they would be held for good.
        patience.timeout.reschedule(None)
