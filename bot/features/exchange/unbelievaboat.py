"""UnbelievaBoat's HTTP API, as its own client (github.com/UnbelievaBoat/unb-api) uses it."""

import asyncio
import base64
import json
import logging
import math
from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from functools import cached_property
from http import HTTPStatus
from typing import Any, TypeVar

import aiohttp

from bot.features.exchange.cash import NoAnswer
from bot.refusal import Refusal

log = logging.getLogger(__name__)

T = TypeVar("T")

API_URL = "https://unbelievaboat.com/api/v1"
APPLICATIONS_URL = "https://unbelievaboat.com/applications"
CONNECT_SECONDS = 5
ANSWER_SECONDS = 15
TRIES_WHEN_LIMITED = 3
LONGEST_WAIT_SECONDS = 5
ECONOMY_PERMISSION = 1
LARGEST_EXACT = 2**53
"""Above this, JavaScript rounds numbers, so a small payment might not change the cash."""

_NOT_SENT = (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError)


class UnbelievaBoat:
    def __init__(self, token: str, url: str = "") -> None:
        self._token = token
        self._url = (url or API_URL).rstrip("/")

    async def check_token(self) -> None:
        """Ask about a server that cannot exist, since only a bad token then gets a 401."""
        try:
            await self.require_access(0)
        except Refusal as refusal:
            if refusal.reason not in ("exchange_not_allowed", "exchange_declined"):
                raise

    async def require_access(self, guild_id: int) -> None:
        path = f"applications/@me/guilds/{guild_id}"
        granted = await self._get(guild_id, path, lambda body: int(body["permissions"]))
        if not granted & ECONOMY_PERMISSION:
            raise self._not_allowed(guild_id)

    async def cash(self, guild_id: int, user_id: int) -> int | None:
        return await self._get(guild_id, f"guilds/{guild_id}/users/{user_id}", _cash_in)

    async def add(self, guild_id: int, user_id: int, cash: int, reason: str) -> int | None:
        path, change = f"guilds/{guild_id}/users/{user_id}", {"cash": cash, "reason": reason}
        return await self._call("PATCH", guild_id, path, _cash_in, change)

    async def close(self) -> None:
        await self._session.close()

    @cached_property
    def _session(self) -> aiohttp.ClientSession:
        # Never reuse a connection: one that turned out closed would put a transfer in doubt.
        return aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(force_close=True),
            headers={"Authorization": self._token},
            timeout=aiohttp.ClientTimeout(total=ANSWER_SECONDS, connect=CONNECT_SECONDS),
        )

    async def _get(self, guild_id: int, path: str, read: Callable[[Any], T]) -> T:
        try:
            return await self._call("GET", guild_id, path, read)
        except NoAnswer:
            raise Refusal("exchange_unreachable") from None

    async def _call(
        self, method: str, guild_id: int, path: str, read: Callable[[Any], T], change: object = None
    ) -> T:
        """Only a 429 is sent again, since it says that the request was not carried out."""
        try:
            for tries_left in reversed(range(TRIES_WHEN_LIMITED)):
                async with self._session.request(
                    method, f"{self._url}/{path}", json=change, allow_redirects=False
                ) as response:
                    if response.status == HTTPStatus.OK:
                        return read(json.loads(await response.read()))
                    wait = await _seconds_to_wait(response)
                if wait is None or wait > LONGEST_WAIT_SECONDS or not tries_left:
                    break
                await asyncio.sleep(wait)
        except _NOT_SENT as error:
            log.warning("UnbelievaBoat cannot be reached: %s", error)
            raise Refusal("exchange_unreachable") from None
        except (aiohttp.ClientError, OSError) as error:
            log.warning("UnbelievaBoat did not answer a %s: %s", method, type(error).__name__)
            raise NoAnswer from None
        except (ValueError, LookupError, TypeError, ArithmeticError):
            log.warning("UnbelievaBoat's answer to a %s cannot be read.", method)
            raise NoAnswer from None
        log.warning("UnbelievaBoat answered %d to %s %s", response.status, method, path)
        raise self._error_for(response, guild_id)

    def _error_for(self, response: aiohttp.ClientResponse, guild_id: int) -> Exception:
        match status := response.status:
            case HTTPStatus.FORBIDDEN | HTTPStatus.NOT_FOUND if not _is_from_api(response):
                return Refusal("exchange_unreachable")
            case HTTPStatus.UNAUTHORIZED:
                return Refusal("exchange_bad_token")
            case HTTPStatus.FORBIDDEN:
                return self._not_allowed(guild_id)
            case HTTPStatus.TOO_MANY_REQUESTS:
                return Refusal("exchange_unreachable")
            case HTTPStatus.BAD_REQUEST | HTTPStatus.NOT_FOUND | HTTPStatus.UNPROCESSABLE_ENTITY:
                return Refusal("exchange_declined", status=status)
        return NoAnswer()  # a gateway's error may come after the work is done

    def _not_allowed(self, guild_id: int) -> Refusal:
        try:
            claims = json.loads(base64.urlsafe_b64decode(self._token.split(".")[1] + "=="))
            link = f"{APPLICATIONS_URL}/authorize?app_id={int(claims['app_id'])}"
            link += f"&guild_id={guild_id}"
        except (ValueError, LookupError, TypeError):
            link = APPLICATIONS_URL
        return Refusal("exchange_not_allowed", link=link)


def _cash_in(body: Any) -> int | None:
    cash = Decimal(body["cash"])  # it may be the text "Infinity" or "-Infinity"
    return None if cash >= LARGEST_EXACT else math.floor(max(cash, Decimal(-LARGEST_EXACT)))


def _is_from_api(response: aiohttp.ClientResponse) -> bool:
    """The API answers in JSON. A web page is from Cloudflare, or from a wrong address."""
    return response.content_type == "application/json"


async def _seconds_to_wait(response: aiohttp.ClientResponse) -> float | None:
    """Read a 429's wait. The API counts in milliseconds, and anything before it in seconds."""
    if response.status != HTTPStatus.TOO_MANY_REQUESTS:
        return None
    # A 429 whose body is lost or unreadable is still certain not to have been carried out.
    with suppress(aiohttp.ClientError, OSError, ValueError, LookupError, TypeError):
        if (milliseconds := float((await response.json())["retry_after"])) >= 0:
            return milliseconds / 1000
    header = response.headers.get("retry-after", "").partition(".")[0]
    if not header.isdecimal():
        return 1
    return int(header) / 1000 if _is_from_api(response) else int(header)
