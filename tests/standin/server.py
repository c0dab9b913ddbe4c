"""The stand-in as a whole."""

import asyncio
import time
from collections.abc import Callable

from aiohttp import web

from tests.standin import payloads
from tests.standin.faults import Fault
from tests.standin.gateway import Gateway
from tests.standin.guilds import Channel, Guild, Role
from tests.standin.messages import Message
from tests.standin.rest import PREFIX, Rest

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
        self.guilds = {each: Guild(each) for each in self.guild_ids}
        self.gateway = Gateway(TOKEN, self.guilds)
        self.rest = Rest(TOKEN, self.gateway, self.guilds)
        self.failed_clicks: list[str] = []
        """The `custom_id` of each click on a control that its message no longer had."""
        self._files: dict[str, bytes] = {}

    async def __aenter__(self) -> "StandIn":
        app = web.Application(client_max_size=10 * payloads.MAX_FILE_BYTES)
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

    def be_realistic(self) -> None:
        """From now on each call takes 80 to 300 ms, and the rate limits apply."""
        self.rest.jitter = (0.08, 0.3)
        self.rest.limits.are_on = True

    def be_harsh(self) -> None:
        """From now on, each belief that docs/reliability.md lists is false."""
        self.rest.is_harsh = True

    async def add_guild(self) -> int:
        self.guild_ids.append(new := guild_id(len(self.guild_ids)))
        self.guilds[new] = Guild(new)
        await self._tell(new, "GUILD_CREATE", self.guilds[new].payload)
        return new

    async def invite(self, guild: Guild) -> None:
        """Only a server that has just added the bot arrives without `unavailable`."""
        self.guild_ids.append(guild.id)
        self.guilds[guild.id] = guild
        joined = {key: value for key, value in guild.payload.items() if key != "unavailable"}
        await self._tell(guild.id, "GUILD_CREATE", joined)

    async def require_2fa(self, guild_id: int, *, is_required: bool = True) -> None:
        self.guilds[guild_id].requires_2fa = is_required
        await self._tell(guild_id, "GUILD_UPDATE", self.guilds[guild_id].payload)

    async def add_role(self, guild_id: int, name: str, **how) -> Role:
        role = Role(name, **how)
        self.guilds[guild_id].roles[role.id] = role
        await self._tell(guild_id, "GUILD_ROLE_CREATE", {"role": role.payload})
        return role

    async def change_role(self, guild_id: int, role: Role, **changes) -> None:
        vars(role).update(changes)
        await self._tell(guild_id, "GUILD_ROLE_UPDATE", {"role": role.payload})

    async def delete_role(self, guild_id: int, role: Role) -> None:
        del self.guilds[guild_id].roles[role.id]
        for held in self.guilds[guild_id].roles_of.values():
            held.discard(role.id)
        await self._tell(guild_id, "GUILD_ROLE_DELETE", {"role_id": str(role.id)})

    async def add_channel(self, guild_id: int, **how) -> Channel:
        """One that the bot has in its cache. A `Player` needs none, and makes up an id."""
        channel = Channel(guild_id, **how)
        self.guilds[guild_id].channels[channel.id] = channel
        await self._tell(guild_id, "CHANNEL_CREATE", channel.payload)
        return channel

    async def delete_channel(self, channel: Channel) -> None:
        del self.guilds[channel.guild_id].channels[channel.id]
        for route in ("post_message", "edit_message", "delete_message"):
            self.inject(route, status=404, code=10003, channel_id=channel.id)
        await self._tell(channel.guild_id, "CHANNEL_DELETE", channel.payload)

    async def _tell(self, guild_id: int, event: str, data: dict) -> None:
        """A bot that has yet to connect gets it with the server."""
        if any(session.covers(guild_id) for session in self.gateway.sessions):
            await self.gateway.dispatch(guild_id, event, data | {"guild_id": str(guild_id)})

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
