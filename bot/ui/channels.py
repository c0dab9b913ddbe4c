"""What only Discord knows of a server's channels."""

import discord


def categories_of(guild: discord.Guild | None) -> dict[int, int]:
    """Return the id of each channel's category, or 0 if it has none."""
    return {channel.id: channel.category_id or 0 for channel in guild.channels} if guild else {}
