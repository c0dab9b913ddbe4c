"""An interaction's token, as the means of editing a message later."""

from typing import NamedTuple

import discord

from bot.clock import MINUTE, SteadyTime
from bot.ui.screen import Screen, pinging

TOKEN_SECONDS = 14 * MINUTE
"""How long a token is used. Discord honours it for 15 minutes."""


class Token(NamedTuple):
    interaction: discord.Interaction
    until: SteadyTime
    follow_up_id: int | None = None
    """The message's id, or None if the message is the interaction's original response."""

    async def edit(self, screen: Screen) -> None:
        interaction, view = self.interaction, screen.view()
        if self.follow_up_id:
            await interaction.followup.edit_message(
                self.follow_up_id, view=view, allowed_mentions=pinging()
            )
        else:
            await interaction.edit_original_response(view=view, allowed_mentions=pinging())

    async def follow_up(self, screen: Screen) -> int:
        """Send a new private message, at the foot of the channel. Gives its id."""
        sent = await self.interaction.followup.send(
            view=screen.view(), ephemeral=True, allowed_mentions=pinging(), wait=True
        )
        return sent.id

    async def delete(self) -> None:
        if self.follow_up_id:
            await self.interaction.followup.delete_message(self.follow_up_id)
        else:
            await self.interaction.delete_original_response()
