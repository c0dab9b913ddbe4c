"""Members' all-time statistics, in `records`. Seasons and pruning do not touch them."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Literal

from bot.store.base import Tx

# A push does not end a streak, just as in a season's statistics.
_STREAK = "CASE WHEN excluded.net < 0 THEN 0 ELSE records.streak + excluded.streak END"
_ADD_ROUND = f"""
    INSERT INTO records (guild_id, user_id, rounds, net, best_win, streak, best_streak)
    VALUES (?, ?, 1, ?, ?, ?, ?)
    ON CONFLICT (guild_id, user_id) DO UPDATE SET
        rounds = records.rounds + 1,
        net = records.net + excluded.net,
        best_win = CASE WHEN excluded.best_win > records.best_win THEN excluded.best_win
            ELSE records.best_win END,
        streak = {_STREAK},
        best_streak = CASE WHEN {_STREAK} > records.best_streak THEN {_STREAK}
            ELSE records.best_streak END"""


@dataclass(frozen=True, slots=True)
class AllTime:
    rounds: int
    net: int
    best_win: int
    streak: int
    """Rounds won since the last that was lost."""
    best_streak: int
    tournaments_won: int
    seasons_won: int


async def count_round(tx: Tx, guild_id: int, user_id: int, net: int) -> None:
    won = int(net > 0)
    await tx.defer(_ADD_ROUND, guild_id, user_id, net, max(0, net), won, won)


async def count_wins(
    tx: Tx, guild_id: int, column: Literal["tournaments_won", "seasons_won"], winners: Iterable[int]
) -> None:
    await tx.insert_many(
        f"records (guild_id, user_id, {column})",
        [(guild_id, user_id, 1) for user_id in winners if user_id > 0],
        f"ON CONFLICT (guild_id, user_id) DO UPDATE SET {column} = records.{column} + 1",
    )


async def find_record(tx: Tx, guild_id: int, user_id: int) -> AllTime | None:
    columns = ", ".join(field.name for field in fields(AllTime))
    row = await tx.one(
        f"SELECT {columns} FROM records WHERE guild_id = ? AND user_id = ?", guild_id, user_id
    )
    return AllTime(*row) if row else None


async def erase_record(tx: Tx, guild_id: int, user_id: int) -> None:
    await tx.defer("DELETE FROM records WHERE guild_id = ? AND user_id = ?", guild_id, user_id)
