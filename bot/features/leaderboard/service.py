"""The leaderboards of the current season and of past ones."""

import asyncio
from array import array
from bisect import bisect_right
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from typing import NamedTuple

from cachetools import TTLCache

from bot.casino.bank.accounts import peek_wallet
from bot.casino.bank.ledger import Ledger
from bot.casino.bank.wallet import HAS_LASTING_BAR, WalletSaved
from bot.casino.history.rounds import WEEK, week_of
from bot.casino.settings.layers import Settings, load_settings
from bot.clock import MINUTE, Scheduler
from bot.features.leaderboard.member_names import MemberNames
from bot.features.schedule.storage import season_end
from bot.refusal import Refusal
from bot.runtime.caller import Place
from bot.runtime.keyed_loop import KeyedLoop
from bot.runtime.waiting import done_within
from bot.store.base import StoreError, Tx, Work
from bot.store.commits import Commit
from bot.store.service import Service

PAGE = 10
COUNTED_RANKS = 500
"""Counting a rank takes time in proportion to it, so lower ones come from a recent list."""
LIST_SECONDS = MINUTE
LISTS_KEPT = 16
CHECKS_FOR_A_PAGE = 3
CHECKS_FOR_LEADERS = 20
"""How often to check again, when members who have left are replaced by unchecked ones."""
SPARE_SECONDS = 0.3
"""How long a page waits for Discord to confirm its members. Later answers are still stored."""
UNNAMED_LOOKUPS_A_SECOND = 3
"""Discord is reported to allow five a second for a server, so this leaves two spare."""


class Board(StrEnum):
    CHIPS = "chips"
    WEEK = "week"
    NET = "net"
    BEST_WIN = "best_win"


SEASON_BOARDS = (Board.CHIPS, Board.NET, Board.BEST_WIN)
"""The boards that are kept when a season ends."""


class Standing(NamedTuple):
    rank: int
    user_id: int
    """Negative for a member who has since deleted their data."""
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
    week_ends: int
    season_ends: int | None
    may_post: bool
    """False for a member who is barred or on a break."""


class Scores(NamedTuple):
    """One board as SQL. Members with equal scores share a rank."""

    key: tuple[object, ...]
    """Identifies the board in the cache of recent lists."""
    score: str
    rows: str
    values: tuple[object, ...]
    """The parameters of the SQL in `rows`."""

    @classmethod
    def live(cls, guild_id: int, board: Board, season: int, now: float) -> "Scores":
        """A current board, without those who have not played, have left or have a lasting bar."""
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
        rows = f"""FROM stats AS ranked WHERE guild_id = ? {played} AND user_id NOT IN (
            SELECT user_id FROM wallets WHERE guild_id = ? AND departed = 1 UNION ALL
            SELECT user_id FROM wallets WHERE guild_id = ? AND {HAS_LASTING_BAR})"""
        return cls((guild_id, season, rows), score, rows, (guild_id, guild_id, guild_id))

    @classmethod
    def past(cls, guild_id: int, board: Board, season: int) -> "Scores":
        rows = "FROM standings AS ranked WHERE guild_id = ? AND season = ? AND board = ?"
        values = (guild_id, season, board.value)
        return cls(values, "score", rows, values)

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


@dataclass
class Leaderboard(Service):
    member_names: MemberNames

    def __post_init__(self) -> None:
        self._lists: TTLCache[object, array[int]] = TTLCache(
            LISTS_KEPT, LIST_SECONDS, self.clock.steady
        )
        self._listing = asyncio.Lock()
        self._scheduler = Scheduler(self.clock)
        self._lookups = KeyedLoop(
            self.clock, "The imported members of server {}", self._look_up_unnamed
        )

    async def close(self) -> None:
        await self._scheduler.close()
        await self._lookups.close()

    def on_commit(self, commit: Commit) -> None:
        for wallet, _ in commit.of(WalletSaved):
            if not (wallet.name or wallet.departed):
                self._lookups.wake_in(commit.guild_id, 1)
                return

    async def _look_up_unnamed(self, guild_id: int) -> float | None:
        """Ask Discord about members near the top who have no name yet, as after an import."""
        now = self.clock.now()

        async def work(tx: Tx) -> list[int]:
            scores = Scores.live(guild_id, Board.CHIPS, await current_season(tx, guild_id), now)
            return await tx.column(
                f"""SELECT user_id FROM (SELECT user_id, name, {scores.score} AS score {scores.rows}
                    ORDER BY {scores.score} DESC, user_id DESC LIMIT ?) AS top
                WHERE name = '' ORDER BY score DESC, user_id DESC LIMIT ?""",
                *(*scores.values, COUNTED_RANKS, UNNAMED_LOOKUPS_A_SECOND),
            )

        unseen = await self.db.read(work)
        return (
            1
            if unseen and await self.member_names.check(guild_id, unseen, rate_limited=False)
            else None
        )

    async def page(
        self, place: Place, user_id: int, board: Board, season: int | None, page: int
    ) -> Standings:
        read = partial(_read_page, place, user_id, board, season, page, self.clock.now())
        standings, _ = await self.db.read(read)
        self._lookups.wake_in(place.guild_id, 1)  # an import may have come before this start
        checked = self._scheduler.start(self._check_page, place.guild_id, standings, read)
        if checked:
            await done_within(self.clock, SPARE_SECONDS, checked)
        standings, scores = await self.db.read(read)
        if (own := standings.own) and not own.rank:
            return standings._replace(own=own._replace(rank=await self._rank(scores, own.score)))
        return standings

    async def _check_page(
        self, guild_id: int, standings: Standings, read: Work[tuple[Standings, Scores]]
    ) -> None:
        for _ in range(CHECKS_FOR_A_PAGE):
            # A finished season keeps those who have left, so only its missing names matter.
            to_check = [
                row.user_id
                for row in standings.rows
                if row.user_id > 0 and (standings.is_current or not row.name)
            ]
            if not await self.member_names.check(guild_id, to_check, rate_limited=True):
                return
            with suppress(StoreError):  # the page's own read reports it
                standings = (await self.db.read(read))[0]

    async def rank_by_chips(self, guild_id: int, season: int, chips: int) -> int:
        self._lookups.wake_in(guild_id, 1)
        return await self._rank(Scores.live(guild_id, Board.CHIPS, season, self.clock.now()), chips)

    async def leaders(self, guild_id: int, board: Board, count: int = 3) -> list[Standing]:
        """Return up to a page of the first `count` places, after checking that none has left."""
        now = self.clock.now()

        async def work(tx: Tx) -> list[Standing]:
            scores = Scores.live(guild_id, board, await current_season(tx, guild_id), now)
            return [row for row in (await scores.page(tx, 0))[:PAGE] if row.rank <= count]

        leaders, checked = await self.db.read(work), set[int]()
        for _ in range(CHECKS_FOR_LEADERS):
            to_check = [row.user_id for row in leaders if row.user_id not in checked]
            if not await self.member_names.check(guild_id, to_check, rate_limited=False):
                break
            checked.update(to_check)
            leaders = await self.db.read(work)
        return leaders

    async def check_leaders(self, guild_id: int) -> None:
        """Call before a season ends, so that nobody who has left wins it."""
        for board in SEASON_BOARDS:
            await self.leaders(guild_id, board)

    async def _rank(self, scores: Scores, score: int) -> int:
        listed = self._lists.get(scores.key)
        if listed is None or _rank_in(listed, score) <= COUNTED_RANKS:
            rank = await self.db.read(lambda tx: scores.rank(tx, score, COUNTED_RANKS))
            if rank <= COUNTED_RANKS:
                return rank
            listed = await self._recent_list(scores)
        return max(COUNTED_RANKS + 1, _rank_in(listed, score))

    async def _recent_list(self, scores: Scores) -> "array[int]":
        async with self._listing:  # so that simultaneous requests read the list only once
            if (listed := self._lists.get(scores.key)) is None:
                listed = self._lists[scores.key] = await self.db.read(scores.ascending, slow=True)
            return listed


def _rank_in(ascending: "array[int]", score: int) -> int:
    return 1 + len(ascending) - bisect_right(ascending, score)


async def _read_page(
    place: Place, user_id: int, board: Board, season: int | None, page: int, now: float, tx: Tx
) -> tuple[Standings, Scores]:
    """The member's own standing has rank 0 if they are not on this page."""
    current = await current_season(tx, place.guild_id)
    # The week's board is not kept, so its button on an old message shows the present one.
    shown = current if board is Board.WEEK else season or current
    if shown > current:
        raise Refusal("no_such_season", current=current)
    if shown == current:
        scores = Scores.live(place.guild_id, board, current, now)
    else:
        scores = Scores.past(place.guild_id, board, shown)
    rows = await scores.page(tx, page)
    own = next((row for row in rows if row.user_id == user_id), None)
    if own is None and (score := await scores.of(tx, user_id)) is not None:
        own = Standing(0, user_id, "", score)
    plan = await season_end(tx, place.guild_id) if shown == current else None
    settings, week_ends = await load_settings(tx, place), week_of(now) + WEEK
    wallet = await peek_wallet(Ledger(tx, now), place.guild_id, user_id, 0)
    return Standings(
        board,
        shown,
        shown == current,
        page,
        rows[:PAGE],
        len(rows) > PAGE,
        own,
        settings,
        week_ends,
        plan.next_at if plan and not plan.paused_for else None,
        wallet.may_play(now),
    ), scores
