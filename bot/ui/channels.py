"""What only Discord knows of a server's channels."""

import discord

from bot.runtime.caller import Place


def categories_of(guild: discord.Guild | None) -> dict[int, int]:
    """Return the id of each channel's category, or 0 if it has none."""
    return {channel.id: channel.category_id or 0 for channel in guild.channels} if guild else {}


def can_post(channel: discord.TextChannel) -> bool:
    return channel.permissions_for(channel.guild.me).send_messages


def can_mention(client: discord.Client, place: Place, role_id: int) -> bool:
    """False if a mention of the role there would ping nobody, which Discord does not report."""
    channel = client.get_channel(place.parent_id or place.channel_id)
    if not isinstance(channel, discord.abc.GuildChannel):
        return True  # nothing is known against it
    role, held = channel.guild.get_role(role_id), channel.permissions_for(channel.guild.me)
    return role is not None and (role.mentionable or held.mention_everyone)


def welcome_channel(guild: discord.Guild) -> discord.TextChannel | None:
    """Of those in which the bot may post: the system channel, or else the first.

    Channels where everyone can talk come before the rest, since Play opens a table there.
    """

    def rank(channel: discord.TextChannel) -> tuple[bool, bool]:
        is_open = channel.permissions_for(guild.default_role).send_messages
        return is_open, channel == guild.system_channel

    ordinary = (c for c in guild.text_channels if not c.is_news() and c != guild.rules_channel)
    return max(filter(can_post, ordinary), key=rank, default=None)
