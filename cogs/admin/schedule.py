"""`/casino schedule`: the tournaments and seasons' ends that are to come."""

import discord

from bot.client import BlackjackBot
from bot.client.cog import ModeratorCog, click, command
from bot.refusal import Refusal
from bot.ui.context import Context
from bot.ui.views.schedule import schedule_screen


class Schedule(ModeratorCog):
    @command("schedule")
    async def schedule(self, ctx: Context) -> None:
        await self.turn_to(ctx, 0)

    @click("schedule")
    async def turn_to(self, ctx: Context, page: int) -> None:
        entries = await self.services.schedule.entries(ctx.guild_id)
        settings = await self.services.cashier.settings(ctx.place)
        tr = ctx.translator_with(settings)
        await ctx.send_or_edit(schedule_screen(tr, entries, ctx.caller, settings.time_zone, page))

    @click("unschedule")
    async def stop(self, ctx: Context, entry_id: int, page: int) -> None:
        await self.services.schedule.stop(ctx.caller, entry_id)
        await self.turn_to(ctx, page)

    @click("unpause")
    async def unpause(self, ctx: Context, entry_id: int, page: int) -> None:
        place = (await self.services.schedule.find(ctx.caller, entry_id)).place
        # An archived thread is not in the cache, so its channel stands for it.
        channel = self.services.client.get_channel(place.parent_id or place.channel_id)
        if not isinstance(channel, discord.abc.GuildChannel):
            raise Refusal("schedule_channel_gone")
        held = channel.permissions_for(channel.guild.me)
        if not (held.send_messages_in_threads if place.parent_id else held.send_messages):
            raise Refusal("schedule_channel_closed", where=place.channel_id)
        await self.services.schedule.unpause(ctx.caller, entry_id)
        await self.turn_to(ctx, page)


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(Schedule(bot.services))
