"""How the bot is added to a server."""

import discord

INVITE_PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True
).value


def invite_link(application_id: int) -> str:
    permissions = discord.Permissions(INVITE_PERMISSIONS)
    return discord.utils.oauth_url(application_id, permissions=permissions)


def is_bot_missing(interaction: discord.Interaction) -> bool:
    """Whether the server has only the commands, from a link without the `bot` scope."""
    return (
        interaction.guild_id is not None
        and interaction.client.get_guild(interaction.guild_id) is None
        and not interaction.app_permissions.view_channel
    )
