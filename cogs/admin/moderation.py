"""Commands that void a round, bar a member or read the admin log."""

import discord

from bot.client import BlackjackBot
from bot.cog import AdminCog, AnyChannel, Reason, click, command, human
from bot.ui.screen import Screen
from bot.ui.views.admin import log_screen
from bot.ui.visit import Visit


class Moderation(AdminCog):
    @command("void")
    async def void(self, visit: Visit, channel: AnyChannel | None = None) -> None:
        channel_id = channel.id if channel else visit.place.channel_id
        words = await self.words_here(visit)
        returned = await self.services.admin.void(visit.caller, channel_id)
        await visit.say(words("admin.voided", where=channel_id, amount=returned))

    @command("bar")
    async def bar(self, visit: Visit, member: discord.User, reason: Reason = "") -> None:
        await self.services.admin.bar(visit.caller, human(member), reason)
        await visit.say(visit.words("admin.barred", name=member.display_name))

    @command("unbar")
    async def unbar(self, visit: Visit, member: discord.User) -> None:
        await self.services.admin.unbar(visit.caller, member.id)
        await visit.say(visit.words("admin.unbarred", name=member.display_name))

    @command("log")
    async def log(self, visit: Visit) -> None:
        await visit.show(await self._log(visit, 0))

    @click("acts")
    async def turn_log(self, visit: Visit, page: int) -> None:
        await visit.update(await self._log(visit, page))

    async def _log(self, visit: Visit, page: int) -> Screen:
        actions = await self.services.admin.log_page(visit.guild_id, page)
        return log_screen(visit.words, actions, page)


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(Moderation(bot.services))
