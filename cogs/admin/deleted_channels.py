"""Drops deleted channels from the settings, including those deleted while the bot was down."""

import logging

import discord

from bot.client import BlackjackBot
from bot.clock import Scheduler
from bot.cog import Cog
from bot.services import Services
from bot.store.base import StoreError

log = logging.getLogger(__name__)

RETRY_SECONDS = 30


class DeletedChannels(Cog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._retries = Scheduler(services.clock)

    async def cog_unload(self) -> None:
        await self._retries.close()

    @Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._forget(channel.guild, channel.id)

    @Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        if guild := self.services.client.get_guild(event.guild_id):
            await self._forget(guild, event.thread_id)

    @Cog.listener()
    async def on_ready(self) -> None:
        try:
            named = await self.services.configuration.channels_named()
        except StoreError as error:
            log.warning("Looking for deleted channels must wait. %s", error)
            self._retries.later("all", RETRY_SECONDS, self.on_ready)
            return
        for guild_id, channel_id in named:
            guild = self.services.client.get_guild(guild_id)
            if guild and not guild.unavailable and guild.get_channel(channel_id) is None:
                await self._forget(guild, channel_id)

    async def _forget(self, guild: discord.Guild, channel_id: int) -> None:
        # Where Discord itself posts for a server's admins, or else for everyone.
        notices = guild.public_updates_channel or guild.system_channel
        try:
            await self.services.configuration.channel_deleted(
                guild.id, channel_id, notices.id if notices else None, guild.preferred_locale.value
            )
            self.services.announcer.wake(guild.id)
        except StoreError as error:
            log.warning("Dropping deleted channel %d must wait. %s", channel_id, error)
            self._retries.later(channel_id, RETRY_SECONDS, self._forget, guild, channel_id)


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(DeletedChannels(bot.services))
