"""`/casino schedule`: the tournaments and seasons' ends that are to come."""

import discord

from bot.client import BlackjackBot
from bot.client.cog import ModeratorCog, click, command, confirms
from bot.features.schedule.entry import ScheduleEntry
from bot.features.tournaments.tournament import Tournament
from bot.refusal import Refusal
from bot.ui.channels import can_mention
from bot.ui.context import Context
from bot.ui.views.schedule import schedule_screen, stop_screen


class Schedule(ModeratorCog):
    @command("schedule")
    async def schedule(self, ctx: Context) -> None:
        await self.turn_to(ctx, 0)

    @click("schedule")
    async def turn_to(self, ctx: Context, page: int) -> None:
        entries = await self.services.schedule.entries(ctx.guild_id)
        settings = await self.services.cashier.settings(ctx.place)
        tr = ctx.translator_with(settings)
        events: list[Tournament | ScheduleEntry] = [
            *await self.services.tournaments.open_lobbies(ctx.guild_id),
            *entries,
        ]
        unmentioned = [
            entry.id
            for entry in entries
            if (role_id := entry.terms.get("mentioned_role"))
            and not can_mention(self.services.client, entry.place, role_id)
        ]
        await ctx.send_or_edit(
            schedule_screen(tr, events, ctx.caller, settings.time_zone, page, unmentioned)
        )

    @click("unschedule")
    async def ask_to_stop(self, ctx: Context, entry_id: int, page: int) -> None:
        entry = await self.services.schedule.find(ctx.caller, entry_id)
        self.services.interactions.confirmations.ask_again(ctx)
        await ctx.edit_message(stop_screen(ctx.tr, entry, page))

    @click("keep_scheduled")
    async def keep(self, ctx: Context, page: int) -> None:
        self.services.interactions.confirmations.cancel(ctx)
        await self.turn_to(ctx, page)

    @click("unschedule_now")
    @confirms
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
            raise Refusal("cannot_post", where=place.channel_id)
        await self.services.schedule.unpause(ctx.caller, entry_id)
        await self.turn_to(ctx, page)


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(Schedule(bot.services))
