"""The part of the REST API that the bot uses, with faults on request."""

import asyncio
from collections import Counter
from dataclasses import dataclass, field

import orjson
from aiohttp import web

from tests.standin import payloads
from tests.standin.gateway import Gateway
from tests.standin.messages import LOADING, Interaction, Message

PREFIX = "/api/v10"
NEW_MESSAGE, DEFER, DEFER_UPDATE, UPDATE = 4, 5, 6, 7


class Rejection(Exception):
    def __init__(self, status: int, code: int, message: str = "") -> None:
        self.status = status
        self.body = {"code": code, "message": message}


@dataclass
class Fault:
    """Makes calls fail with `status` and `code`, or with no status, hang until released."""

    route: str
    """The name of a handler below."""
    status: int | None = None
    code: int = 0
    channel_id: int | None = None
    spares: int = 0
    """How many calls get through first."""
    hits: int = 0
    released: asyncio.Event = field(default_factory=asyncio.Event)

    async def strike(self, route: str, channel_id: int | None) -> None:
        if route != self.route or self.channel_id not in (None, channel_id):
            return
        if self.spares:
            self.spares -= 1
        elif not self.released.is_set():
            self.hits += 1
            if self.status:
                raise Rejection(self.status, self.code, "An injected fault")
            await self.released.wait()


class Rest:
    def __init__(self, token: str, gateway: Gateway) -> None:
        self.application = payloads.application()
        self.shard_count = 1
        self.answer_seconds = 3.0
        self.commands: list[dict] = []
        self.emoji: list[dict] = []
        self.messages: dict[int, Message] = {}
        self.interactions: dict[str, Interaction] = {}
        self.faults: list[Fault] = []
        self.calls: Counter[str] = Counter()
        self.mistakes: list[str] = []
        """Calls that no correct bot makes."""
        self._token = token
        self._gateway = gateway

    def routes(self) -> list[web.RouteDef]:
        application, webhook = "/applications/{app}", "/webhooks/{app}/{token}"
        handlers = [
            ("POST", "/interactions/{id}/{token}/callback", self.callback),
            ("POST", webhook, self.follow_up),
            ("PATCH", webhook + "/messages/{message}", self.edit_answer),
            ("POST", "/channels/{channel}/messages", self.post_message),
            ("PATCH", "/channels/{channel}/messages/{message}", self.edit_message),
            ("DELETE", "/channels/{channel}/messages/{message}", self.delete_message),
            ("GET", "/users/@me", self.get_user),
            ("GET", "/oauth2/applications/@me", self.get_application),
            ("GET", "/gateway/bot", self.get_gateway),
            ("GET", application + "/commands", self.get_commands),
            ("PUT", application + "/commands", self.put_commands),
            ("GET", application + "/emojis", self.list_emoji),
            ("POST", application + "/emojis", self.create_emoji),
            ("*", "/{rest:.*}", self.unknown),
        ]
        return [web.route(verb, PREFIX + path, self._serving(do)) for verb, path, do in handlers]

    def _serving(self, handler):
        async def serve(request: web.Request) -> web.Response:
            self.calls[handler.__name__] += 1
            try:
                sent = await _json_of(request)
                channel_id = self._admit(request)
                for fault in self.faults:
                    await fault.strike(handler.__name__, channel_id)
                status, body = 200, handler(request, sent)
            except Rejection as rejection:
                status, body = rejection.status, rejection.body
            if body is None:
                return web.Response(status=204)
            # discord.py wants just this type, with no charset.
            headers = {"Content-Type": "application/json"}
            return web.Response(status=status, body=orjson.dumps(body), headers=headers)

        return serve

    def _admit(self, request: web.Request) -> int | None:
        """Check the call's token, and give the channel that it is about."""
        if "token" in request.match_info:
            return self._interaction(request).channel_id
        if request.headers.get("Authorization") != f"Bot {self._token}":
            raise Rejection(401, 0, "401: Unauthorized")
        return int(request.match_info.get("channel", 0)) or None

    def _interaction(self, request: web.Request) -> Interaction:
        if interaction := self.interactions.get(request.match_info["token"]):
            return interaction
        raise Rejection(404, 10015, "Unknown Webhook")

    def _message(self, message_id: int | str | None) -> Message:
        if message := self.messages.get(int(message_id or 0)):
            return message
        raise Rejection(404, 10008, "Unknown Message")

    def _store(self, message: Message) -> Message:
        if not message.fits:
            self.mistakes.append(f"too large: {message}")
            raise Rejection(400, 50035, "Invalid Form Body")
        self.messages[message.id] = message
        return message

    def callback(self, request, sent):
        interaction, kind, data = self._interaction(request), sent["type"], sent.get("data") or {}
        if interaction.is_acknowledged:
            raise Rejection(400, 40060, "Interaction has already been acknowledged.")
        if interaction.age > self.answer_seconds:
            raise Rejection(404, 10062, "Unknown interaction")
        message = None
        if kind == DEFER:
            data = {"flags": data.get("flags", 0) | LOADING}
        if kind in (NEW_MESSAGE, DEFER):
            message = self._store(Message.new(interaction.channel_id, data))
        elif kind == UPDATE:
            message = self._store(self._message(interaction.message_id).edited(data))
        interaction.is_acknowledged = True
        interaction.is_deferred = kind in (DEFER, DEFER_UPDATE)
        answer = {"interaction": {"id": str(interaction.id)}, "resource": {"type": kind}}
        if message:
            interaction.message_id = message.id
            answer["resource"]["message"] = message.payload
            answer["interaction"] |= {
                "response_message_id": str(message.id),
                "response_message_loading": kind == DEFER,
                "response_message_ephemeral": message.is_private,
            }
            if kind != DEFER:
                interaction.show(message)
        return answer if request.query.get("with_response") in ("1", "true") else None

    def follow_up(self, request, sent):
        interaction = self._interaction(request)
        if not interaction.is_acknowledged:
            raise Rejection(404, 10015, "Unknown Webhook")
        waiting = self.messages.get(interaction.message_id)
        if waiting and waiting.payload["flags"] & LOADING:
            message = waiting.edited(sent)  # it takes the place of "thinking", private or not
        else:
            message = Message.new(interaction.channel_id, sent)
        interaction.show(self._store(message))
        return message.payload

    def edit_answer(self, request, sent):
        interaction, named = self._interaction(request), request.match_info["message"]
        if not interaction.is_acknowledged:
            raise Rejection(404, 10015, "Unknown Webhook")
        message = self._message(interaction.message_id if named == "@original" else named)
        message = self._store(message.edited(sent))
        interaction.show(message)
        return message.payload

    def post_message(self, request, sent):
        return self._store(Message.new(int(request.match_info["channel"]), sent)).payload

    def edit_message(self, request, sent):
        return self._store(self._message(request.match_info["message"]).edited(sent)).payload

    def delete_message(self, request, sent):
        del self.messages[self._message(request.match_info["message"]).id]

    def get_user(self, request, sent):
        return payloads.BOT_USER

    def get_application(self, request, sent):
        return self.application

    def get_gateway(self, request, sent):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return {"url": self._gateway.url, "shards": self.shard_count, "session_start_limit": limit}

    def get_commands(self, request, sent):
        if request.query.get("with_localizations", "").lower() in ("1", "true"):
            return self.commands
        return payloads.without_localizations(self.commands)

    def put_commands(self, request, sent):
        self.commands = list(map(payloads.stored_command, sent))
        return self.commands

    def list_emoji(self, request, sent):
        return {"items": self.emoji}

    def create_emoji(self, request, sent):
        if any(emoji["name"] == sent["name"] for emoji in self.emoji):
            self.mistakes.append(f"a second emoji named {sent['name']}")
            raise Rejection(400, 50035, "Invalid Form Body")
        self.emoji.append({"id": str(payloads.snowflake()), "name": sent["name"]})
        return self.emoji[-1]

    def unknown(self, request, sent):
        self.mistakes.append(f"{request.method} {request.path}")
        raise Rejection(404, 0, "404: Not Found")


async def _json_of(request: web.Request):
    if request.content_type == "multipart/form-data":
        return orjson.loads((await request.post())["payload_json"])
    return orjson.loads(await request.read() or b"null")
