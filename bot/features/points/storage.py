"""All SQL that writes `daily_tens` and `point_scores`."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from pydantic import TypeAdapter

from bot.casino.tables.points import HANDS_A_DAY, ScoredHand
from bot.features.leaderboard.best_days import score_of
from bot.features.leaderboard.boards import POINT_BOARDS, period_of
from bot.store.base import Row, Tx, placeholders

PERIODS_KEPT = 2
"""For each member and board. The crown needs last week's scores as well as this week's."""

_HANDS = TypeAdapter(list[ScoredHand])
_SELECT = "SELECT guild_id, user_id, day, ends_at, season, hands FROM daily_tens WHERE guild_id = ?"


@dataclass(slots=True)
class DailyTen:
    guild_id: int
    user_id: int
    day: date
    ends_at: int
    """The end of its day, in the zone that the server had at its first hand."""
    season: int
    """The season in which it was finished, or 0."""
    hands: list[ScoredHand]

    @property
    def points(self) -> int:
        return sum(hand.points for hand in self.hands)

    @property
    def is_finished(self) -> bool:
        return len(self.hands) == HANDS_A_DAY


class FinishedDay(NamedTuple):
    day: date
    season: int
    points: int


class SolverNeeded:
    """A note: a ten was saved with a hand that awaits the solver."""


def decode_hands(stored: str) -> list[ScoredHand]:
    return _HANDS.validate_json(stored)


def _decode(row: Row) -> DailyTen:
    guild_id, user_id, day, ends_at, season, hands = row
    day = date.fromisoformat(day)
    return DailyTen(guild_id, user_id, day, ends_at, season, decode_hands(hands))


async def find_ten(tx: Tx, guild_id: int, user_id: int, day: date) -> DailyTen | None:
    row = await tx.one(f"{_SELECT} AND user_id = ? AND day = ?", guild_id, user_id, str(day))
    return _decode(row) if row else None


async def tens_since(
    tx: Tx, guild_id: int, user_ids: Collection[int], first_day: date
) -> list[DailyTen]:
    """Each member's are oldest first."""
    rows = await tx.all(
        f"{_SELECT} AND user_id IN ({placeholders(len(user_ids))}) AND day >= ?"
        " ORDER BY user_id, day",
        *(guild_id, *user_ids, str(first_day)),
    )
    return list(map(_decode, rows))


async def tens_to_judge(tx: Tx, guild_id: int, limit: int) -> list[DailyTen]:
    sql = f"{_SELECT} AND awaits_solver = 1 ORDER BY day, user_id LIMIT ?"
    return list(map(_decode, await tx.all(sql, guild_id, limit)))


async def guilds_with_tens_to_judge(tx: Tx) -> list[int]:
    sql = "SELECT DISTINCT guild_id FROM daily_tens WHERE awaits_solver = 1 ORDER BY 1"
    return await tx.column(sql)


async def save_ten(tx: Tx, ten: DailyTen) -> None:
    if awaits_solver := any(hand.play.awaits_solver for hand in ten.hands):
        tx.note(SolverNeeded())
    await tx.defer(
        """INSERT INTO daily_tens
            (guild_id, user_id, day, ends_at, season, hands, points, awaits_solver)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (guild_id, user_id, day) DO UPDATE SET
            season = excluded.season, hands = excluded.hands, points = excluded.points,
            awaits_solver = excluded.awaits_solver""",
        *(ten.guild_id, ten.user_id, str(ten.day), ten.ends_at, ten.season),
        *(_HANDS.dump_json(ten.hands).decode(), ten.points, int(awaits_solver)),
    )


async def finished_days(tx: Tx, guild_id: int, user_id: int) -> list[FinishedDay]:
    """Oldest first."""
    rows = await tx.all(
        "SELECT day, season, points FROM daily_tens"
        " WHERE guild_id = ? AND user_id = ? AND season > 0 ORDER BY day",
        *(guild_id, user_id),
    )
    return [FinishedDay(date.fromisoformat(day), season, points) for day, season, points in rows]


def scores_of(days: Iterable[FinishedDay]) -> set[tuple[str, str, int]]:
    """The board, period and score of each of a member's rows. `days` are oldest first."""
    periods = {board: defaultdict[str, list[int]](list) for board in POINT_BOARDS}
    for day, season, points in days:
        for board in POINT_BOARDS:
            periods[board][period_of(board, day, season)].append(points)
    return {
        (board.value, period, score_of(points))
        for board in POINT_BOARDS
        for period, points in list(periods[board].items())[-PERIODS_KEPT:]
    }


async def update_scores(tx: Tx, guild_id: int, user_id: int) -> None:
    """Call after saving a ten that is finished."""
    scores = scores_of(await finished_days(tx, guild_id, user_id))
    await tx.defer("DELETE FROM point_scores WHERE guild_id = ? AND user_id = ?", guild_id, user_id)
    await tx.insert_many(
        "point_scores (guild_id, user_id, board, period, score)",
        [(guild_id, user_id, *score) for score in sorted(scores)],
    )
