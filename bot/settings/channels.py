"""What becomes of the settings when a channel is deleted."""

from bot.store.base import Tx


async def forget_channel(tx: Tx, guild_id: int, channel_id: int) -> None:
    """No admin could reach its overrides, and they could block other changes."""
    await tx.run(
        "DELETE FROM settings WHERE guild_id = ? AND ? IN (channel_id, parent_id)",
        *(guild_id, channel_id),
    )
