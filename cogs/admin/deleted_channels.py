"""Drops deleted channels from the settings, including those deleted while the bot was down."""

import logging

import discord

from bot.client import BlackjackBot
from bot.cog import Cog
from bot.store.base import StoreError

log = logging.getLogger(__name__)


class DeletedChannels(Cog):
    @Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._forget(channel.guild.id, channel.id)

    @Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._forget(event.guild_id, event.thread_id)

    @Cog.listener()
    async def on_ready(self) -> None:
        try:
            named = await self.services.configuration.channels_named()
        except StoreError as error:
            log.warning("Deleted channels are left to the next start. %s", error)
            return
        for guild_id, channel_id in named:
            guild = self.services.client.get_guild(guild_id)
            if guild and not guild.unavailable and guild.get_channel(channel_id) is None:
                await self._forget(guild_id, channel_id)

    async def _forget(self, guild_id: int, channel_id: int) -> None:
        try:
            await self.services.configuration.channel_deleted(guild_id, channel_id)
        except StoreError as error:
            log.warning("Deleted channel %d is left to the next start. %s", channel_id, error)


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(DeletedChannels(bot.services))
