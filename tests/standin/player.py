"""A member in a channel, who types commands and presses buttons."""

import asyncio
from dataclasses import dataclass, field

from tests.standin import payloads
from tests.standin.messages import BUTTON, Interaction, Message, Reply
from tests.standin.server import PATIENCE_SECONDS, StandIn

COMMAND, CLICK = 2, 3
SUBCOMMAND, STRING, ATTACHMENT = 1, 3, 11
WAYS_TO_STAND = (":stand", ":decline")


@dataclass
class Player:
    discord: StandIn
    guild_id: int
    channel_id: int = field(default_factory=payloads.snowflake)
    user_id: int = field(default_factory=payloads.snowflake)
    name: str = "ann"
    locale: str = "en-US"
    permissions: int = payloads.MEMBER_PERMISSIONS
    patience: float = PATIENCE_SECONDS

    async def slash(self, command: str, **values: str | bytes) -> Reply:
        """Bytes are sent as an attachment."""
        name, *subcommands = command.split()
        options, attachments = [], {}
        for option, value in values.items():
            if isinstance(value, bytes):
                file = self.discord.attach(value)
                attachments[file["id"]] = file
                options.append({"name": option, "type": ATTACHMENT, "value": file["id"]})
            else:
                options.append({"name": option, "type": STRING, "value": value})
        for subcommand in subcommands:
            options = [{"name": subcommand, "type": SUBCOMMAND, "options": options}]
        data = {"id": "1", "name": name, "type": 1, "options": options}
        if attachments:
            data["resolved"] = {"attachments": attachments}
        return await self._interact(COMMAND, data)

    async def click(self, message: Message, custom_id: str) -> Reply:
        """Discord sends the message as it is now, which the member may not have seen yet."""
        now = self.discord.rest.messages.get(message.id, message)
        return await self._interact(CLICK, {"custom_id": custom_id, "component_type": BUTTON}, now)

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

    async def _interact(self, kind: int, data: dict, message: Message | None = None) -> Reply:
        interaction = Interaction(self.channel_id, message and message.id)
        self.discord.rest.interactions[interaction.token] = interaction
        event = {
            "id": str(interaction.id),
            "application_id": str(payloads.APPLICATION_ID),
            "type": kind,
            "data": data,
            "token": interaction.token,
            "version": 1,
            "context": 0,
            "guild_id": str(self.guild_id),
            "channel_id": str(self.channel_id),
            "channel": payloads.channel(self.guild_id, self.channel_id),
            "member": payloads.member(self.user_id, self.name, self.permissions),
            "locale": self.locale,
            "guild_locale": "en-US",
            "app_permissions": str(payloads.EVERY_PERMISSION),
            "attachment_size_limit": 10 * 2**20,
        }
        if message:
            event["message"] = message.payload
        await self.discord.gateway.dispatch(self.guild_id, "INTERACTION_CREATE", event)
        async with asyncio.timeout(self.patience):
            return await interaction.reply
