"""The boards, each as the SQL that ranks it."""

from array import array
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from bot.casino.bank.wallet import HAS_LASTING_BAR
from bot.casino.history.rounds import week_of
from bot.casino.settings.days import day_of, monday_of
from bot.features.schedule.storage import season_end
from bot.store.base import Tx

PAGE = 10
HANDS_TO_WIN = 10
"""A prize needs this many hands in the season, or one tournament."""

_IS_LISTED = f"""user_id NOT IN (
    SELECT user_id FROM wallets WHERE guild_id = ? AND departed = 1 UNION ALL
    SELECT user_id FROM wallets WHERE guild_id = ? AND {HAS_LASTING_BAR})"""


class Board(StrEnum):
    WEEK_POINTS = "week_points"
    TODAY = "today"
    POINTS = "points"
    CHIPS = "chips"
    WEEK = "week"
    """Net winnings this week."""
    NET = "net"
    BEST_WIN = "best_win"


POINT_BOARDS = (Board.TODAY, Board.WEEK_POINTS, Board.POINTS)
"""Their scores are those of `best_days.py`."""
SEASON_BOARDS = (Board.POINTS, Board.CHIPS, Board.NET, Board.BEST_WIN)
"""The boards that are kept when a season ends."""


def period_of(board: Board, day: date, season: int) -> str:
    """What a board of points covers: a day, the week from a Monday, or a season."""
    return str({Board.TODAY: day, Board.WEEK_POINTS: monday_of(day), Board.POINTS: season}[board])


def may_win_sql(board: Board, season: int) -> str:
    """Whether the member in `ranked` has played enough for a prize. Points take ten hands."""
    if board in POINT_BOARDS:
        return "1 = 1"
    theirs = "WHERE guild_id = ranked.guild_id AND user_id = ranked.user_id"
    return f"""(EXISTS (SELECT 1 FROM stats {theirs} AND rounds >= {HANDS_TO_WIN:d})
        OR EXISTS (SELECT 1 FROM wallets {theirs} AND tournament_season = {season:d}))"""


class Standing(NamedTuple):
    rank: int
    user_id: int
    """Negative for a member who has since deleted their data."""
    name: str
    score: int


class Scores(NamedTuple):
    """One board as SQL. Members with equal scores share a rank."""

    key: tuple[object, ...]
    """Identifies the board in the cache of recent lists."""
    score: str
    rows: str
    values: tuple[object, ...]
    """The parameters of the SQL in `rows`."""

    @classmethod
    def live(
        cls, guild_id: int, board: Board, season: int, now: float, zone: str = "UTC"
    ) -> "Scores":
        """A current board, without those who have not played, have left or have a lasting bar.

        The server's `zone` matters to none of `SEASON_BOARDS`.
        """
        if board in POINT_BOARDS:
            return cls.points(guild_id, board, day_of(now, zone), season)
        # Each `+ 0` keeps the planner from searching an index by that condition.
        if board is Board.CHIPS:
            rows = f"""FROM wallets AS ranked WHERE guild_id = ? AND ranked_season = ?
                AND user_id + 0 > 0 AND departed = 0 AND NOT {HAS_LASTING_BAR}"""
            return cls((guild_id, season), "(balance + held + in_fees)", rows, (guild_id, season))
        score, played = {
            Board.WEEK: ("week_net", f"AND week = {week_of(now):d}"),
            Board.NET: ("net", ""),
            Board.BEST_WIN: ("best_win", "AND best_win + 0 > 0"),
        }[board]
        rows = f"FROM stats AS ranked WHERE guild_id = ? {played} AND {_IS_LISTED}"
        return cls((guild_id, season, rows), score, rows, (guild_id, guild_id, guild_id))

    @classmethod
    def points(cls, guild_id: int, board: Board, day: date, season: int) -> "Scores":
        rows = f"""FROM point_scores AS ranked WHERE guild_id = ? AND board = ? AND period = ?
            AND {_IS_LISTED}"""
        key = (guild_id, board.value, period_of(board, day, season))
        return cls(key, "score", rows, (*key, guild_id, guild_id))

    @classmethod
    def contenders(cls, guild_id: int, board: Board, season: int, now: float) -> "Scores":
        """One of `SEASON_BOARDS`, with only those who could win a prize on it."""
        return cls.live(guild_id, board, season, now).only(may_win_sql(board, season))

    @classmethod
    def past(cls, guild_id: int, board: Board, season: int) -> "Scores":
        rows = "FROM standings AS ranked WHERE guild_id = ? AND season = ? AND board = ?"
        values = (guild_id, season, board.value)
        return cls(values, "score", rows, values)

    def only(self, condition: str) -> "Scores":
        return self._replace(key=(*self.key, condition), rows=f"{self.rows} AND {condition}")

    async def of(self, tx: Tx, user_id: int) -> int | None:
        sql = f"SELECT {self.score} {self.rows} AND user_id = ?"
        score: int | None = await tx.value(sql, *self.values, user_id)
        return score

    async def rank(self, tx: Tx, score: int, limit: int) -> int:
        ahead = f"SELECT 1 {self.rows} AND {self.score} > ? ORDER BY {self.score} LIMIT ?"
        sql = f"SELECT COUNT(*) FROM ({ahead}) AS ahead"
        return 1 + await tx.integer(sql, *self.values, score, limit)

    async def page(self, tx: Tx, page: int) -> list[Standing]:
        """Return a page, with one extra row if another page follows."""
        rows = await tx.all(
            f"""SELECT user_id, (SELECT name FROM wallets WHERE
                guild_id = ranked.guild_id AND user_id = ranked.user_id), {self.score}
            {self.rows} ORDER BY {self.score} DESC, user_id DESC LIMIT ? OFFSET ?""",
            *(*self.values, PAGE + 1, page * PAGE),
        )
        standings: list[Standing] = []
        for position, (user_id, name, score) in enumerate(rows, page * PAGE + 1):
            if not standings:
                rank = await self.rank(tx, score, position) if page else 1
            elif score != standings[-1].score:
                rank = position
            standings.append(Standing(rank, user_id, name or "", score))
        return standings

    async def all_with(self, tx: Tx, score: int) -> list[int]:
        sql = f"SELECT user_id {self.rows} AND {self.score} = ? ORDER BY user_id"
        return await tx.column(sql, *self.values, score)

    async def first_place(self, tx: Tx) -> list[int]:
        """Return everyone who shares first place, however many they are."""
        rows = await self.page(tx, 0)
        return await self.all_with(tx, rows[0].score) if rows else []

    async def ascending(self, tx: Tx) -> "array[int]":
        sql = f"SELECT {self.score} {self.rows} ORDER BY {self.score}"
        return array("q", await tx.column(sql, *self.values))


async def current_season(tx: Tx, guild_id: int) -> int:
    return await tx.value("SELECT season FROM guilds WHERE guild_id = ?", guild_id) or 1


async def prize_board(tx: Tx, guild_id: int) -> Board:
    """The board by which the present season is to be won."""
    planned = await season_end(tx, guild_id)
    return Board(planned.terms["prize"]) if planned else Board.POINTS
