"""The leaderboards of seasons that are over."""

from bot.community.leaderboard import LIVE_SCORES
from bot.store.base import Tx


async def keep_standings(tx: Tx, guild_id: int, season: int, after: int, last: int) -> None:
    """Copy the scores of the members whose ids are above `after`, up to `last`."""
    for board, (source, score) in LIVE_SCORES.items():
        await tx.run(
            f"""INSERT INTO standings (guild_id, user_id, season, board, score)
            SELECT guild_id, user_id, {season:d}, '{board}', {score} FROM {source}
            WHERE guild_id = ? AND user_id > ? AND user_id <= ?""",
            *(guild_id, after, last),
        )


async def forget_standings(tx: Tx, guild_id: int, user_id: int, nobody: int) -> None:
    await tx.run("DELETE FROM standings WHERE guild_id = ? AND user_id = ?", guild_id, user_id)
