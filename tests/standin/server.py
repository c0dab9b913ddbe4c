"""The stand-in as a whole."""

import asyncio
import time
from collections.abc import Callable

from aiohttp import web

from tests.standin import payloads
from tests.standin.gateway import Gateway
from tests.standin.messages import Message
from tests.standin.rest import PREFIX, Fault, Rest

TOKEN = "stand-in.token.that-only-the-tests-accept"
PATIENCE_SECONDS = 60
"""How long to wait for what must happen. It bounds a failure, and measures nothing."""


async def until(condition: Callable[[], object], every: float = 0.01):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        await asyncio.sleep(every)
    return result


def guild_id(number: int) -> int:
    """Server `number` is on shard `number % shard_count`, for counts up to 16."""
    return (720_720 * 100_000 + number) << 22


class StandIn:
    def __init__(self, guilds: int = 2) -> None:
        self.guild_ids = [guild_id(number) for number in range(guilds)]
        self.gateway = Gateway(TOKEN, self.guild_ids)
        self.rest = Rest(TOKEN, self.gateway)
        self._files: dict[str, bytes] = {}

    async def __aenter__(self) -> "StandIn":
        app = web.Application()
        app.add_routes(self.rest.routes())
        app.add_routes([web.get("/gateway", self.gateway.connect)])
        app.add_routes([web.get("/files/{id}", self._download)])
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=4096).start()
        self._host = "{}:{}".format(*self._runner.addresses[0])
        self.gateway.url = f"ws://{self._host}/gateway"
        return self

    async def __aexit__(self, *_) -> None:
        self.gateway.drop()
        await self._runner.cleanup()

    @property
    def settings(self) -> dict[str, str]:
        """What points a bot here."""
        return {
            "DISCORD_TOKEN": TOKEN,
            "DISCORD_API_URL": f"http://{self._host}{PREFIX}",
            "DISCORD_GATEWAY_URL": self.gateway.url,
        }

    def inject(self, route: str, **how) -> Fault:
        assert hasattr(self.rest, route)
        self.rest.faults.append(fault := Fault(route, **how))
        return fault

    def table_in(self, channel_id: int) -> Message | None:
        """The newest message that everyone in the channel sees."""
        newest_first = reversed(self.rest.messages.values())
        return next(
            (m for m in newest_first if m.channel_id == channel_id and not m.is_private), None
        )

    def attach(self, content: bytes) -> dict:
        file_id = str(payloads.snowflake())
        self._files[file_id] = content
        url = f"http://{self._host}/files/{file_id}"
        return {
            "id": file_id,
            "filename": "file",
            "size": len(content),
            "url": url,
            "proxy_url": url,
        }

    async def _download(self, request: web.Request) -> web.Response:
        return web.Response(body=self._files[request.match_info["id"]])
