"""Members' names and roles, in ways that need no privileged intent."""

import asyncio
from contextlib import suppress

import discord

from bot.features.leaderboard.member_names import Names
from bot.runtime.telemetry import Telemetry
from bot.ui.discord_errors import Undelivered, attempt

PATIENCE_SECONDS = 3
_UNKNOWN_MEMBER_OR_USER = (10007, 10013)


def role_ids(user: discord.User | discord.Member) -> frozenset[int]:
    """The ids that came with the interaction, and that of @everyone.

    Past the public API: `Member.roles` leaves out roles that are not cached, which is all of them
    just after a start, or where the bot has not joined. A member would lose their roles' chips.
    """
    if not isinstance(user, discord.Member):
        return frozenset()
    return frozenset((user.guild.id, *user._roles))


async def look_up_members(
    client: discord.Client, telemetry: Telemetry, guild_id: int, user_ids: list[int]
) -> Names:
    names: dict[int, str | None] = {}

    async def look_up(guild: discord.Guild, user_id: int) -> None:
        with suppress(Undelivered):
            member = await attempt(fetch_member(guild, user_id), telemetry, PATIENCE_SECONDS)
            names[user_id] = member.display_name if member and not member.bot else None

    if guild := client.get_guild(guild_id):
        await asyncio.gather(*(look_up(guild, user_id) for user_id in user_ids))
    return names


async def fetch_member(guild: discord.Guild, user_id: int) -> discord.Member | None:
    """Gives None for a user who is not in the server."""
    try:
        return await guild.fetch_member(user_id)
    except discord.NotFound as error:
        if error.code in _UNKNOWN_MEMBER_OR_USER:
            return None
        raise
