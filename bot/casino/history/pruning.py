"""Deleting old rounds and shoes. Statistics are running totals, so they are left as they are."""

from bot.store.base import Tx, placeholders


async def prune_rounds(tx: Tx, guild_id: int, before: int, limit: int) -> int:
    """Delete old rounds and return how many. Each player's total is kept for the audit."""
    sql = f"DELETE FROM rounds {_oldest('rounds', 'settled_at')} RETURNING id"
    if ids := await tx.column(sql, guild_id, limit, before):
        theirs = f"round_id IN ({placeholders(len(ids))})"
        await tx.run(
            f"""INSERT INTO pruned_seats (guild_id, user_id, net)
            SELECT guild_id, user_id, SUM(net) FROM seats WHERE {theirs} GROUP BY guild_id, user_id
            ON CONFLICT (guild_id, user_id) DO UPDATE SET net = pruned_seats.net + excluded.net""",
            *ids,
        )
        await tx.run(f"DELETE FROM seats WHERE {theirs}", *ids)
    return len(ids)


async def prune_shoes(tx: Tx, guild_id: int, before: int, limit: int) -> int:
    await tx.run("DELETE FROM phrases WHERE guild_id = ? AND at < ?", guild_id, before)
    return await tx.run(
        f"DELETE FROM shoes {_oldest('shoes', 'ended_at')}", guild_id, limit, before
    )


def _oldest(table: str, time: str) -> str:
    """Ids grow with time, so the old ones are among the first few, and no index is needed."""
    first = f"SELECT id FROM {table} WHERE guild_id = ? ORDER BY id LIMIT ?"
    return f"WHERE id IN ({first}) AND {time} < ?"
