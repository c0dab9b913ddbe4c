"""Members' roles on Discord: which the bot may give, and the calls that give and take them."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeVar

import discord

from bot.refusal import Refusal
from bot.roles.grants import Grant
from bot.roles.keeper import NoAnswer
from bot.roles.offers import RoleOffer
from bot.telemetry import Telemetry
from bot.ui.discord_errors import Fault, Undelivered, attempt
from bot.ui.install import INVITE_PERMISSIONS, invite_link, is_bot_missing
from bot.ui.members import fetch_member

T = TypeVar("T")

MODERATING = discord.Permissions.elevated() | discord.Permissions(
    manage_nicknames=True,
    manage_events=True,
    mute_members=True,
    deafen_members=True,
    move_members=True,
    view_audit_log=True,
    mention_everyone=True,
)


@dataclass
class DiscordRoles:
    """Roles come from the gateway's cache. Members are fetched by id, which needs no intent."""

    client: discord.Client
    telemetry: Telemetry

    def check(self, guild_id: int, offer: RoleOffer | Grant, moderator_role: int) -> None:
        role = self._find(guild_id, offer.role_id)
        if role.id == moderator_role:
            raise Refusal("role_is_moderator", role=role.id)
        _require_harmless(role)
        admins_highest = role.guild.get_role(offer.below_role)
        if admins_highest and role >= admins_highest:
            raise Refusal("role_above_admin", role=role.id, highest=admins_highest.id)
        self._require_reach(role)

    async def give(self, grant: Grant) -> None:
        await self._change(grant, discord.Member.add_roles)

    async def take(self, grant: Grant) -> None:
        self._require_reach(self._find(grant.guild_id, grant.role_id))
        await self._change(grant, discord.Member.remove_roles)

    async def has(self, grant: Grant) -> bool:
        try:
            member = await self._fetch_member(grant)
        except Refusal:
            raise NoAnswer from None
        return bool(member and member.get_role(grant.role_id))

    def _guild(self, guild_id: int) -> discord.Guild:
        guild = self.client.get_guild(guild_id)
        if guild is None or guild.unavailable or guild.me is None:
            raise Refusal("roles_out_of_reach")
        return guild

    def _find(self, guild_id: int, role_id: int) -> discord.Role:
        if role := self._guild(guild_id).get_role(role_id):
            return role
        raise Refusal("role_deleted")

    def _require_reach(self, role: discord.Role) -> None:
        """Asked of the cache, since too many of Discord's own refusals get a host banned."""
        me = role.guild.me
        if not me.guild_permissions.manage_roles:
            raise Refusal("needs_manage_roles", link=self._invite_with_manage_roles(role.guild))
        if role >= me.top_role:
            raise Refusal("role_above_bot", role=role.id)

    def _invite_with_manage_roles(self, guild: discord.Guild) -> str:
        """Inviting the bot again replaces its role's permissions, so those are asked for too."""
        assert self.client.application_id
        held = guild.self_role.permissions.value if guild.self_role else 0
        wanted = discord.Permissions(held | INVITE_PERMISSIONS, manage_roles=True)
        return discord.utils.oauth_url(self.client.application_id, permissions=wanted, guild=guild)

    async def _fetch_member(self, grant: Grant) -> discord.Member | None:
        return await self._ask(fetch_member(self._guild(grant.guild_id), grant.user_id))

    async def _change(self, grant: Grant, change: Callable[..., Awaitable[None]]) -> None:
        member = await self._fetch_member(grant)
        if member is None:
            raise Refusal("role_member_left")
        role, reason = discord.Object(grant.role_id), f"Blackjack: {grant.purpose}"
        await self._ask(change(member, role, reason=reason))

    async def _ask(self, call: Awaitable[T]) -> T:
        try:
            return await attempt(call, self.telemetry)
        except Undelivered as failure:
            if failure.fault is not Fault.REFUSED:
                raise NoAnswer from None
            raise Refusal("role_refused") from None


def _require_harmless(role: discord.Role) -> None:
    if role.is_default() or role.managed:
        raise Refusal("role_managed", role=role.id)
    # Discord gives @everyone this by default, and then a role adds nothing by having it too.
    is_common = role.guild.default_role.permissions.mention_everyone
    moderating = MODERATING & ~discord.Permissions(mention_everyone=is_common)
    if (role.permissions & moderating).value:
        raise Refusal("role_moderates", role=role.id, where=0)
    for channel in role.guild.channels:
        overwrite = channel.overwrites_for(role)
        if not overwrite.is_empty() and (overwrite.pair()[0] & moderating).value:
            raise Refusal("role_moderates", role=role.id, where=channel.id)


def highest_role_of(interaction: discord.Interaction) -> int:
    """What the admin can give roles below, or 0 for the owner, who can give any."""
    admin = interaction.user
    if is_bot_missing(interaction):
        raise Refusal("bot_missing", link=invite_link(interaction.application_id))
    if not isinstance(admin, discord.Member) or not admin.guild_permissions.manage_roles:
        raise Refusal("admin_lacks_manage_roles")
    return 0 if admin.id == admin.guild.owner_id else admin.top_role.id


def role_names(interaction: discord.Interaction) -> dict[int, str]:
    return {role.id: role.name for role in interaction.guild.roles} if interaction.guild else {}
