"""The leaderboards of the current season and of past ones."""

import asyncio
from array import array
from bisect import bisect_right
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from cachetools import TTLCache

from bot.casino.bank.accounts import peek_wallet
from bot.casino.bank.ledger import Ledger
from bot.casino.bank.wallet import WalletSaved
from bot.casino.history.rounds import WEEK, week_of
from bot.casino.settings.days import next_day_start, next_week_start
from bot.casino.settings.layers import Settings, load_settings
from bot.clock import MINUTE, Scheduler
from bot.features.leaderboard.boards import (
    PAGE,
    SEASON_BOARDS,
    Board,
    Scores,
    Standing,
    current_season,
)
from bot.features.leaderboard.member_names import MemberNames
from bot.features.schedule.storage import season_end
from bot.refusal import Refusal
from bot.runtime.caller import Place
from bot.runtime.keyed_loop import KeyedLoop
from bot.runtime.waiting import done_within
from bot.store.base import StoreError, Tx, Work
from bot.store.commits import Commit
from bot.store.service import Service, reads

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


class Standings(NamedTuple):
    board: Board
    season: int
    is_current: bool
    page: int
    rows: list[Standing]
    has_more: bool
    own: Standing | None
    settings: Settings
    ends_at: int | None
    """When the board starts afresh, if that is known."""
    may_post: bool
    """False for a member who is barred or on a break."""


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

    @reads
    async def first_board(self, tx: Tx, guild_id: int, season: int) -> Board:
        """Where a season opens: at its points, unless it is over and nobody scored in it."""
        is_over = season < await current_season(tx, guild_id)
        if is_over and not await Scores.past(guild_id, Board.POINTS, season).page(tx, 0):
            return Board.CHIPS
        return Board.POINTS

    async def rank_by_chips(self, guild_id: int, season: int, chips: int) -> int:
        self._lookups.wake_in(guild_id, 1)
        return await self._rank(Scores.live(guild_id, Board.CHIPS, season, self.clock.now()), chips)

    async def leaders(self, guild_id: int, board: Board, count: int = 3) -> list[Standing]:
        """Return up to a page of the first `count` who could win, checking that none has left."""
        now = self.clock.now()

        async def work(tx: Tx) -> list[Standing]:
            scores = Scores.contenders(guild_id, board, await current_season(tx, guild_id), now)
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
    # A day's or week's board is not kept, so its button on an old message shows the present one.
    shown = (season or current) if board in SEASON_BOARDS else current
    if shown > current:
        raise Refusal("no_such_season", current=current)
    settings = await load_settings(tx, place)
    if shown == current:
        scores = Scores.live(place.guild_id, board, current, now, settings.time_zone)
    else:
        scores = Scores.past(place.guild_id, board, shown)
    rows = await scores.page(tx, page)
    own = next((row for row in rows if row.user_id == user_id), None)
    if own is None and (score := await scores.of(tx, user_id)) is not None:
        own = Standing(0, user_id, "", score)
    plan = await season_end(tx, place.guild_id) if shown == current else None
    ends_at = {
        Board.TODAY: next_day_start(now, settings.time_zone),
        Board.WEEK_POINTS: next_week_start(now, settings.time_zone),
        Board.WEEK: week_of(now) + WEEK,
    }.get(board, plan.next_at if plan and not plan.paused_for else None)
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
        ends_at,
        wallet.may_play(now),
    ), scores
