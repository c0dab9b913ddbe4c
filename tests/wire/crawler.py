"""Uses a command, then every control that can be reached from its answer.

Using one control must not hide the next. So a private page is put back as it was before each of its
controls is used. A table's control, or one that this gets refused, is reached again from the start.
"""

import re
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from discord import AppCommandOptionType as Option
from discord import ComponentType

from tests.standin.guilds import Channel, Role
from tests.standin.live import LiveBot
from tests.standin.messages import Form, Message, Reply
from tests.standin.player import Player

CHIP_NAME = "star-medallion-1/star-medallion-2/star-medallion-5"
"""Each of its forms is as long as can be."""
TEXT = "5"
"""What is typed where text is wanted, unless `TEXT_FOR` names the option, field or form."""
TEXT_FOR = {
    "sealed": "10",
    "ends": "7 days",
    "starts": "7 days",
    "time_zone": "Tokyo",
    "price": TEXT,
}


@dataclass
class Cast:
    """Who acts, and what they name when they are asked for a member, a role or a channel."""

    bot: LiveBot
    actor: Player
    friend: Player
    role: Role
    channel: Channel


Scene = Callable[[Cast], Awaitable[Reply]]


class Step(NamedTuple):
    custom_id: str
    """With its ids and amounts blanked, so that it is the same each time."""
    choice: str = ""


Controls = dict[Step, tuple[Message, dict]]
Arrival = tuple[Cast, Controls]


@dataclass
class Crawler:
    refusals: list[str]
    """The caller adds to it whenever the bot refuses."""
    accepted: set[str] = field(default_factory=set)
    """The commands, as `/name`, and the click handlers that did their work at least once."""
    refused: dict[str, str] = field(default_factory=dict)
    replies: list[Reply] = field(default_factory=list)
    after_reset: set[Message | Form] = field(default_factory=set)
    """The answers to a reset of the settings, which takes the chips' name with it."""
    _taken: set[Step] = field(default_factory=set)

    async def explore(self, new_cast: Callable[[], Awaitable[Cast]], scene: Scene) -> None:
        paths: list[tuple[Step, ...]] = [()]
        met: dict[Step, tuple[Cast, Message, dict]] = {}
        for path in paths:
            arrived = path and await self._from_page(path[-1], *met[path[-1]])
            cast, found = arrived or await self._from_start(await new_cast(), scene, path)
            for step in found:
                if step not in met and step not in self._taken:
                    met[step] = (cast, *found[step])
                    paths.append((*path, step))

    async def _from_start(self, cast: Cast, scene: Scene, path: tuple[Step, ...]) -> Arrival:
        found = await self._controls(cast, await scene(cast))
        for step in path:
            if step not in found:
                return cast, {}
            found = await self._controls(cast, await self._take(cast, step, *found[step]))
        return cast, found

    async def _from_page(
        self, step: Step, cast: Cast, page: Message, control: dict
    ) -> Arrival | None:
        public = cast.bot.discord.table_in(cast.channel.id)
        if (public and public.controls) or "@" in control["custom_id"]:
            return None
        before = len(self.refusals)
        cast.bot.discord.rest.messages[page.id] = page
        found = await self._controls(cast, await self._take(cast, step, page, control))
        return (cast, found) if len(self.refusals) == before else None

    async def type(self, cast: Cast, name: str, options: list[dict]) -> Reply:
        values = {option["name"]: value_for(cast, option) for option in options}
        for option in options:
            if option.get("autocomplete"):
                await cast.actor.autocomplete(name, **{option["name"]: values[option["name"]]})
        return await self._record(f"/{name}", cast, cast.actor.slash(name, **values))

    async def _take(self, cast: Cast, step: Step, message: Message, control: dict) -> Reply:
        name, before = control["custom_id"], len(self.refusals)
        if control["type"] == ComponentType.button.value:
            use = cast.actor.click(message, name)
        else:
            use = cast.actor.select(message, name, step.choice or _pick_for(cast, control))
        reply = await self._record(_handler(name), cast, use)
        if len(self.refusals) == before:
            self._taken.add(step)
        return reply

    async def _fill_in(self, cast: Cast, form: Form) -> Reply:
        blanks = {
            name: TEXT_FOR.get(name) or TEXT_FOR.get(_handler(form.custom_id), TEXT)
            for name, control in form.fields.items()
            if control["type"] == ComponentType.text_input.value
            and (control.get("required", True) or name in TEXT_FOR)
            and not control.get("value")
        }
        return await self._record(_handler(form.custom_id), cast, cast.actor.submit(form, **blanks))

    async def _record(self, name: str, cast: Cast, use: Awaitable[Reply]) -> Reply:
        before = len(self.refusals)
        self.replies.append(reply := await use)
        await cast.bot.settle()
        if len(self.refusals) == before:
            self.accepted.add(name)
            if name == "reset_now":
                self.after_reset.add(reply.message)
                await cast.bot.configure(cast.actor.guild_id, chip_name=CHIP_NAME)
        else:
            self.refused[name] = self.refusals[-1]
        return reply

    async def _controls(self, cast: Cast, reply: Reply) -> Controls:
        """On the answer, and on the channel's newest public message."""
        if reply.form:
            reply = await self._fill_in(cast, reply.form)
        await cast.bot.settle()
        discord = cast.bot.discord
        shown = (
            discord.table_in(cast.actor.channel_id),
            discord.rest.messages.get(reply.message.id),
        )
        return {
            step: (message, control)
            for message in filter(None, shown)
            for control in message.controls.values()
            for step in _steps(control)
        }


def commands_in(registered: list[dict], before: str = "") -> Iterator[tuple[str, list[dict]]]:
    """Each command that can be typed, with its options."""
    groups = (Option.subcommand.value, Option.subcommand_group.value)
    for command in registered:
        name, options = before + command["name"], command.get("options", [])
        if options and options[0]["type"] in groups:
            yield from commands_in(options, f"{name} ")
        else:
            yield name, options


def _handler(custom_id: str) -> str:
    return re.split("[:@#]", custom_id)[1]


def _steps(control: dict) -> list[Step]:
    def blanked(name: str) -> str:
        # A drill's cards may be all aces and tens, with no digit among them.
        return re.sub(r"[^:@]*\d[^:@]*|(?<=:)[AT]{3,}i?(?=:)", "#", name)

    choices = [option["value"] for option in control.get("options", ())] or [""]
    return [Step(blanked(control["custom_id"]), choice) for choice in choices]


def _pick_for(cast: Cast, menu: dict) -> object:
    return {
        ComponentType.user_select: cast.friend,
        ComponentType.role_select: cast.role,
        ComponentType.channel_select: cast.channel,
    }[ComponentType(menu["type"])]


def value_for(cast: Cast, option: dict) -> object:
    if "choices" in option:
        return option["choices"][0]["value"]
    return {
        Option.string: TEXT_FOR.get(option["name"], TEXT),
        Option.integer: max(1, option.get("min_value", 1)),
        Option.boolean: True,
        Option.user: cast.friend,
        Option.role: cast.role,
        Option.channel: cast.channel,
        Option.attachment: f"user_id,balance\n{cast.friend.user_id},5\n".encode(),
    }[Option(option["type"])]
