"""The gateway: a session for each shard, which can be dropped and resumed."""

import asyncio
import secrets
from collections import deque
from contextlib import suppress

import pydantic_core
from aiohttp import WSMsgType, web

from tests.standin import payloads
from tests.standin.guilds import Guild

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, ACK = 0, 1, 2, 6, 9, 10, 11
EVENTS_KEPT_FOR_RESUME = 1000


class Session:
    def __init__(self, socket: web.WebSocketResponse, identify: dict) -> None:
        self.id = secrets.token_hex(8)
        self.socket = socket
        self.intents = identify["intents"]
        self.presence = identify.get("presence")
        self.shard = tuple(identify.get("shard", (0, 1)))
        self.resumes = 0
        self._sequence = 0
        self._sent: deque[tuple[int, bytes]] = deque(maxlen=EVENTS_KEPT_FOR_RESUME)

    def covers(self, guild_id: int) -> bool:
        shard_id, count = self.shard
        return (guild_id >> 22) % count == shard_id

    async def dispatch(self, event: str, data: dict) -> None:
        self._sequence += 1
        frame = pydantic_core.to_json({"op": DISPATCH, "t": event, "s": self._sequence, "d": data})
        self._sent.append((self._sequence, frame))
        with suppress(ConnectionError):  # a resume will bring it
            await self.socket.send_frame(frame, WSMsgType.TEXT)

    async def resume(self, socket: web.WebSocketResponse, last_seen: int) -> None:
        self.socket = socket
        for sequence, frame in list(self._sent):
            if sequence > last_seen:
                await socket.send_frame(frame, WSMsgType.TEXT)
        await self.dispatch("RESUMED", {})
        self.resumes += 1


class Gateway:
    def __init__(self, token: str, guilds: dict[int, Guild]) -> None:
        self.url = ""
        self.sessions: list[Session] = []
        self.is_up = asyncio.Event()
        """While it is clear, new connections hang."""
        self.is_up.set()
        self._token = token
        self._guilds = guilds
        self._transports: set[asyncio.Transport] = set()

    async def dispatch(self, guild_id: int, event: str, data: dict) -> None:
        session = next(session for session in reversed(self.sessions) if session.covers(guild_id))
        await session.dispatch(event, data)

    async def reset_token(self) -> None:
        """A bot that misses the reason for the closing is told again when it reconnects."""
        self._token = ""
        for session in self.sessions:
            await session.socket.close(code=4004)

    def drop(self) -> None:
        """Cut every connection with no goodbye, as a network does."""
        for transport in self._transports:
            transport.abort()

    async def connect(self, request: web.Request) -> web.StreamResponse:
        await self.is_up.wait()
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        self._transports.add(transport := request.transport)
        try:
            await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41_250}})
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._hear(socket, **frame.json())
        finally:
            self._transports.discard(transport)
        return socket

    async def _hear(self, socket: web.WebSocketResponse, op: int, d) -> None:
        if op == HEARTBEAT:
            await socket.send_json({"op": ACK})
        elif d["token"] != self._token:
            await socket.close(code=4004)
        elif op == IDENTIFY:
            await self._identify(Session(socket, d))
        elif op == RESUME:
            if session := next((s for s in self.sessions if s.id == d["session_id"]), None):
                await session.resume(socket, d["seq"])
            else:
                await socket.send_json({"op": INVALID_SESSION, "d": False})

    async def _identify(self, session: Session) -> None:
        guilds = [g for g in self._guilds.values() if g.has_bot and session.covers(g.id)]
        ready = {
            "v": 10,
            "user": payloads.BOT_USER,
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": session.shard,
            "application": {"id": str(payloads.APPLICATION_ID), "flags": 0},
        }
        await session.dispatch("READY", ready)
        for guild in guilds:
            await session.dispatch("GUILD_CREATE", guild.payload)
        self.sessions.append(session)
