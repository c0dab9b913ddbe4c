"""Welcomes a server that invites the bot."""

from functools import partial

import discord

from bot.client import BlackjackBot
from bot.client.cog import Cog
from bot.clock import DAY
from bot.ui.channels import welcome_channel
from bot.ui.context import place_of

LATEST_WELCOME_SECONDS = DAY


class Welcome(Cog):
    @Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._greet(guild)

    @Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        """Discord reports no join for a server that invited the bot while it was down."""
        joined = guild.me.joined_at if guild.me else None
        if joined and joined.timestamp() > self.services.clock.now() - LATEST_WELCOME_SECONDS:
            await self._greet(guild)

    async def _greet(self, guild: discord.Guild) -> None:
        if channel := welcome_channel(guild):
            language = self.services.interactions.language or guild.preferred_locale.value
            place = place_of(guild.id, channel.id, channel)
            greet = partial(self.services.welcome.greet, place, language)
            await self.services.housekeeping.tasks.run(f"Welcoming server {guild.id}", greet)


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(Welcome(bot.services))
