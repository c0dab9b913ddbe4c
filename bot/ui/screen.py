"""The one place that hands ready-made components to discord.py.

Its own items would be built, turned into JSON and stored for callbacks on every click, and a
stored view that stops can unregister every table's buttons. So `_View` and `Modal` override the
methods that make its JSON (which it does not document), and stop themselves so as never to be
stored. Clicks arrive through `on_interaction` instead. `tests/ui/test_screen.py` guards this, and
every move in `tests/cogs` and `tests/wire` goes through `answer`, which uses its webhook adapter.
"""

from collections.abc import Collection, Mapping
from enum import Enum, auto
from io import BytesIO
from typing import Any

import aiohttp
import discord
from discord.http import Route
from discord.webhook.async_ import async_context

from bot.ui.components import MAX_TEXT, Accent, Component, container, length, walk
from bot.ui.escape import unescaped
from bot.ui.mentions import unlinked
from bot.ui.modal_ids import stamped

_NEW_MESSAGE = discord.InteractionResponseType.channel_message.value
_UPDATE_MESSAGE = discord.InteractionResponseType.message_update.value
_V2 = discord.MessageFlags(components_v2=True).value
_EPHEMERAL = discord.MessageFlags(ephemeral=True).value


class Screen:
    """A message's components and files."""

    def __init__(self, *parts: Component | None, files: Mapping[str, bytes] | None = None) -> None:
        self._parts = list(filter(None, parts))
        self._files = files or {}
        self._make_room()

    def _make_room(self) -> None:
        """Clickable commands take more characters, so a text that is too long does without them."""
        texts = [part for part in walk(self._parts) if "content" in part]
        if length("".join([part["content"] for part in texts])) > MAX_TEXT:
            for part in texts:
                part["content"] = unlinked(part["content"])

    def to_components(self) -> list[Component]:
        return self._parts

    @property
    def has_files(self) -> bool:
        return bool(self._files)

    def forget_deleted(self, guild: discord.Guild) -> None:
        """Discord may refuse a menu whose present choice is a role or a channel that is gone."""
        for part in walk(self._parts):
            if chosen := part.get("default_values"):
                find = guild.get_role if chosen[0]["type"] == "role" else guild.get_channel
                part["default_values"] = [each for each in chosen if find(int(each["id"]))]

    def view(self) -> discord.ui.LayoutView:
        return _View(self._parts)

    def files(self) -> list[discord.File]:
        """The files are made anew for each call, since sending one uses it up."""
        return [discord.File(BytesIO(data), name) for name, data in self._files.items()]

    def message(self) -> dict[str, Any]:
        """The screen as keyword arguments for discord.py's `send`."""
        return {"view": self.view(), "files": self.files()}


def panel(
    accent: Accent, *parts: Component | None, files: Mapping[str, bytes] | None = None
) -> Screen:
    """A screen that is one container, as most are."""
    return Screen(container(accent, *parts), files=files)


class _View(discord.ui.LayoutView):
    def __init__(self, parts: list[Component]) -> None:
        super().__init__(timeout=None)
        self._parts = parts
        self.stop()

    def to_components(self) -> list[Component]:
        return self._parts

    def has_components_v2(self) -> bool:
        return True


class Modal(discord.ui.Modal):
    def __init__(self, title: str, submit: str, *fields: Component) -> None:
        super().__init__(title=unescaped(title), custom_id=stamped(submit, fields))
        self._fields = list(fields)
        self.stop()

    def to_components(self) -> list[Component]:
        return self._fields


def pinging(user_ids: Collection[int] = ()) -> discord.AllowedMentions:
    """Lets a message ping these members, and nobody else."""
    users = [discord.Object(user_id) for user_id in user_ids]
    return discord.AllowedMentions(
        everyone=False, roles=False, replied_user=False, users=users or False
    )


def answering_session() -> aiohttp.ClientSession:
    """For `answer`, which needs none of the tracing, cookies or timer of discord.py's session."""
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0),
        cookie_jar=aiohttp.DummyCookieJar(),
        timeout=aiohttp.ClientTimeout(),
    )


class Answer(Enum):
    IN_PLACE = auto()
    """The clicked message is redrawn."""
    PUBLIC = auto()
    PRIVATE = auto()


async def answer(
    session: aiohttp.ClientSession,
    interaction: discord.Interaction,
    screen: Screen,
    how: Answer,
    ping: Collection[int] = (),
) -> int | None:
    """Send an interaction's first answer. Gives the id of a new message.

    `InteractionResponse` asks for the whole message back and parses it, so it is used only for
    files. Doing without that buys a fifth more throughput: see docs/performance.md. Merely reading
    `interaction.response` makes a cycle, which keeps the click in memory until a collection.
    """
    is_private = how is Answer.PRIVATE
    if (files := screen.files()) and how is Answer.IN_PLACE:
        await interaction.response.edit_message(
            view=screen.view(), attachments=files, allowed_mentions=pinging()
        )
        return None
    if files:
        sent = await interaction.response.send_message(
            view=screen.view(), files=files, ephemeral=is_private, allowed_mentions=pinging(ping)
        )
        return sent.message_id
    is_new = how is not Answer.IN_PLACE
    path = f"/interactions/{interaction.id}/{interaction.token}/callback"
    route = Route("POST", f"{path}?with_response=1" if is_new else path)
    route.webhook_id = interaction.id  # or the adapter would send all answers one at a time
    data = {
        "components": screen.to_components(),
        "flags": _V2 | _EPHEMERAL if is_private else _V2,
        "attachments": [],
        "allowed_mentions": {"users": list(map(str, ping))} if ping else {"parse": []},
    }
    payload = {"type": _NEW_MESSAGE if is_new else _UPDATE_MESSAGE, "data": data}
    reply = await async_context.get().request(route, session, payload=payload)
    return int(reply["interaction"]["response_message_id"]) if is_new else None
