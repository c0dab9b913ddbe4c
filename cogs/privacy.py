"""The `/privacy` commands."""

from collections.abc import Iterator

from discord.app_commands import Range

from bot.client import BlackjackBot
from bot.cog import Cog, click, command, confirms
from bot.extensions import is_ours
from bot.maintenance.upkeep import DAYS_KEPT_AFTER_REMOVAL
from bot.privacy.service import MAX_BREAK_DAYS
from bot.ui.components import Accent, custom_id, download, text
from bot.ui.i18n import Words
from bot.ui.screen import Screen, panel
from bot.ui.views.confirm import confirmation
from bot.ui.visit import Visit


class Privacy(Cog):
    group = "privacy"

    @command("info")
    async def info(self, visit: Visit) -> None:
        words = await self.words_here(visit)
        reach = "\n".join(self._reach(words))
        lines = [words("privacy.policy", reach=reach, days=DAYS_KEPT_AFTER_REMOVAL)]
        if days := self.services.upkeep.history_days:
            lines.append(visit.words("privacy.kept_days", count=days))
        await visit.show(panel(Accent.BLUE, text(*lines)))

    def _reach(self, words: Words) -> Iterator[str]:
        """Who can get a member's data, in this bot as its host has set it up."""
        bot = self.services.client
        assert isinstance(bot, BlackjackBot)
        if added := [name for name, is_on in bot.intents if is_on and name != "guilds"]:
            yield words("privacy.more_access", intents=words.listing(f"`{each}`" for each in added))
        can_read = {"guild_messages", "dm_messages", "message_content"}.intersection(added)
        is_extended = (
            type(bot) is not BlackjackBot
            or not all(map(is_ours, bot.extensions))
            or not all(isinstance(cog, Cog) for cog in bot.cogs.values())
        )
        if can_read:
            yield words("privacy.messages")
        if is_extended:
            yield words("privacy.other_cogs")
        elif not can_read:
            yield words("privacy.no_messages")
        if self.services.exchange:
            yield words("privacy.exchange")
        elif not is_extended:
            yield words("privacy.not_shared")
        yield words("privacy.host")

    @command("download")
    async def download(self, visit: Visit) -> None:
        async def send(name: str, data: bytes) -> None:
            heading = text(visit.words("privacy.download"))
            await visit.show(Screen(heading, download(name), files={name: data}))

        await self.services.privacy.download(visit.caller, visit.interaction.filesize_limit, send)

    @command("delete")
    async def ask_delete(self, visit: Visit) -> None:
        await self.services.privacy.require_nothing_due(visit.caller)
        words = visit.words
        question, label = words("privacy.delete"), words("privacy.delete_button")
        await visit.show(confirmation(words, question, label, custom_id("delete_me")))

    @click("delete_me")
    @confirms
    async def delete(self, visit: Visit) -> None:
        await self.services.privacy.delete(visit.caller)
        await visit.conclude(visit.words("privacy.deleted"))

    @command("break")
    async def ask_break(self, visit: Visit, days: Range[int, 1, MAX_BREAK_DAYS]) -> None:
        words = visit.words
        question, label = words("privacy.break", count=days), words("privacy.break_button")
        await visit.show(confirmation(words, question, label, custom_id("break", days)))

    @click("break")
    @confirms
    async def take_break(self, visit: Visit, days: int) -> None:
        until = await self.services.privacy.take_break(visit.caller, days)
        await visit.conclude(visit.words("privacy.on_break", until=until))


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(Privacy(bot.services))
