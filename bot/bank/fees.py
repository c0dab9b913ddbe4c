"""Fees that may yet come back from a tournament. Only `bot.tournaments` writes these tables."""

from bot.store.base import Tx

_UNFINISHED = """FROM entrants JOIN tournaments
    ON tournaments.guild_id = entrants.guild_id AND number = tournament
    WHERE entrants.guild_id = ? AND user_id = ? AND status IN ('open', 'playing')"""


async def unfinished_entries(tx: Tx, guild_id: int, user_id: int) -> dict[int, int]:
    """The member's fee in each tournament that is not over, by its number."""
    rows = await tx.all(f"SELECT number, fee {_UNFINISHED}", guild_id, user_id)
    return {row[0]: row[1] for row in rows}


async def fees_in_play(tx: Tx, guild_id: int, user_id: int) -> int:
    return sum((await unfinished_entries(tx, guild_id, user_id)).values())
