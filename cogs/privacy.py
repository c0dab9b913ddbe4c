"""The `/privacy` commands."""

from collections.abc import Iterator

from discord.app_commands import Range

from bot.client import BlackjackBot
from bot.client.cog import Cog, click, command, confirms
from bot.features.maintenance.housekeeping import DAYS_KEPT_AFTER_REMOVAL
from bot.features.privacy.service import MAX_BREAK_DAYS
from bot.runtime.extensions import is_ours
from bot.ui.components import Accent, custom_id, download, text
from bot.ui.context import Context
from bot.ui.i18n import Translator
from bot.ui.screen import Screen, panel
from bot.ui.views.confirm import confirmation


class Privacy(Cog):
    group = "privacy"

    @command("info")
    async def info(self, ctx: Context) -> None:
        tr = await self.channel_translator(ctx)
        reach = "\n".join(self._reach(tr))
        lines = [tr("privacy.policy", reach=reach, days=DAYS_KEPT_AFTER_REMOVAL)]
        if days := self.services.housekeeping.history_days:
            lines.append(ctx.tr("privacy.kept_days", count=days))
        await ctx.send_private(panel(Accent.BLUE, text(*lines)))

    def _reach(self, tr: Translator) -> Iterator[str]:
        """Who can get a member's data, in this bot as its host has set it up."""
        bot = self.services.client
        assert isinstance(bot, BlackjackBot)
        if added := [name for name, is_on in bot.intents if is_on and name != "guilds"]:
            yield tr("privacy.more_access", intents=tr.listing(f"`{each}`" for each in added))
        can_read = {"guild_messages", "dm_messages", "message_content"}.intersection(added)
        is_extended = (
            type(bot) is not BlackjackBot
            or not all(map(is_ours, bot.extensions))
            or not all(isinstance(cog, Cog) for cog in bot.cogs.values())
        )
        if can_read:
            yield tr("privacy.messages")
        if is_extended:
            yield tr("privacy.other_cogs")
        elif not can_read:
            yield tr("privacy.no_messages")
        if self.services.exchange:
            yield tr("privacy.exchange")
        elif not is_extended:
            yield tr("privacy.not_shared")
        yield tr("privacy.host")

    @command("download")
    async def download(self, ctx: Context) -> None:
        async def send(name: str, data: bytes) -> None:
            heading = text(ctx.tr("privacy.download"))
            await ctx.send_private(Screen(heading, download(name), files={name: data}))

        await self.services.privacy.download(ctx.caller, ctx.interaction.filesize_limit, send)

    @command("delete")
    async def ask_delete(self, ctx: Context) -> None:
        await self.services.privacy.require_nothing_due(ctx.caller)
        tr = ctx.tr
        question, label = tr("privacy.delete"), tr("privacy.delete_button")
        wallet, _ = await self.services.cashier.balance(ctx.caller.place, ctx.caller.member.id)
        if bought := wallet.bought + wallet.held_bought:
            question += f"\n{tr('privacy.delete_bought', bought=bought)}"
        await ctx.send_private(confirmation(tr, question, label, custom_id("delete_me")))

    @click("delete_me")
    @confirms
    async def delete(self, ctx: Context) -> None:
        await self.services.privacy.delete(ctx.caller)
        await ctx.edit_to_text(ctx.tr("privacy.deleted"))

    @command("break")
    async def ask_break(self, ctx: Context, days: Range[int, 1, MAX_BREAK_DAYS]) -> None:
        tr = ctx.tr
        question, label = tr("privacy.break", count=days), tr("privacy.break_button")
        await ctx.send_private(confirmation(tr, question, label, custom_id("break", days)))

    @click("break")
    @confirms
    async def take_break(self, ctx: Context, days: int) -> None:
        until = await self.services.privacy.take_break(ctx.caller, days)
        await ctx.edit_to_text(ctx.tr("privacy.on_break", until=until))


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(Privacy(bot.services))
