"""Messages and forms, and the interactions that they answer."""

import asyncio
import re
import secrets
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from discord import ComponentType, InteractionType

from tests.standin import payloads

EPHEMERAL, LOADING, COMPONENTS_V2 = 1 << 6, 1 << 7, 1 << 15
MAX_COMPONENTS, MAX_CHARACTERS, MAX_CONTENT = 40, 4000, 2000
BUTTON, TEXT = ComponentType.button.value, ComponentType.text_display.value


class Message:
    """One version of a message. An edit makes another, so a test can keep an old one to click."""

    def __init__(self, payload: dict, files: dict[str, bytes]) -> None:
        self.payload = payload
        self.files = files
        self.id = int(payload["id"])
        self.channel_id = int(payload["channel_id"])
        self.is_private = bool(payload["flags"] & EPHEMERAL)
        self.pinged: set[int] = set()
        """The members whom it notified, which only a new message does."""
        self.parts = list(_walk(payload["components"]))
        taken = {part.get("id") for part in self.parts}
        free = (number for number in count(1) if number not in taken)
        for part in self.parts:
            part["id"] = part.get("id") or next(free)
        texts = [part["content"] for part in self.parts if part["type"] == TEXT]
        self.text = payload["content"] or "\n".join(texts)
        self.controls = {
            part["custom_id"]: part
            for part in self.parts
            if "custom_id" in part and not part.get("disabled")
        }
        self.buttons = [name for name, part in self.controls.items() if part["type"] == BUTTON]

    @classmethod
    def new(cls, channel_id: int, sent: dict, message_id: int | None = None) -> "Message":
        empty = payloads.empty_message(channel_id) | ({"id": str(message_id)} if message_id else {})
        message = cls(empty | _shown(sent), sent.get("files", {}))
        allowed = sent.get("allowed_mentions") or {"parse": ["users"]}
        named = set(map(int, re.findall(r"<@!?(\d+)>", message.text)))
        listed = set(map(int, allowed.get("users") or ()))
        message.pinged = named if "users" in allowed.get("parse", ()) else named & listed
        return message

    def edited(self, sent: dict) -> "Message":
        lasting = self.payload["flags"] & (EPHEMERAL | COMPONENTS_V2)
        flags = lasting | (sent.get("flags") or 0) & COMPONENTS_V2
        files = sent.get("files", {}) if "attachments" in sent else self.files
        message = Message(self.payload | _shown(sent) | {"flags": flags}, files)
        message.pinged = self.pinged
        return message

    def problem(self) -> str | None:
        """The rules of Discord's documentation that its OpenAPI file does not express."""
        is_v2 = self.payload["flags"] & COMPONENTS_V2
        characters = sum(len(part["content"]) for part in self.parts if part["type"] == TEXT)
        if len(self.parts) > MAX_COMPONENTS or characters > MAX_CHARACTERS:
            return "too large"
        if len(self.payload["content"]) > (0 if is_v2 else MAX_CONTENT):
            return "too much content"
        for key in ("id", "custom_id"):
            used = [part[key] for part in self.parts if key in part]
            if len(used) > len(set(used)):
                return f"the same {key} twice"
        if any(part.get("min_values") == 0 and part.get("required", True) for part in self.parts):
            return "a required menu with min_values of 0"
        if {url.removeprefix("attachment://") for url in self._media()} - self.files.keys():
            return "it shows a file that was not sent"
        if sum(map(len, self.files.values())) > payloads.MAX_FILE_BYTES:
            return "its files are too large"
        return None

    def button(self, *endings: str) -> str | None:
        """The `custom_id` of a button that can be pressed, at whoever's table."""
        return next((n for n in self.buttons if n.partition("@")[0].endswith(endings)), None)

    def labelled(self, label: str) -> str:
        found = [name for name in self.buttons if self.controls[name]["label"].startswith(label)]
        assert found, f"no {label!r} on {self}"
        return found[0]

    def _media(self) -> Iterator[str]:
        for part in self.parts:
            for item in part.get("items", [part]):
                if media := item.get("media") or item.get("file"):
                    yield media["url"]

    def __repr__(self) -> str:
        return f"Message({self.text!r}, {list(self.controls)})"


class Form:
    def __init__(self, sent: dict, message_id: int | None) -> None:
        self.title = sent["title"]
        self.custom_id = sent["custom_id"]
        self.message_id = message_id
        """Of the message whose button opened it."""
        self.parts = list(_walk(sent["components"]))
        self.fields = {part["custom_id"]: part for part in self.parts if "custom_id" in part}


def _shown(sent: dict) -> dict:
    return {
        key: sent[key] for key in ("content", "components", "flags") if sent.get(key) is not None
    }


def _walk(components: list[dict]) -> Iterator[dict]:
    for component in components:
        yield component
        yield from _walk(component.get("components", []))
        if inner := component.get("accessory") or component.get("component"):
            yield inner


class Reply(NamedTuple):
    message: Message | None
    seconds: float
    """From the interaction to this answer."""
    was_deferred: bool
    form: Form | None = None
    choices: list[dict] | None = None


@dataclass
class Interaction:
    channel_id: int
    message_id: int | None
    """The message that was clicked, and later whichever the answer made."""
    kind: InteractionType
    clicked: Message | None = None
    """As it was at the click."""
    id: int = field(default_factory=payloads.snowflake)
    token: str = field(default_factory=lambda: secrets.token_urlsafe(24))
    sent_at: float = field(default_factory=time.perf_counter)
    user_id: int = 0
    follow_ups: set[int] = field(default_factory=set)
    is_acknowledged: bool = False
    is_deferred: bool = False
    reply: asyncio.Future[Reply] = field(default_factory=asyncio.Future)

    @property
    def age(self) -> float:
        return time.perf_counter() - self.sent_at

    def show(self, message: Message | None = None, **instead) -> None:
        if not self.reply.done():
            self.reply.set_result(Reply(message, self.age, self.is_deferred, **instead))
