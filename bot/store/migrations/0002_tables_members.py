"""Lists the members that each stored table names."""

import json

from bot.store.base import Tx


async def migrate(tx: Tx) -> None:
    async for channel_id, guild_id, state in tx.pages(
        "SELECT channel_id, guild_id, state FROM tables WHERE channel_id > ? ORDER BY channel_id"
    ):
        table = json.loads(state)
        named = {
            each["user_id"]
            for part in ("players", "bets", "phrases")
            for each in table.get(part, ())
        }
        await tx.insert_many(
            "table_members (guild_id, user_id, channel_id, owner)",
            [(guild_id, user_id, channel_id, 0) for user_id in sorted(named) if user_id > 0],
        )
