"""Members' roles on Discord: which the bot may give, and the calls that give and take them."""

import math
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeVar

import discord
from cachetools import TTLCache

from bot.casino.bank.claims import DailyRole
from bot.clock import HOUR, Clock
from bot.features.roles.member_roles import MemberRole
from bot.features.roles.offers import RoleOffer
from bot.features.roles.sync import NoAnswer
from bot.refusal import Refusal
from bot.runtime.telemetry import Telemetry
from bot.ui.discord_errors import Fault, Undelivered, attempt
from bot.ui.install import INVITE_PERMISSIONS, invite_link, is_bot_missing
from bot.ui.members import fetch_member

T = TypeVar("T")

_NEEDS_2FA = "60003"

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
    clock: Clock

    def __post_init__(self) -> None:
        self._refused_for_2fa = TTLCache[int, discord.MFALevel](math.inf, HOUR, self.clock.steady)
        """Refusals for want of 2FA, by server, each with the server's requirement at the time.
        Only another attempt can show that the owner has since turned 2FA on."""

    def check(self, guild_id: int, offer: RoleOffer | MemberRole, moderator_role: int) -> None:
        for refusal in self.problems(guild_id, [offer], moderator_role).values():
            raise refusal

    def problems(
        self, guild_id: int, offers: Sequence[RoleOffer | MemberRole], moderator_role: int
    ) -> dict[int, Refusal]:
        """Why some of these roles cannot be given, by role. The server is looked over once."""
        problems, server = {}, None
        for offer in offers:
            try:
                server = server or self._server(guild_id)
                server.check(offer, moderator_role)
            except Refusal as refusal:
                problems[offer.role_id] = refusal
        return problems

    async def give(self, member_role: MemberRole) -> None:
        await self._change(member_role, discord.Member.add_roles)

    async def take(self, member_role: MemberRole) -> None:
        server = self._server(member_role.guild_id)
        server.require_reach(server.find(member_role.role_id))
        await self._change(member_role, discord.Member.remove_roles)

    async def has(self, member_role: MemberRole) -> bool:
        try:
            member = await self._fetch_member(member_role)
        except Refusal:
            raise NoAnswer from None
        return bool(member and member.get_role(member_role.role_id))

    def _server(self, guild_id: int) -> "_Server":
        guild = self._guild(guild_id)
        needs_2fa = self._refused_for_2fa.get(guild_id) is guild.mfa_level
        return _Server(guild, self.client.application_id, needs_2fa)

    def _guild(self, guild_id: int) -> discord.Guild:
        guild = self.client.get_guild(guild_id)
        if guild is None or guild.unavailable or guild.me is None:
            raise Refusal("roles_out_of_reach")
        return guild

    async def _fetch_member(self, member_role: MemberRole) -> discord.Member | None:
        return await self._ask(
            member_role, fetch_member(self._guild(member_role.guild_id), member_role.user_id)
        )

    async def _change(
        self, member_role: MemberRole, change: Callable[..., Awaitable[None]]
    ) -> None:
        member = await self._fetch_member(member_role)
        if member is None:
            raise Refusal("role_member_left")
        role, reason = discord.Object(member_role.role_id), f"Blackjack: {member_role.purpose}"
        await self._ask(member_role, change(member, role, reason=reason))

    async def _ask(self, member_role: MemberRole, call: Awaitable[T]) -> T:
        try:
            return await attempt(call, self.telemetry)
        except Undelivered as failure:
            if failure.fault is not Fault.REFUSED:
                raise NoAnswer from None
            if failure.code == _NEEDS_2FA:
                self._refused_for_2fa[member_role.guild_id] = self._guild(
                    member_role.guild_id
                ).mfa_level
                raise Refusal("role_needs_2fa") from None
            raise Refusal("role_refused") from None


@dataclass
class _Server:
    """A server at one moment. What takes a pass over its channels or roles is worked out once."""

    guild: discord.Guild
    application_id: int | None
    needs_2fa: bool

    def check(self, offer: RoleOffer | MemberRole, moderator_role: int) -> None:
        role = self.find(offer.role_id)
        if role.id == moderator_role:
            raise Refusal("role_is_moderator", role=role.id)
        self._require_harmless(role)
        admins_highest = self.guild.get_role(offer.below_role)
        if admins_highest and role >= admins_highest:
            raise Refusal("role_above_admin", role=role.id, highest=admins_highest.id)
        self.require_reach(role)

    def find(self, role_id: int) -> discord.Role:
        if role := self.guild.get_role(role_id):
            return role
        raise Refusal("role_deleted")

    def require_reach(self, role: discord.Role) -> None:
        """This asks the cache, since too many refusals from Discord get a host banned."""
        if self._bots_highest is None:
            raise Refusal("needs_manage_roles", link=self._invite_with_manage_roles)
        if role >= self._bots_highest:
            raise Refusal("role_above_bot", role=role.id)
        if self.needs_2fa:
            raise Refusal("role_needs_2fa")

    def _require_harmless(self, role: discord.Role) -> None:
        if role.is_default() or role.managed:
            raise Refusal("role_managed", role=role.id)
        if role.permissions.value & self._moderating:
            raise Refusal("role_moderates", role=role.id, where=0)
        if channel_id := self._moderated_channels.get(role.id):
            raise Refusal("role_moderates", role=role.id, where=channel_id)

    @cached_property
    def _moderating(self) -> int:
        # Discord gives @everyone this by default, and then a role adds nothing by having it too.
        is_common = self.guild.default_role.permissions.mention_everyone
        return (MODERATING & ~discord.Permissions(mention_everyone=is_common)).value

    @cached_property
    def _moderated_channels(self) -> dict[int, int]:
        """For each role or member that moderates some channel, the first such channel.

        Past the public API: `overwrites` and `overwrites_for` build an object of some fifty
        permissions for each answer, where this needs one integer.
        """
        moderating = self._moderating
        return {
            overwrite.id: channel.id
            for channel in reversed(self.guild.channels)
            for overwrite in channel._overwrites
            if overwrite.allow & moderating
        }

    @cached_property
    def _bots_highest(self) -> discord.Role | None:
        """The bot's highest role, or None if the bot may not manage roles."""
        me = self.guild.me
        return me.top_role if me.guild_permissions.manage_roles else None

    @cached_property
    def _invite_with_manage_roles(self) -> str:
        """Inviting the bot again replaces its role's permissions, so those are asked for too."""
        assert self.application_id
        own = self.guild.self_role
        held = own.permissions.value if own else 0
        wanted = discord.Permissions(held | INVITE_PERMISSIONS, manage_roles=True)
        return discord.utils.oauth_url(self.application_id, permissions=wanted, guild=self.guild)


class RoleWarnings(NamedTuple):
    """What the bot cannot check before it gives a role."""

    hidden_channels: Sequence[int] = ()
    may_need_2fa: bool = False


def doubts_about(interaction: discord.Interaction) -> RoleWarnings:
    """Discord replaces the overwrites of a channel that the bot cannot view with a single one."""
    guild, user = interaction.guild, interaction.client.user
    if guild is None or guild.me is None or user is None:
        return RoleWarnings()
    me, with_one = guild.me, (c for c in guild.channels if len(c._overwrites) == 1)
    hidden = [c.id for c in with_one if not c.permissions_for(me).view_channel]
    requires_2fa = guild.mfa_level is discord.MFALevel.require_2fa
    return RoleWarnings(hidden, requires_2fa and not user.mfa_enabled)


def highest_role_of(interaction: discord.Interaction) -> int:
    """The id of the admin's highest role, or 0 for the owner, who can give any role."""
    admin = interaction.user
    if is_bot_missing(interaction):
        raise Refusal("bot_missing", link=invite_link(interaction.application_id))
    if not isinstance(admin, discord.Member) or not admin.guild_permissions.manage_roles:
        raise Refusal("admin_lacks_manage_roles")
    return 0 if admin.id == admin.guild.owner_id else admin.top_role.id


def role_names(
    interaction: discord.Interaction, offers: Iterable[RoleOffer | DailyRole]
) -> dict[int, str]:
    """Of those that the server still has."""
    guild = interaction.guild
    roles = (guild.get_role(offer.role_id) for offer in offers) if guild else ()
    return {role.id: role.name for role in roles if role}
