"""`/help`, and the Cancel button that every confirmation shares."""

from discord.ext import commands

from bot.client import BlackjackBot
from bot.cog import AdminCog, Cog, click, command
from bot.ui.commands import key_of, leaves, typed_name
from bot.ui.components import Accent, container, text
from bot.ui.screen import Screen
from bot.ui.visit import Visit


class Help(Cog):
    @command("help")
    async def help(self, visit: Visit) -> None:
        client, words = self.services.client, visit.words
        assert isinstance(client, commands.AutoShardedBot)
        sections: dict[str, list[str]] = {"blackjack": [], "": [], "privacy": [], "casino": []}
        for each in leaves(client.tree):
            line = f"`{typed_name(each, words)}` {words(f'{key_of(each)}.about')}"
            sections[each.parent.name if each.parent else ""].append(line)
        if not visit.interaction.permissions.manage_guild:
            del sections[AdminCog.group]
        parts = (text(words(f"help.{name or 'chips'}"), *lines) for name, lines in sections.items())
        await visit.show(Screen(container(Accent.FELT, *parts, text(words("rules.no_value")))))

    @click("cancel")
    async def cancel(self, visit: Visit) -> None:
        await visit.conclude(visit.words("notice.cancelled"))


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(Help(bot.services))
