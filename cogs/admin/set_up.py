"""The Set up button, of the welcome and of `/casino settings`, and its form."""

import discord

from bot.client import BlackjackBot
from bot.client.cog import AdminCog, click
from bot.features.schedule.entry import ScheduleKind
from bot.features.welcome.set_up import Evening
from bot.refusal import Refusal
from bot.runtime.caller import Place
from bot.ui.channels import can_post
from bot.ui.context import Context, place_of
from bot.ui.views.welcome import read_set_up, set_up_form, set_up_screen


class SetUp(AdminCog):
    @click("set_up")
    async def ask(self, ctx: Context) -> None:
        """The form shows the last Set up, if there was one, or else this channel."""
        ctx.require_bot()
        entries = await self.services.schedule.entries(ctx.guild_id)
        own = {entry.kind: entry for entry in entries if entry.is_from_set_up}
        channel_id, evening = ctx.place.channel_id, Evening(zone := await self.time_zone(ctx))
        if weekly := own.get(ScheduleKind.TOURNAMENT):
            channel_id, evening = weekly.place.channel_id, Evening.of(weekly)._replace(zone=zone)
        try:
            await self._require_open(ctx, channel_id)
        except Refusal:
            channel_id = 0
        sets_season = all(e.is_from_set_up for e in entries if e.kind is ScheduleKind.SEASON)
        now = self.services.clock.now()
        await ctx.send_modal(set_up_form(ctx.tr, channel_id, evening, now, sets_season=sets_season))

    @click("set_up_now")
    async def set_up(self, ctx: Context) -> None:
        channel_id, evening = read_set_up(ctx.tr, ctx.entered)
        admin = ctx.caller._replace(place=await self._require_open(ctx, channel_id))
        entries = await self.services.welcome.set_up(admin, evening)
        tr = ctx.translator_with(await self.services.cashier.settings(admin.place))
        # The welcome is everyone's, and stays as it is.
        show = ctx.edit_message if ctx.is_on_private_message else ctx.send_private
        await show(set_up_screen(tr, entries))

    async def _require_open(self, ctx: Context, channel_id: int) -> Place:
        """Refuse a channel in which the bot may not post, or members may not play."""
        channel = ctx.interaction.guild.get_channel(channel_id) if ctx.interaction.guild else None
        if not (isinstance(channel, discord.TextChannel) and can_post(channel)):
            raise Refusal("cannot_post", where=channel_id)
        place = place_of(ctx.guild_id, channel_id, channel)
        (await self.services.cashier.settings(place)).require_play(place)
        return place


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(SetUp(bot.services))
