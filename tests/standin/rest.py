"""The part of the REST API that the bot uses."""

import asyncio
from collections import Counter
from collections.abc import Callable
from random import Random

import pydantic_core
from aiohttp import web
from discord import InteractionResponseType as Answer
from discord import InteractionType

from tests.standin import openapi, payloads
from tests.standin.faults import Fault, RateLimited, RateLimits, Rejection
from tests.standin.gateway import Gateway
from tests.standin.guilds import Guild
from tests.standin.messages import LOADING, Form, Interaction, Message

PREFIX = "/api/v10"
# discord.py wants just this type, with no charset, and takes a 429 with no `Via` for a ban.
HEADERS = {"Content-Type": "application/json", "Via": "1.1 google"}

MAX_COMMAND_CHARACTERS = 8000
TOKEN_SECONDS = 15 * 60
EDITABLE_SECONDS = 60 * 60

_NEW = (Answer.channel_message, Answer.deferred_channel_message)
_UPDATES = (Answer.message_update, Answer.deferred_message_update)
_ANSWERS = {
    InteractionType.application_command: (*_NEW, Answer.modal),
    InteractionType.component: (*_NEW, *_UPDATES, Answer.modal),
    InteractionType.modal_submit: (*_NEW, *_UPDATES),
    InteractionType.autocomplete: (Answer.autocomplete_result,),
}


class Rest:
    def __init__(self, token: str, gateway: Gateway, guilds: dict[int, Guild]) -> None:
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
        self.jitter: tuple[float, float] | None = None
        """The least and most seconds that a call takes. It has its effect somewhere in between."""
        self.limits = RateLimits()
        self.rate_limited: list[str] = []
        """The route of each call that got a 429."""
        self.is_harsh = False
        """Whatever the bot believes of Discord with no source for it is false."""
        self.seconds_ahead = 0.0
        """Of real time, for the ids of interactions and for the ages of tokens and messages."""
        self.last_message_ids: dict[int, int] = {}
        """By channel. A private message is no part of its channel."""
        self.readers: dict[int, int] = {}
        """Who alone sees each private message."""
        self.on_message: Callable[[Message], None] = lambda message: None
        """Is told of each message as it is posted or edited."""
        self.description = openapi.description()
        self._awaiting_an_edit: dict[int, list[Interaction]] = {}
        self._random = Random(0)
        self._guilds = guilds
        self._token = token
        self._gateway = gateway

    def routes(self) -> list[web.RouteDef]:
        application, webhook = "/applications/{app}", "/webhooks/{app}/{token}"
        member = "/guilds/{guild}/members/{user}"
        handlers = [
            ("POST", "/interactions/{id}/{token}/callback", self.callback),
            ("POST", webhook, self.follow_up),
            ("PATCH", webhook + "/messages/{message}", self.edit_answer),
            ("DELETE", webhook + "/messages/{message}", self.delete_answer),
            ("POST", "/channels/{channel}/messages", self.post_message),
            ("PATCH", "/channels/{channel}/messages/{message}", self.edit_message),
            ("DELETE", "/channels/{channel}/messages/{message}", self.delete_message),
            ("GET", member, self.get_member),
            ("PUT", member + "/roles/{role}", self.add_role),
            ("DELETE", member + "/roles/{role}", self.remove_role),
            ("GET", "/guilds/{guild}/roles", self.get_roles),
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
        route = handler.__name__

        async def serve(request: web.Request) -> web.Response:
            self.calls[route] += 1
            headers, seconds = dict(HEADERS), self.jitter and self._random.uniform(*self.jitter)
            try:
                sent = await self._read(request)
                if seconds:
                    await asyncio.sleep(there := self._random.uniform(0, seconds))
                    seconds -= there
                channel_id = self._admit(request, route, headers)
                await self._strike(route, channel_id, after_effect=False)
                status, body = 200, handler(request, sent)
                await self._strike(route, channel_id, after_effect=True)
            except Rejection as rejection:
                status, body = rejection.status, rejection.body
                headers |= rejection.headers
                if isinstance(rejection, RateLimited):
                    self.rate_limited.append(route)
            if seconds:
                await asyncio.sleep(seconds)
            if body is None:
                del headers["Content-Type"]
                return web.Response(status=204, headers=headers)
            return web.Response(status=status, body=pydantic_core.to_json(body), headers=headers)

        return serve

    async def _read(self, request: web.Request):
        """The JSON that was sent. A message in it gains `files`: their contents, by name."""
        if request.content_type == "multipart/form-data":
            form = dict(await request.post())
            sent = pydantic_core.from_json(form.pop("payload_json"))
        else:
            form, sent = {}, pydantic_core.from_json(await request.read() or b"null")
        if self.description:
            call = (request.method, request.path.removeprefix(PREFIX))
            if problem := self.description.problem_with(*call, list(request.query), sent):
                raise self._mistake(f"{' '.join(call)}: {problem}")
        if form:
            sent.get("data", sent)["files"] = {f.filename: f.file.read() for f in form.values()}
        return sent

    def _admit(self, request: web.Request, route: str, headers: dict[str, str]) -> int | None:
        """Check the call's token and its rate limits, and give the channel that it is about."""
        named = request.match_info
        if "token" in named:
            channel_id = self._interaction(request).channel_id
        elif request.headers.get("Authorization") == f"Bot {self._token}":
            channel_id = int(named.get("channel", 0)) or None
            self.limits.spend_globally()
        else:
            raise Rejection(401, 0, "401: Unauthorized")
        resource = named.get("token") or named.get("channel") or named.get("guild", "")
        if self.is_harsh and route == "edit_answer":
            self.limits.spend("edit_message", str(channel_id), headers)
        else:
            self.limits.spend(route, resource, headers)
        if route == "follow_up":
            self.limits.spend_follow_up(channel_id)
        return channel_id

    async def _strike(self, route: str, channel_id: int | None, *, after_effect: bool) -> None:
        for fault in list(self.faults):
            await fault.strike(route, channel_id, after_effect)

    def _mistake(self, what: str) -> Rejection:
        self.mistakes.append(what)
        return Rejection(400, 50035, f"Invalid Form Body: {what}")

    def _interaction(self, request: web.Request) -> Interaction:
        if interaction := self.interactions.get(request.match_info["token"]):
            return interaction
        raise Rejection(404, 10015, "Unknown Webhook")

    def _message(self, message_id: int | str | None) -> Message:
        if message := self.messages.get(int(message_id or 0)):
            return message
        raise Rejection(404, 10008, "Unknown Message")

    def _public_message(self, request: web.Request) -> Message:
        if (message := self._message(request.match_info["message"])).is_private:
            raise Rejection(404, 10008, "Unknown Message")
        return message

    def _acknowledged(self, request: web.Request) -> Interaction:
        if not (interaction := self._interaction(request)).is_acknowledged:
            raise Rejection(404, 10015, "Unknown Webhook")
        if self._age(interaction.id) > TOKEN_SECONDS:
            raise Rejection(401, 50027, "Invalid Webhook Token")
        return interaction

    def _answer(self, request: web.Request) -> Message:
        interaction, named = self._acknowledged(request), request.match_info["message"]
        if named != "@original" and int(named) not in interaction.follow_ups:
            raise Rejection(404, 10008, "Unknown Message")  # a token edits only what it made
        return self._message(interaction.message_id if named == "@original" else named)

    def new_id(self) -> int:
        return payloads.snowflake(days_ago=-self.seconds_ahead / 86_400)

    def _age(self, snowflake: int) -> float:
        return ((self.new_id() >> 22) - (snowflake >> 22)) / 1000

    def _new(self, channel_id: int, sent: dict) -> Message:
        return Message.new(channel_id, sent, self.new_id())

    def _edited_by_token(self, message: Message, sent: dict) -> Message:
        if self.is_harsh and self._age(message.id) > EDITABLE_SECONDS:
            raise RateLimited(5, code=30046)
        if self.is_harsh and message.payload["flags"] & LOADING and sent.get("files"):
            raise self._mistake("a deferred answer was given a picture")
        return message.edited(sent)

    def _names_what_is_gone(self, message: Message) -> bool:
        chosen = {int(each["id"]) for p in message.parts for each in p.get("default_values", ())}
        return bool(chosen) and not any(
            chosen <= {*guild.roles, *guild.channels} for guild in self._guilds.values()
        )

    def _guild(self, request: web.Request) -> Guild:
        if not (guild := self._guilds[int(request.match_info["guild"])]).has_bot:
            raise Rejection(404, 10004, "Unknown Guild")
        return guild

    def _store(self, message: Message) -> Message:
        if problem := message.problem():
            raise self._mistake(f"{problem}: {message}")
        if self.is_harsh and self._names_what_is_gone(message):
            raise self._mistake(f"a menu names what has been deleted: {message}")
        if not (message.is_private or message.id in self.messages):
            self.last_message_ids[message.channel_id] = message.id
        self.messages[message.id] = message
        self.on_message(message)
        for interaction in self._awaiting_an_edit.pop(message.id, ()):
            interaction.show(message)
        return message

    def _note_reader(self, message: Message, interaction: Interaction) -> None:
        if message.is_private:
            self.readers[message.id] = interaction.user_id

    def _show_next_edit(self, interaction: Interaction) -> None:
        """A click that is only acknowledged is answered by whichever call edits its message."""
        if (now := self._message(interaction.message_id)) is interaction.clicked:
            self._awaiting_an_edit.setdefault(now.id, []).append(interaction)
        else:
            interaction.show(now)

    def callback(self, request, sent):
        interaction, kind = self._interaction(request), Answer(sent["type"])
        if interaction.is_acknowledged:
            raise Rejection(400, 40060, "Interaction has already been acknowledged.")
        if interaction.age > self.answer_seconds:
            raise Rejection(404, 10062, "Unknown interaction")
        if kind not in _ANSWERS[interaction.kind]:
            raise self._mistake(f"{kind} in answer to {interaction.kind}")
        message, data = None, sent.get("data") or {}
        is_loading = kind is Answer.deferred_channel_message
        if is_loading:
            data = {"flags": data.get("flags", 0) | LOADING}
        if kind in _NEW:
            message = self._store(self._new(interaction.channel_id, data))
        elif kind is Answer.message_update:
            message = self._edited_by_token(self._message(interaction.message_id), data)
            self._store(message)
        elif kind is Answer.modal:
            interaction.show(form=Form(data, interaction.message_id))
        elif kind is Answer.autocomplete_result:
            interaction.show(choices=data["choices"])
        interaction.is_acknowledged = True
        interaction.is_deferred = is_loading or kind is Answer.deferred_message_update
        if kind is Answer.deferred_message_update:
            self._show_next_edit(interaction)
        answer = {"interaction": {"id": str(interaction.id)}, "resource": {"type": kind.value}}
        if message:
            interaction.message_id = message.id
            self._note_reader(message, interaction)
            answer["resource"]["message"] = message.payload
            answer["interaction"] |= {
                "response_message_id": str(message.id),
                "response_message_loading": is_loading,
                "response_message_ephemeral": message.is_private,
            }
            if not is_loading:
                interaction.show(message)
        return answer if request.query.get("with_response") in ("1", "true") else None

    def follow_up(self, request, sent):
        interaction = self._acknowledged(request)
        waiting = self.messages.get(interaction.message_id)
        if waiting and waiting.payload["flags"] & LOADING:
            # It takes the place of "thinking", private or not.
            message = self._edited_by_token(waiting, sent)
        else:
            message = self._new(interaction.channel_id, sent)
        interaction.follow_ups.add(message.id)
        self._note_reader(message, interaction)
        interaction.show(self._store(message))
        return message.payload

    def edit_answer(self, request, sent):
        message = self._store(self._edited_by_token(self._answer(request), sent))
        self._interaction(request).show(message)
        return message.payload

    def delete_answer(self, request, sent):
        del self.messages[self._answer(request).id]

    def post_message(self, request, sent):
        return self._store(self._new(int(request.match_info["channel"]), sent)).payload

    def edit_message(self, request, sent):
        return self._store(self._public_message(request).edited(sent)).payload

    def delete_message(self, request, sent):
        del self.messages[self._public_message(request).id]

    def get_member(self, request, sent):
        return self._guild(request).member(int(request.match_info["user"]))

    def add_role(self, request, sent):
        user_id, role_id = (int(request.match_info[name]) for name in ("user", "role"))
        self._guild(request).set_role(user_id, role_id, held=True)

    def remove_role(self, request, sent):
        user_id, role_id = (int(request.match_info[name]) for name in ("user", "role"))
        self._guild(request).set_role(user_id, role_id, held=False)

    def get_roles(self, request, sent):
        return [role.payload for role in self._guild(request).roles.values()]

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
        if any(payloads.characters_in(command) > MAX_COMMAND_CHARACTERS for command in sent):
            raise self._mistake("a command is too large")
        ids = {command["name"]: command["id"] for command in self.commands}  # a name keeps its id
        self.commands = [
            payloads.stored_command(command, ids.get(command["name"]) or str(payloads.snowflake()))
            for command in sent
        ]
        return self.commands

    def list_emoji(self, request, sent):
        return {"items": self.emoji}

    def create_emoji(self, request, sent):
        if any(emoji["name"] == sent["name"] for emoji in self.emoji):
            raise self._mistake(f"a second emoji named {sent['name']}")
        self.emoji.append({"id": str(payloads.snowflake()), "name": sent["name"]})
        return self.emoji[-1]

    def unknown(self, request, sent):
        self.mistakes.append(f"{request.method} {request.path}")
        raise Rejection(404, 0, "404: Not Found")
