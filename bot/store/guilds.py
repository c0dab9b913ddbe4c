"""Writing `guilds`, which has a row for each server that has stored anything."""

from bot.store.base import Tx


async def register_guild(tx: Tx, guild_id: int) -> None:
    """Call before storing a server's first data, so that it can be found and erased."""
    await tx.defer("INSERT INTO guilds (guild_id) VALUES (?) ON CONFLICT DO NOTHING", guild_id)


async def mark_welcomed(tx: Tx, guild_id: int) -> bool:
    """Return False if the server has been welcomed before."""
    await register_guild(tx, guild_id)
    sql = "UPDATE guilds SET is_welcomed = 1 WHERE guild_id = ? AND is_welcomed = 0"
    return bool(await tx.run(sql, guild_id))


async def start_season(tx: Tx, guild_id: int, season: int) -> None:
    await tx.run("UPDATE guilds SET season = ? WHERE guild_id = ?", season, guild_id)


async def set_removed(tx: Tx, guild_id: int, at: int | None) -> None:
    """Store when the server removed the bot, or None once the bot is back."""
    await tx.run("UPDATE guilds SET removed_at = ? WHERE guild_id = ?", at, guild_id)


async def erase_some(tx: Tx, table: str, guild_id: int, limit: int) -> int:
    """Delete up to `limit` of a server's rows from a table, and return how many."""
    some = f"SELECT {tx.row_id} FROM {table} WHERE guild_id = ? LIMIT ?"
    return await tx.run(f"DELETE FROM {table} WHERE {tx.row_id} IN ({some})", guild_id, limit)
