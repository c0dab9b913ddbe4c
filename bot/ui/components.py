"""Discord's components, as the JSON that is sent.

https://discord.com/developers/docs/components/reference
"""

from collections.abc import Iterable, Iterator, Mapping
from enum import IntEnum
from typing import Any, TypeAlias

from discord import ButtonStyle, ChannelType, TextStyle
from discord import ComponentType as Type

from bot.ui.escape import unescaped

Component: TypeAlias = dict[str, Any]

MAX_TEXT = 4000
MAX_CHOICES = 25
ID_PREFIX = "bj"


class Style(IntEnum):
    BLUE = ButtonStyle.primary.value
    GREY = ButtonStyle.secondary.value
    GREEN = ButtonStyle.success.value
    RED = ButtonStyle.danger.value


class Accent(IntEnum):
    FELT = 0x1F8B4C
    GOLD = 0xF1C40F
    RED = 0xD83C3E
    BLUE = 0x5865F2
    GREY = 0x80848E


def custom_id(handler: str, *arguments: object) -> str:
    """All that a click needs is in its id, so buttons outlive a restart."""
    return ":".join([ID_PREFIX, handler, *map(str, arguments)])


def container(accent: Accent, *children: Component | None, id: int | None = None) -> Component:
    """Discord sends `id`, a positive 32-bit number, back with the message of each click."""
    parts = list(filter(None, children))
    made = {"type": Type.container.value, "accent_color": int(accent), "components": parts}
    return made | {"id": id} if id else made


def text(*lines: str | None) -> Component:
    content = "\n".join([line for line in lines if line is not None])
    return {"type": Type.text_display.value, "content": content}


def separator() -> Component:
    return {"type": Type.separator.value}


def space() -> Component:
    return separator() | {"divider": False}


def picture(filename: str, description: str) -> Component:
    item = {"media": {"url": f"attachment://{filename}"}, "description": description}
    return {"type": Type.media_gallery.value, "items": [item]}


def download(filename: str) -> Component:
    return {"type": Type.file.value, "file": {"url": f"attachment://{filename}"}}


def row(*controls: Component | None) -> Component:
    return {"type": Type.action_row.value, "components": list(filter(None, controls))}


def button(label: str, click: str, style: Style = Style.GREY, *, enabled: bool = True) -> Component:
    label = unescaped(label)
    made = {"type": Type.button.value, "style": int(style), "label": label, "custom_id": click}
    return made if enabled else made | {"disabled": True}


def menu(
    click: str, labels: Mapping[str, str], *, chosen: str | None = None, prompt: str = ""
) -> Component:
    options = [{"label": label, "value": v, "default": v == chosen} for v, label in labels.items()]
    made: Component = {"type": Type.string_select.value, "custom_id": click, "options": options}
    return made | {"placeholder": prompt} if prompt else made


def channel_menu(
    click: str, prompt: str, kinds: Iterable[ChannelType], chosen: Iterable[int] = (), most: int = 1
) -> Component:
    made = _id_menu(Type.channel_select, "channel", click, prompt, chosen, most)
    return made | {"channel_types": [kind.value for kind in kinds]}


def role_menu(click: str, prompt: str, chosen: Iterable[int] = ()) -> Component:
    return _id_menu(Type.role_select, "role", click, prompt, chosen, 1)


def _id_menu(
    kind: Type, of: str, click: str, prompt: str, chosen: Iterable[int], most: int
) -> Component:
    """A menu whose options Discord supplies. It can be cleared, and an id of 0 is no choice."""
    return {
        "type": kind.value,
        "custom_id": click,
        "placeholder": prompt,
        "min_values": 0,
        "required": False,
        "max_values": most,
        "default_values": [{"id": str(each), "type": of} for each in chosen if each],
    }


def text_box(name: str, value: str = "", *, limit: int, required: bool = True) -> Component:
    made = {"type": Type.text_input.value, "style": TextStyle.short.value, "custom_id": name}
    made |= {"max_length": limit, "required": required}
    return made | {"value": value} if value else made


def labelled(label: str, control: Component, hint: str = "") -> Component:
    made = {"type": Type.label.value, "label": unescaped(label), "component": control}
    return made | {"description": unescaped(hint)} if hint else made


def walk(components: Iterable[Component]) -> Iterator[Component]:
    for component in components:
        yield component
        yield from walk(component.get("components", ()))
        if "component" in component:
            yield component["component"]


def length(content: str) -> int:
    """The length in UTF-16 units, which is the strictest way that Discord could count."""
    return len(content.encode("utf-16-le")) // 2
