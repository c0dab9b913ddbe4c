"""The leaderboards of the current season and of past ones."""

from array import array
from bisect import bisect_right
from enum import StrEnum
from typing import NamedTuple

from cachetools import TTLCache

from bot.caller import Place
from bot.clock import MINUTE, Clock
from bot.refusal import Refusal
from bot.settings.layers import Settings, load_settings
from bot.store.base import Database, Tx

PAGE = 10
COUNTED_RANKS = 500
"""Counting a rank takes time in proportion to it, so lower ones come from a recent list."""
LIST_SECONDS = MINUTE
LISTS_KEPT = 16


class Board(StrEnum):
    CHIPS = "chips"
    NET = "net"
    BEST_WIN = "best_win"


LIVE_SCORES = {
    Board.CHIPS: ("wallets", "(balance + held)"),
    Board.NET: ("stats", "net"),
    Board.BEST_WIN: ("stats", "best_win"),
}
"""The table and the score of each board in the season under way."""


class Standing(NamedTuple):
    rank: int
    user_id: int
    name: str
    score: int


class Standings(NamedTuple):
    board: Board
    season: int
    is_current: bool
    page: int
    rows: list[Standing]
    has_more: bool
    own: Standing | None
    settings: Settings


class _Scores(NamedTuple):
    """One board as SQL. Members with equal scores share a rank."""

    score: str
    rows: str

    @classmethod
    def of(cls, guild_id: int, board: Board, past_season: int | None) -> "_Scores":
        table, score = ("standings", "score") if past_season else LIVE_SCORES[board]
        # `+ 0` keeps the planner on the index of scores, and off that of members.
        rows = f"FROM {table} AS ranked WHERE guild_id = {guild_id:d} AND user_id + 0 > 0"
        if past_season:
            rows += f" AND season = {past_season:d} AND board = '{board}'"
        return cls(score, rows)

    async def rank(self, tx: Tx, score: int, limit: int) -> int:
        ahead = f"SELECT 1 {self.rows} AND {self.score} > ? ORDER BY {self.score} LIMIT ?"
        return 1 + int(await tx.value(f"SELECT COUNT(*) FROM ({ahead}) AS ahead", score, limit))

    async def page(self, tx: Tx, page: int) -> list[Standing]:
        rows = await tx.all(
            f"""SELECT user_id, (SELECT name FROM wallets AS named WHERE
                named.guild_id = ranked.guild_id AND named.user_id = ranked.user_id), {self.score}
            {self.rows} ORDER BY {self.score} DESC, user_id DESC LIMIT ? OFFSET ?""",
            *(PAGE + 1, page * PAGE),
        )
        standings: list[Standing] = []
        for position, (user_id, name, score) in enumerate(rows, page * PAGE + 1):
            if not standings:
                rank = await self.rank(tx, score, position)
            elif score != standings[-1].score:
                rank = position
            standings.append(Standing(rank, user_id, name or "", score))
        return standings

    async def ascending(self, tx: Tx) -> "array[int]":
        rows = await tx.all(f"SELECT {self.score} {self.rows} ORDER BY {self.score}")
        return array("q", (score for (score,) in rows))


async def current_season(tx: Tx, guild_id: int) -> int:
    return await tx.value("SELECT season FROM guilds WHERE guild_id = ?", guild_id) or 1


class Leaderboard:
    def __init__(self, db: Database, clock: Clock) -> None:
        self._db = db
        self._lists: TTLCache[_Scores, array[int]] = TTLCache(LISTS_KEPT, LIST_SECONDS, clock.now)

    async def page(
        self, place: Place, user_id: int, board: Board, season: int | None, page: int
    ) -> Standings:
        async def work(tx: Tx) -> tuple[Standings, _Scores]:
            current = await current_season(tx, place.guild_id)
            shown = season or current
            if shown > current:
                raise Refusal("no_such_season", current=current)
            scores = _Scores.of(place.guild_id, board, None if shown == current else shown)
            rows = await scores.page(tx, page)
            own = next((row for row in rows if row.user_id == user_id), None)
            score = await tx.value(f"SELECT {scores.score} {scores.rows} AND user_id = ?", user_id)
            if own is None and score is not None:
                own = Standing(await scores.rank(tx, score, COUNTED_RANKS), user_id, "", score)
            settings = await load_settings(tx, place)
            return Standings(
                board, shown, shown == current, page, rows[:PAGE], len(rows) > PAGE, own, settings
            ), scores

        standings, scores = await self._db.read(work)
        own = standings.own
        if own and own.rank > COUNTED_RANKS and own not in standings.rows:
            listed = await self._recent_list(scores)
            rank = max(own.rank, 1 + len(listed) - bisect_right(listed, own.score))
            return standings._replace(own=own._replace(rank=rank))
        return standings

    async def _recent_list(self, scores: _Scores) -> "array[int]":
        if (listed := self._lists.get(scores)) is None:
            listed = self._lists[scores] = await self._db.read(scores.ascending, slow=True)
        return listed
