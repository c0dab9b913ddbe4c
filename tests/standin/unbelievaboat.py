"""A loopback stand-in for UnbelievaBoat. `python -m tests.standin.unbelievaboat` serves the demo.

It follows what UnbelievaBoat's own client expects. No reply of the real service was seen.
"""

import asyncio
import base64
import sys
from collections import defaultdict, deque
from contextlib import suppress
from typing import NamedTuple

from aiohttp import web

APP_ID = "1234567890123456789"
_CLAIMS = base64.urlsafe_b64encode(b'{"app_id":"%s","iat":1}' % APP_ID.encode())
TOKEN = f"stand-in.{_CLAIMS.decode().rstrip('=')}.only-the-tests-accept-it"
FATES = {
    "ok": "carry it out",
    "lost": "carry it out, and hang up",
    "dropped": "hang up",
    "502": "carry it out, and answer 502",
    "garbled": "carry it out, and answer with a web page",
    "429": "ask the bot to wait a moment",
    "long429": "ask the bot to wait a minute",
    "403": "refuse it",
    "blocked": "answer 403 with a web page, as Cloudflare does",
    "throttled": "answer 429 with a web page, and a wait of a minute",
    "clamped": "carry out a tenth of it, as at a maximum balance",
    "spent": "spend all the member's cash just before it",
    "hang": "never answer",
    "hang_after": "carry it out, and never answer",
}
"""What can be done with a change of cash."""


class Change(NamedTuple):
    user_id: int
    cash: int
    reason: str


def _error(status: int, **more: int) -> web.Response:
    return web.json_response({"error": status, "message": "No.", **more}, status=status)


class UnbelievaBoatStandIn:
    """Every member starts with 5,000 cash. Overdrafts are allowed."""

    def __init__(self, port: int = 0) -> None:
        self.cash: dict[int, int | str] = defaultdict(lambda: 5000)
        self.log: list[Change] = []
        self.fates: deque[str] = deque()
        """For the next changes, in order."""
        self.is_allowed = True
        self.is_down = False
        self.requests: list[str] = []
        self._port = port

    async def __aenter__(self) -> "UnbelievaBoatStandIn":
        app, user = web.Application(), "/api/v1/guilds/{guild}/users/{user}"
        app.router.add_get("/api/v1/applications/@me/guilds/{guild}", self._permissions)
        app.router.add_get(user, self._balance)
        app.router.add_patch(user, self._change)
        app.router.add_route("*", "/{order:[a-z0-9_]*}", self._control)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.01)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self._port).start()
        self.address = "http://{}:{}".format(*self._runner.addresses[0])
        self.url = f"{self.address}/api/v1"
        return self

    async def __aexit__(self, *_) -> None:
        await self._runner.cleanup()

    @property
    def settings(self) -> dict[str, str]:
        return {"UNBELIEVABOAT_TOKEN": TOKEN, "UNBELIEVABOAT_API_URL": self.url}

    def _refusal(self, request: web.Request) -> web.Response | None:
        self.requests.append(request.method)
        if self.is_down:
            return _error(503)
        if request.headers.get("Authorization") != TOKEN:
            return _error(401)
        return None if self.is_allowed or "user" not in request.match_info else _error(403)

    def _user(self, user_id: int) -> web.Response:
        cash = self.cash[user_id]
        return web.json_response({"user_id": str(user_id), "cash": cash, "bank": 0, "total": cash})

    async def _permissions(self, request: web.Request) -> web.Response:
        if (refusal := self._refusal(request)) is not None:
            return refusal
        return web.json_response({"permissions": int(self.is_allowed)})

    async def _balance(self, request: web.Request) -> web.Response:
        refusal = self._refusal(request)
        return self._user(int(request.match_info["user"])) if refusal is None else refusal

    async def _change(self, request: web.Request) -> web.Response:
        user_id, body = int(request.match_info["user"]), await request.json()
        assert type(body["cash"]) is int
        if (refusal := self._refusal(request)) is not None:
            return refusal
        fate = self.fates.popleft() if self.fates else "ok"
        if fate in ("429", "long429"):
            return _error(429, retry_after=20 if fate == "429" else 60_000)
        if fate in ("blocked", "throttled"):
            status, wait = 403 if fate == "blocked" else 429, {"retry-after": "60"}
            return web.Response(
                status=status, headers=wait, text="<html>", content_type="text/html"
            )
        if fate == "clamped":
            body["cash"] //= 10
        if fate == "403":
            return _error(403)
        if fate == "spent":
            self.cash[user_id] = 0
        if fate not in ("dropped", "hang"):
            self.log.append(Change(user_id, body["cash"], body["reason"]))
            if isinstance(self.cash[user_id], int):
                self.cash[user_id] += body["cash"]
        if fate in ("hang", "hang_after"):
            await asyncio.Future()
        if fate in ("lost", "dropped"):
            request.transport.abort()
        if fate == "garbled":
            return web.Response(text="<html>")
        return _error(502) if fate == "502" else self._user(user_id)

    async def _control(self, request: web.Request) -> web.Response:
        """For a person who tries the demo."""
        order = request.match_info["order"]
        if order in FATES:
            self.fates.append(order)
        self.is_allowed = {"allow": True, "forbid": False}.get(order, self.is_allowed)
        self.is_down = {"down": True, "up": False}.get(order, self.is_down)
        lines = [
            *(f"/{name}: at the next change, {what}" for name, what in FATES.items()),
            f"/allow, /forbid: allowed is {self.is_allowed}. /down, /up: down is {self.is_down}",
            f"\nNext: {list(self.fates)}\nCash: {dict(self.cash)}\n\nAudit log:",
            *(f"{user_id} {cash:+} {reason}" for user_id, cash, reason in self.log),
        ]
        return web.Response(text="\n".join(lines) + "\n")


async def _serve(port: int) -> None:
    async with UnbelievaBoatStandIn(port) as standin:
        print(*(f"{name}={value}" for name, value in standin.settings.items()), sep="\n")
        print(f"# Its log and its faults: {standin.address}/", flush=True)
        await asyncio.Future()


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        asyncio.run(_serve(int(sys.argv[1]) if sys.argv[1:] else 0))
