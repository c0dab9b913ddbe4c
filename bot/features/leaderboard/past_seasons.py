"""The leaderboards of seasons that are over."""

from collections.abc import Mapping

from bot.features.leaderboard.boards import (
    PAGE,
    SEASON_BOARDS,
    Board,
    Scores,
    Standing,
    may_win_sql,
)
from bot.store.base import Tx


async def keep_standings(
    tx: Tx, guild_id: int, season: int, after: int, last: int, now: float
) -> None:
    """Copy the scores of the ranked members whose ids are above `after`, up to `last`."""
    for board in SEASON_BOARDS:
        scores = Scores.live(guild_id, board, season, now)
        # ORDER BY makes the planner use the index of members, and not scan the index of scores.
        await tx.run(
            f"""INSERT INTO standings (guild_id, user_id, season, board, score, may_win)
            SELECT guild_id, user_id, {season:d}, '{board}', {scores.score},
                CASE WHEN {may_win_sql(board, season)} THEN 1 ELSE 0 END {scores.rows}
            AND user_id > ? AND user_id <= ? ORDER BY user_id""",
            *(*scores.values, after, last),
        )


def _contenders(guild_id: int, board: Board, season: int) -> Scores:
    return Scores.past(guild_id, board, season).only("may_win = 1")


async def winners(tx: Tx, guild_id: int, season: int, board: Board) -> list[Standing]:
    """The first three places among those who could win a past season, up to a page of members."""
    rows = await _contenders(guild_id, board, season).page(tx, 0)
    return [row for row in rows[:PAGE] if row.rank <= 3]


async def first_place(tx: Tx, guild_id: int, season: int, board: Board) -> list[int]:
    return await _contenders(guild_id, board, season).first_place(tx)


async def sharing_last_place(
    tx: Tx, guild_id: int, season: int, boards: Mapping[Board, list[Standing]]
) -> dict[Board, int]:
    """Count who ties with each board's last row, since a full page may leave some out."""
    return {
        board: len(await _contenders(guild_id, board, season).all_with(tx, rows[-1].score))
        for board, rows in boards.items()
        if len(rows) == PAGE
    }
