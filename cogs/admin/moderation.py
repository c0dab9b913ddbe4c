"""What moderators can do: void a round, bar a member, and read a ledger or the admin log."""

import discord
from discord.app_commands import Range

from bot.client import BlackjackBot
from bot.clock import DAY, HOUR
from bot.cog import AnyChannel, ModeratorCog, Reason, click, command
from bot.refusal import Refusal
from bot.ui.views.admin import barring_text, bars_screen, ledger_screen, log_screen
from bot.ui.visit import Visit


class Moderation(ModeratorCog):
    @command("void")
    async def void(self, visit: Visit, channel: AnyChannel | None = None) -> None:
        channel_id = channel.id if channel else visit.place.channel_id
        words = await self.words_here(visit)
        returned = await self.services.admin.void(visit.caller, channel_id)
        await visit.say(words("admin.voided", where=channel_id, amount=returned))

    @command("bar")
    async def bar(
        self,
        visit: Visit,
        member: discord.User,
        reason: Reason = "",
        days: Range[int, 1, 3650] = 0,
        hours: Range[int, 1, 999] = 0,
    ) -> None:
        _require_another(visit, member)
        if _is_admin(member) and not visit.caller.manages_server:
            raise Refusal("bar_of_admin")
        seconds = days * DAY + hours * HOUR
        owner = await self.wallet_owner(visit, member)
        barring = await self.services.admin.bar(visit.caller, owner, reason, seconds)
        await visit.say(barring_text(visit.words, member.display_name, barring))

    @command("unbar")
    async def unbar(self, visit: Visit, member: discord.User) -> None:
        _require_another(visit, member)
        await self.services.admin.unbar(visit.caller, member.id)
        await visit.say(visit.words("admin.unbarred", name=member.display_name))

    @command("bars")
    async def bars(self, visit: Visit) -> None:
        await self.bars_page(visit, 0)

    @click("bars")
    async def bars_page(self, visit: Visit, page: int) -> None:
        bars, deleted = await self.services.admin.bars_page(visit.guild_id, page)
        await visit.display(bars_screen(visit.words, bars, deleted, page))

    @command("ledger")
    async def ledger(self, visit: Visit, member: discord.User) -> None:
        await self.ledger_page(visit, member.id, 0)

    @click("ledger")
    async def ledger_page(self, visit: Visit, user_id: int, page: int) -> None:
        entries = await self.services.admin.ledger_page(visit.guild_id, user_id, page)
        [member] = await self.services.admin.named(visit.guild_id, [user_id])
        await visit.display(ledger_screen(visit.words, member, entries, page))

    @command("log")
    async def log(self, visit: Visit) -> None:
        await self.log_page(visit, 0)

    @click("acts")
    async def log_page(self, visit: Visit, page: int) -> None:
        actions = await self.services.admin.log_page(visit.guild_id, page)
        members = await self.services.admin.named(visit.guild_id, [a.member_id for a in actions])
        await visit.display(log_screen(visit.words, actions, members, page))


def _is_admin(user: discord.User | discord.Member) -> bool:
    if not isinstance(user, discord.Member):
        return False
    # Discord's own word comes with the command, and needs no cache of the server's roles.
    return (user.resolved_permissions or user.guild_permissions).manage_guild


def _require_another(visit: Visit, member: discord.User) -> None:
    if member.id == visit.user_id and not visit.interaction.permissions.manage_guild:
        raise Refusal("own_bar")


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(Moderation(bot.services))
