"""Discord's components, as the JSON that is sent.

https://discord.com/developers/docs/components/reference
"""

from collections.abc import Iterable, Iterator, Mapping
from enum import IntEnum
from typing import Any, TypeAlias

Component: TypeAlias = dict[str, Any]

MAX_TEXT = 4000
MAX_COMPONENTS = 40
ID_PREFIX = "bj"


class Style(IntEnum):
    BLUE = 1
    GREY = 2
    GREEN = 3
    RED = 4


class Accent(IntEnum):
    FELT = 0x1F8B4C
    GOLD = 0xF1C40F
    RED = 0xD83C3E
    BLUE = 0x5865F2
    GREY = 0x80848E


def custom_id(handler: str, *arguments: object) -> str:
    """All that a click needs is in its id, so buttons outlive a restart."""
    return ":".join([ID_PREFIX, handler, *map(str, arguments)])


def container(accent: Accent, *children: Component | None) -> Component:
    return {"type": 17, "accent_color": accent.value, "components": [c for c in children if c]}


def text(*lines: str | None) -> Component:
    return {"type": 10, "content": "\n".join([line for line in lines if line is not None])}


def separator() -> Component:
    return {"type": 14}


def picture(filename: str, description: str) -> Component:
    item = {"media": {"url": f"attachment://{filename}"}, "description": description}
    return {"type": 12, "items": [item]}


def download(filename: str) -> Component:
    return {"type": 13, "file": {"url": f"attachment://{filename}"}}


def row(*controls: Component | None) -> Component:
    return {"type": 1, "components": [control for control in controls if control]}


def button(label: str, click: str, style: Style = Style.GREY, *, enabled: bool = True) -> Component:
    made: Component = {"type": 2, "style": style.value, "label": label, "custom_id": click}
    if not enabled:
        made["disabled"] = True
    return made


def menu(
    click: str, labels: Mapping[str, str], *, chosen: str | None = None, prompt: str = ""
) -> Component:
    options = [{"label": label, "value": v, "default": v == chosen} for v, label in labels.items()]
    made: Component = {"type": 3, "custom_id": click, "options": options}
    return made | {"placeholder": prompt} if prompt else made


def channel_menu(click: str, prompt: str, chosen: Iterable[int]) -> Component:
    return {
        "type": 8,
        "custom_id": click,
        "placeholder": prompt,
        "channel_types": [0, 2, 5, 15],  # text, voice, announcements, forum
        "min_values": 0,
        "max_values": 25,
        "default_values": [{"id": str(channel_id), "type": "channel"} for channel_id in chosen],
    }


def text_box(name: str, value: str = "", *, limit: int, required: bool = True) -> Component:
    made = {"type": 4, "style": 1, "custom_id": name, "max_length": limit, "required": required}
    return made | {"value": value} if value else made


def labelled(label: str, control: Component, hint: str = "") -> Component:
    made = {"type": 18, "label": label, "component": control}
    return made | {"description": hint} if hint else made


def walk(components: Iterable[Component]) -> Iterator[Component]:
    for component in components:
        yield component
        yield from walk(component.get("components", ()))
        if "component" in component:
            yield component["component"]


def length(content: str) -> int:
    """In UTF-16 units, the strictest way that Discord could count."""
    return len(content.encode("utf-16-le")) // 2
