"""`/casino schedule`: the tournaments and seasons' ends that are to come."""

import discord

from bot.client import BlackjackBot
from bot.cog import ModeratorCog, click, command
from bot.refusal import Refusal
from bot.ui.views.schedule import schedule_screen
from bot.ui.visit import Visit


class Schedule(ModeratorCog):
    @command("schedule")
    async def schedule(self, visit: Visit) -> None:
        await self.turn_to(visit, 0)

    @click("schedule")
    async def turn_to(self, visit: Visit, page: int) -> None:
        events = await self.services.schedule.events(visit.guild_id)
        settings = await self.services.cashier.settings(visit.place)
        words = visit.words_under(settings)
        await visit.display(schedule_screen(words, events, visit.caller, settings.time_zone, page))

    @click("unschedule")
    async def stop(self, visit: Visit, event_id: int, page: int) -> None:
        await self.services.schedule.stop(visit.caller, event_id)
        await self.turn_to(visit, page)

    @click("unpause")
    async def unpause(self, visit: Visit, event_id: int, page: int) -> None:
        place = (await self.services.schedule.find(visit.caller, event_id)).place
        # An archived thread is not in the cache, so its channel stands for it.
        channel = self.services.client.get_channel(place.parent_id or place.channel_id)
        if not isinstance(channel, discord.abc.GuildChannel):
            raise Refusal("schedule_channel_gone")
        held = channel.permissions_for(channel.guild.me)
        if not (held.send_messages_in_threads if place.parent_id else held.send_messages):
            raise Refusal("schedule_channel_closed", where=place.channel_id)
        await self.services.schedule.unpause(visit.caller, event_id)
        await self.turn_to(visit, page)


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(Schedule(bot.services))
