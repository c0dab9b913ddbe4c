"""Closes a deleted channel's tables, and drops it from the settings, which a start checks too."""

import discord

from bot.client import BlackjackBot
from bot.client.cog import Cog


class DeletedChannels(Cog):
    @Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._deleted(channel.guild.id, channel.id)

    @Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._deleted(event.guild_id, event.thread_id)

    @Cog.listener()
    async def on_ready(self) -> None:
        await self.services.housekeeping.tasks.run("Looking for deleted channels", self._catch_up)

    async def _deleted(self, guild_id: int, channel_id: int) -> None:
        try:
            await self.services.housekeeping.channel_deleted(guild_id, channel_id)
            self.services.live.presenter.forget(guild_id, channel_id)
        finally:
            if guild := self.services.client.get_guild(guild_id):
                await self._forget(guild, channel_id)

    async def _catch_up(self) -> None:
        for guild_id, channel_id in await self.services.configuration.channels_named():
            guild = self.services.client.get_guild(guild_id)
            if guild and not guild.unavailable and guild.get_channel(channel_id) is None:
                await self._forget(guild, channel_id)

    async def _forget(self, guild: discord.Guild, channel_id: int) -> None:
        async def forget() -> None:
            # Where Discord itself posts for a server's admins, or else for everyone.
            notices = guild.public_updates_channel or guild.system_channel
            await self.services.configuration.channel_deleted(
                guild.id, channel_id, notices.id if notices else None, guild.preferred_locale.value
            )

        await self.services.housekeeping.tasks.run(f"Dropping deleted channel {channel_id}", forget)


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(DeletedChannels(bot.services))
