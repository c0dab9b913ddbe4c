"""A member in a channel, who types commands, presses buttons, picks from menus and fills forms."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass, field

from discord import AppCommandOptionType as Option
from discord import ComponentType, InteractionType

from tests.standin import payloads
from tests.standin.guilds import Channel, Guild, Role
from tests.standin.messages import EPHEMERAL, Form, Interaction, Message, Reply
from tests.standin.server import PATIENCE_SECONDS, StandIn

WAYS_TO_STAND = (":stand", ":decline")
CLICK_FAILED = "This interaction failed"

_PLAIN_OPTIONS = {
    str: Option.string,
    int: Option.integer,
    bool: Option.boolean,
    float: Option.number,
}


@dataclass
class Player:
    """Values given for options, menus and fields may be a `Player`, a `Role` or a `Channel`."""

    discord: StandIn
    guild_id: int
    channel_id: int = field(default_factory=payloads.snowflake)
    user_id: int = field(default_factory=lambda: payloads.snowflake(days_ago=365))
    name: str = "ann"
    locale: str = "en-US"
    permissions: int = payloads.MEMBER_PERMISSIONS
    patience: float = PATIENCE_SECONDS

    def __post_init__(self) -> None:
        self.guild.names[self.user_id] = self.name
        self._forms_seen: dict[str, dict] = {}

    @property
    def guild(self) -> Guild:
        return self.discord.guilds[self.guild_id]

    @property
    def role_ids(self) -> set[int]:
        """Add to it to give them a role."""
        return self.guild.roles_of[self.user_id]

    @property
    def screen(self) -> list[Message]:
        """What they can see in their channel, from the top."""
        rest = self.discord.rest
        here = (
            message for message in rest.messages.values() if message.channel_id == self.channel_id
        )
        return [m for m in here if not m.is_private or rest.readers.get(m.id) == self.user_id]

    @property
    def hand(self) -> Message | None:
        """Their lowest private message that has buttons."""
        return next((m for m in reversed(self.screen) if m.is_private and m.controls), None)

    def chat(self) -> None:
        self.discord.rest.last_message_ids[self.channel_id] = said = self.discord.rest.new_id()
        self.discord.rest.messages[said] = Message.new(self.channel_id, {"content": "hi"}, said)

    async def slash(self, command: str, /, **values: object) -> Reply:
        """Bytes are sent as an attachment."""
        data = self._command(command, values)
        return await self._interact(InteractionType.application_command, data)

    async def autocomplete(self, command: str, /, **values: object) -> list[dict]:
        """The suggestions for the last option given."""
        data = self._command(command, values, focused=list(values)[-1])
        return (await self._interact(InteractionType.autocomplete, data)).choices

    async def click(self, message: Message, custom_id: str) -> Reply:
        return await self._use(message, custom_id, {})

    async def press(self, message: Message, label: str) -> Reply:
        """Click the first button whose label begins so."""
        return await self.click(message, message.labelled(label))

    async def select(self, message: Message, custom_id: str, *picks: object) -> Reply:
        resolved = defaultdict(dict)
        values = [self._resolve(pick, resolved)[1] for pick in picks]
        return await self._use(message, custom_id, {"values": values, "resolved": resolved})

    async def submit(self, form: Form, /, **entered: object) -> Reply:
        """A menu takes a list. A field that is not named keeps what the form filled in."""
        assert entered.keys() <= form.fields.keys(), form.fields
        resolved, parts = defaultdict(dict), []
        for name, control in form.fields.items():
            value = entered.get(name, _filled_in(control))
            sent = {"type": control["type"], "custom_id": name, "value": value}
            if isinstance(value, list):
                sent["values"] = [self._resolve(pick, resolved)[1] for pick in sent.pop("value")]
            parts.append({"type": ComponentType.label.value, "component": sent})
        data = {"custom_id": form.custom_id, "components": parts, "resolved": resolved}
        opened_from = self.discord.rest.messages.get(form.message_id)
        return await self._interact(InteractionType.modal_submit, data, opened_from)

    async def play_on(self, table: Message | None, bet: str = "10") -> Reply:
        """One step of the simplest game: stand if `table` asks for a move, or else bet."""
        if table and (button := table.button(*WAYS_TO_STAND)):
            return await self.click(table, button)
        return await self.slash("blackjack bet", amount=bet)

    async def open_round(self) -> Message:
        """Play until a hand can stand, since a blackjack ends a round at once."""
        table = None
        while not (table and table.button(":stand")):
            table = (await self.play_on(table)).message
            assert not table.is_private, table
        return table

    async def _use(self, message: Message, custom_id: str, data: dict) -> Reply:
        """Discord checks a click against the message as it is now, and sends that with it."""
        now = self.discord.rest.messages.get(message.id)
        if not (now and (control := now.controls.get(custom_id))):
            self.discord.failed_clicks.append(custom_id)  # the bot never hears of it
            notice = Message.new(self.channel_id, {"content": CLICK_FAILED, "flags": EPHEMERAL})
            return Reply(notice, 0, False)
        data |= {"custom_id": custom_id, "component_type": control["type"], "id": control["id"]}
        return await self._interact(InteractionType.component, data, now)

    def _command(self, command: str, values: dict, focused: str = "") -> dict:
        name, *path = command.split()
        options, resolved = [], defaultdict(dict)
        for option, value in values.items():
            kind, sent = self._resolve(value, resolved)
            options.append({"name": option, "type": kind.value, "value": sent})
            if option == focused:
                options[-1]["focused"] = True
        for kind, part in zip(
            (Option.subcommand, Option.subcommand_group), path[::-1], strict=False
        ):
            options = [{"name": part, "type": kind.value, "options": options}]
        data = {"id": "1", "name": name, "type": 1, "options": options}
        return data | {"resolved": resolved} if resolved else data

    def _resolve(self, value: object, resolved: defaultdict) -> tuple[Option, object]:
        """A value's type, and how it is sent. What an id stands for is added to `resolved`."""
        match value:
            case Player():
                member, key = value._member(), str(value.user_id)
                resolved["users"][key], resolved["members"][key] = member.pop("user"), member
                return Option.user, key
            case Role():
                resolved["roles"][str(value.id)] = value.payload
                return Option.role, str(value.id)
            case Channel():
                own = {"permissions": str(self.permissions)}
                resolved["channels"][str(value.id)] = value.payload | own
                return Option.channel, str(value.id)
            case bytes():
                file = self.discord.attach(value)
                resolved["attachments"][file["id"]] = file
                return Option.attachment, file["id"]
        return _PLAIN_OPTIONS[type(value)], value

    def _member(self) -> dict:
        roles = self.guild.roles_of.get(self.user_id, ())
        member = payloads.member(self.user_id, self.name, roles)
        return member | {"permissions": str(self.permissions)}

    async def _interact(
        self, kind: InteractionType, data: dict, message: Message | None = None
    ) -> Reply:
        interaction = Interaction(self.channel_id, message and message.id, kind, message)
        rest = self.discord.rest
        interaction.id, interaction.user_id = rest.new_id(), self.user_id
        rest.interactions[interaction.token] = interaction
        known = self.guild.channels.get(self.channel_id)
        channel = known.payload if known else payloads.channel(self.guild_id, self.channel_id)
        if not rest.is_harsh and (last := rest.last_message_ids.get(self.channel_id)):
            channel = channel | {"last_message_id": str(last)}
        event = {
            "id": str(interaction.id),
            "application_id": str(payloads.APPLICATION_ID),
            "type": kind.value,
            "data": data,
            "token": interaction.token,
            "version": 1,
            "context": 0,
            "guild_id": str(self.guild_id),
            "guild": {"id": str(self.guild_id), "locale": "en-US", "features": []},
            "channel_id": str(self.channel_id),
            "channel": channel,
            "member": self._member(),
            "locale": self.locale,
            "guild_locale": "en-US",
            "app_permissions": str(self.guild.app_permissions),
            "attachment_size_limit": payloads.MAX_FILE_BYTES,
        }
        if message:
            event["message"] = message.payload
        await self.discord.gateway.dispatch(self.guild_id, "INTERACTION_CREATE", event)
        async with asyncio.timeout(self.patience):
            reply = await interaction.reply
        if form := reply.form:  # a phone shows the values that it first saw for an id
            form.fields = self._forms_seen.setdefault(form.custom_id, form.fields)
        return reply


def _filled_in(control: dict) -> object:
    chosen = [option["value"] for option in control.get("options", ()) if option.get("default")]
    match ComponentType(control["type"]):
        case ComponentType.text_input:
            return control.get("value", "")
        case ComponentType.checkbox:
            return control.get("default", False)
        case ComponentType.radio_group:
            return next(iter(chosen), None)
    return chosen + [each["id"] for each in control.get("default_values", ())]
