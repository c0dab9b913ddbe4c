"""SimCord's page, made to behave as Discord does in a busy channel.

SimCord shows a snapshot of one channel, refuses any click made on an older one or while another
member acts, and takes commands only from its picker. It has no hooks, so this subclasses its
preview and its server, and adds scripts to the page. The `demo` extra is bound to its minor
version, and `tests/app/demo` checks the result.
"""

import asyncio
import json
import re
from base64 import b64encode
from collections.abc import Mapping
from functools import partial
from importlib.resources import files
from typing import Any

import discord
import simcord
from aiohttp import web
from cachetools import LRUCache
from simcord.components import walk_components
from simcord.preview import Preview
from simcord.preview._pages import _Page
from simcord.preview._server import PreviewServer

from bot.app.demo.command_line import Command, Unreadable, find_command, name_in, read_options
from bot.ui.art.cards import card_picture
from bot.ui.card_emoji import ALL_FACES, emoji_name
from bot.ui.i18n import Translator

SCRIPTS = ("page.js", "composer.js", "toolbar.js")
SNAPSHOTS_KEPT = 64


class LivePreview(Preview):
    def __init__(
        self,
        env: simcord.Env,
        channel: simcord.ChannelHandle,
        viewers: list[simcord.MemberActor],
        commands: list[Command],
        tr: Translator,
        port: int,
    ) -> None:
        locale = next(str(each) for each in discord.Locale if str(each).startswith(tr.language))
        super().__init__(
            *(env, channel, tuple(viewers)),
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale=locale,
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=port,
        )
        self.turn = asyncio.Lock()
        """Held by whoever acts in the server, since SimCord lets no two acts overlap."""
        self.opened = asyncio.Event()
        """Set when a browser first shows the page."""
        self._commands, self._tr, self._locale = commands, tr, discord.Locale(locale)
        self._channels = {str(each.id): each for each in env.guild.channels.values()}
        self._server = _Server(self, port, self._script())
        self._news_shown: LRUCache[str, object] = LRUCache(self._MAX_PAGES + 1)
        self._controls_shown: LRUCache[tuple[str, str], dict[str, str]]
        self._controls_shown = LRUCache(SNAPSHOTS_KEPT)

    def _script(self) -> bytes:
        def translate(command: Command) -> dict[str, Any]:
            return {
                "invocation": command.name_in(self._locale),
                "description": command.parts[-1].description_localizations.get(self._locale),
                "options": {
                    option.name: {
                        "label": name_in(option, self._locale),
                        "description": option.description_localizations.get(self._locale),
                    }
                    for option in command.options
                },
            }

        facts = {
            "cards": {emoji_name(f): b64encode(card_picture(f)).decode() for f in ALL_FACES},
            "commands": {" ".join(command.path): translate(command) for command in self._commands},
            "channels": [[id, channel.name] for id, channel in self._channels.items()],
            "channelLabel": self._tr("demo.channel"),
            "wrongAddress": self._tr("demo.wrong_address"),
        }
        scripts = b"".join((files(__package__) / name).read_bytes() for name in SCRIPTS)
        return f"\nconst DEMO = {json.dumps(facts)};\n".encode() + scripts

    def _open_page(self, viewer_id: Any = None, target_id: Any = None) -> _Page:
        """At the newest message. toolbar.js names a channel where SimCord expects a message."""
        page = super()._open_page(viewer_id)
        page.channel_id = int(
            target_id if str(target_id) in self._channels else min(self._channels)
        )
        page.target_id = None
        self._publish(page, reason="initial")
        return page

    def _news(self, page: _Page) -> object:
        """It changes whenever the bot has acted, or a member has spoken."""
        channel = self.env.backend.get_channel(page.channel_id)
        return len(self.env.http_requests), channel.last_message_id

    def _publish(self, page: _Page, **options: Any) -> None:
        super()._publish(page, **options)
        self._news_shown[page.id] = self._news(page)
        self._controls_shown[page.id, str(page.revision)] = _controls(page.snapshot["messages"])

    def _catch_up(self, page: _Page) -> None:
        if self._news_shown.get(page.id) != self._news(page):
            self._advance_presentation_time()
            self._publish(page, reason="refresh")

    def _page_payload(self, page: _Page) -> dict[str, Any]:
        """What each open page polls for."""
        self.opened.set()
        self._catch_up(page)
        return super()._page_payload(page)

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        if not isinstance(body, Mapping):
            return await super()._action(context_id, body)
        async with self.turn:
            page = self._get_page(context_id)
            self.channel = self._channels[str(page.channel_id)]  # where SimCord acts
            self._catch_up(page)
            action = {**body, "published_revision": page.revision}
            if body.get("kind") in ("click", "select"):
                if not (key := self._present_key(page, body)):
                    return self._refuse(page, action, self._tr("demo.button_gone"))
                action["control_key"] = key
            typed = body.get("content") if body.get("kind") == "send_message" else None
            if isinstance(typed, str) and (found := find_command(typed, self._commands)):
                return await self._run_typed(page, action, *found)
            if isinstance(typed, str) and (bot := self.env.bot.user):
                # Discord's box makes a mention of it, which an extension's commands begin with.
                action["content"] = re.sub(rf"(?i)^\s*@{bot.name}\b", bot.mention, typed)
            return await super()._action(context_id, action)

    def _present_key(self, page: _Page, click: Mapping[str, Any]) -> str | None:
        """As in Discord, a click counts if its `custom_id` is still anywhere on its message."""
        shown = self._controls_shown.get((page.id, str(click.get("published_revision"))), {})
        clicked = shown.get(str(click.get("control_key")))
        present = _controls(page.snapshot["messages"])
        return next((key for key, control in present.items() if control == clicked), None)

    def _refuse(self, page: _Page, action: Mapping[str, Any], notice: str) -> dict[str, Any]:
        """The page shows the notice above the message box, where a typed line stays."""
        ids = {"request_id": action.get("request_id"), "sequence": action.get("sequence")}
        return self._reject(page, "validation-failed", **ids) | {"notice": notice}

    async def _run_typed(
        self, page: _Page, action: dict[str, Any], command: Command, rest: str
    ) -> dict[str, Any]:
        name, refuse = f"/{command.name_in(self._locale)}", partial(self._refuse, page, action)

        def refuse_option(option: discord.app_commands.Argument) -> dict[str, Any]:
            label = name_in(option, self._locale)
            about = option.description_localizations.get(self._locale, option.description)
            return refuse(self._tr("demo.bad_option", typed=name, option=label, about=about))

        allowed = page.command_catalog["entries"]
        entry = next((entry for entry in allowed if entry["path"] == command.path), None)
        if entry is None:
            return refuse(self._tr("demo.not_allowed", typed=name, admin=self.viewers[0].name))
        if any(o.type is discord.AppCommandOptionType.attachment for o in command.options):
            return refuse(self._tr("demo.needs_file", typed=name)) | {"askFor": name}
        try:
            options = read_options(command, rest, self._ids_by_name())
        except Unreadable as error:
            return refuse_option(error.option)
        run = {
            "kind": "run_command",
            "command_id": entry["commandId"],
            "path": entry["path"],
            "schema_fingerprint": entry["schemaFingerprint"],
            "options": options,
        }
        receipt = await super()._action(page.id, action | run)
        faulted = [each.get("subject", {}).get("commandOption") for each in receipt["diagnostics"]]
        return next((refuse_option(o) for o in command.options if o.name in faulted), receipt)

    def _ids_by_name(self) -> dict[str, int]:
        guild = self.env.guild
        named: list[Any] = [
            *map(self.env.backend.get_user, guild.member_ids()),
            *guild.roles.values(),
            *guild.channels.values(),
        ]
        return {each.name.lower(): each.id for each in named}


def _controls(messages: Mapping[str, Any]) -> dict[str, str]:
    """The message and `custom_id` of each control, by the page's key for its position."""
    return {
        control["control_key"]: f"{message_id}:{control['custom_id']}"
        for message_id, message in messages.items()
        for control in walk_components(message["components"])
        if "custom_id" in control
    }


class _Server(PreviewServer):
    def __init__(self, preview: Preview, port: int, script: bytes) -> None:
        super().__init__(preview, port)
        self._script = script

    async def _static(self, request: web.Request) -> Any:
        response = await super()._static(request)
        if request.path == "/text.js":
            response.body += self._script
        elif request.path == "/select-drafts.js":
            response.body += (files(__package__) / "menus.js").read_bytes()
        return response
