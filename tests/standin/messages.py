"""Messages, and the interactions that they answer."""

import asyncio
import secrets
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from tests.standin import payloads

EPHEMERAL, LOADING, COMPONENTS_V2 = 1 << 6, 1 << 7, 1 << 15
MAX_COMPONENTS, MAX_CHARACTERS = 40, 4000
BUTTON, TEXT = 2, 10


class Message:
    """One version of a message. An edit makes another, so a test can keep an old one to click."""

    def __init__(self, payload: dict) -> None:
        self.payload = payload
        self.id = int(payload["id"])
        self.channel_id = int(payload["channel_id"])
        self.is_private = bool(payload["flags"] & EPHEMERAL)
        parts = list(_walk(payload["components"]))
        for number, part in enumerate(parts, 1):
            part.setdefault("id", number)
        texts = [part["content"] for part in parts if part["type"] == TEXT]
        self.text = payload["content"] or "\n".join(texts)
        self.buttons = [
            part["custom_id"]
            for part in parts
            if part["type"] == BUTTON and "custom_id" in part and not part.get("disabled")
        ]
        self.fits = len(parts) <= MAX_COMPONENTS and sum(map(len, texts)) <= MAX_CHARACTERS

    @classmethod
    def new(cls, channel_id: int, sent: dict) -> "Message":
        return cls(payloads.empty_message(channel_id) | _shown(sent))

    def edited(self, sent: dict) -> "Message":
        lasting = self.payload["flags"] & (EPHEMERAL | COMPONENTS_V2)
        flags = lasting | (sent.get("flags") or 0) & COMPONENTS_V2
        return Message(self.payload | _shown(sent) | {"flags": flags})

    def button(self, *endings: str) -> str | None:
        """The `custom_id` of a button that can be pressed."""
        return next((name for name in self.buttons if name.endswith(endings)), None)

    def __repr__(self) -> str:
        return f"Message({self.text!r}, {self.buttons})"


def _shown(sent: dict) -> dict:
    return {
        key: sent[key] for key in ("content", "components", "flags") if sent.get(key) is not None
    }


def _walk(components: list[dict]) -> Iterator[dict]:
    for component in components:
        yield component
        yield from _walk(component.get("components", []))
        if "accessory" in component:
            yield component["accessory"]


class Reply(NamedTuple):
    message: Message
    seconds: float
    """From the interaction to this message."""
    was_deferred: bool


@dataclass
class Interaction:
    channel_id: int
    message_id: int | None
    """The message that was clicked, and later whichever the answer made."""
    id: int = field(default_factory=payloads.snowflake)
    token: str = field(default_factory=lambda: secrets.token_urlsafe(24))
    sent_at: float = field(default_factory=time.perf_counter)
    is_acknowledged: bool = False
    is_deferred: bool = False
    reply: asyncio.Future[Reply] = field(default_factory=asyncio.Future)

    @property
    def age(self) -> float:
        return time.perf_counter() - self.sent_at

    def show(self, message: Message) -> None:
        if not self.reply.done():
            self.reply.set_result(Reply(message, self.age, self.is_deferred))
