"""What moderators can do: void a round, bar a member, and read a ledger or the admin log."""

import discord
from discord.app_commands import Range

from bot.client import BlackjackBot
from bot.client.cog import AnyChannel, ModeratorCog, Reason, click, command
from bot.clock import DAY, HOUR
from bot.refusal import Refusal
from bot.ui.context import Context
from bot.ui.views.admin import barring_text, bars_screen, ledger_screen, log_screen


class Moderation(ModeratorCog):
    @command("void")
    async def void(self, ctx: Context, channel: AnyChannel | None = None) -> None:
        channel_id = channel.id if channel else ctx.place.channel_id
        tr = await self.channel_translator(ctx)
        returned = await self.services.admin.void(ctx.caller, channel_id)
        await ctx.send_text(tr("admin.voided", where=channel_id, amount=returned))

    @command("bar")
    async def bar(
        self,
        ctx: Context,
        member: discord.User,
        reason: Reason = "",
        days: Range[int, 1, 3650] = 0,
        hours: Range[int, 1, 999] = 0,
    ) -> None:
        _require_another(ctx, member)
        if _is_admin(member) and not ctx.caller.manages_server:
            raise Refusal("bar_of_admin")
        seconds = days * DAY + hours * HOUR
        owner = await self.wallet_owner(ctx, member)
        barring = await self.services.admin.bar(ctx.caller, owner, reason, seconds)
        await ctx.send_text(barring_text(ctx.tr, member.display_name, barring))

    @command("unbar")
    async def unbar(self, ctx: Context, member: discord.User) -> None:
        _require_another(ctx, member)
        await self.services.admin.unbar(ctx.caller, member.id)
        await ctx.send_text(ctx.tr("admin.unbarred", name=member.display_name))

    @command("bars")
    async def bars(self, ctx: Context) -> None:
        await self.bars_page(ctx, 0)

    @click("bars")
    async def bars_page(self, ctx: Context, page: int) -> None:
        bars, deleted = await self.services.admin.bars_page(ctx.guild_id, page)
        await ctx.send_or_edit(bars_screen(ctx.tr, bars, deleted, page))

    @command("ledger")
    async def ledger(self, ctx: Context, member: discord.User) -> None:
        await self.ledger_page(ctx, member.id, 0)

    @click("ledger")
    async def ledger_page(self, ctx: Context, user_id: int, page: int) -> None:
        entries = await self.services.admin.ledger_page(ctx.guild_id, user_id, page)
        [member] = await self.services.admin.named(ctx.guild_id, [user_id])
        await ctx.send_or_edit(ledger_screen(ctx.tr, member, entries, page))

    @command("log")
    async def log(self, ctx: Context) -> None:
        await self.log_page(ctx, 0)

    @click("acts")
    async def log_page(self, ctx: Context, page: int) -> None:
        actions = await self.services.admin.log_page(ctx.guild_id, page)
        members = await self.services.admin.named(ctx.guild_id, [a.member_id for a in actions])
        challenges = await self.services.admin.challenges_in(ctx.guild_id, actions)
        await ctx.send_or_edit(log_screen(ctx.tr, actions, members, page, challenges))


def _is_admin(user: discord.User | discord.Member) -> bool:
    if not isinstance(user, discord.Member):
        return False
    # Discord's own word comes with the command, and needs no cache of the server's roles.
    return (user.resolved_permissions or user.guild_permissions).manage_guild


def _require_another(ctx: Context, member: discord.User) -> None:
    if member.id == ctx.user_id and not ctx.interaction.permissions.manage_guild:
        raise Refusal("own_bar")


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(Moderation(bot.services))
