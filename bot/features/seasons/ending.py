"""Ending a season: keep its leaderboards, reset wallets if asked to, and announce the winners."""

from typing import ClassVar, NamedTuple

from bot.casino.admin_log import log_action
from bot.casino.announcements import announce
from bot.casino.bank import bulk
from bot.casino.bank.ledger import Ledger
from bot.casino.history.all_time import count_wins
from bot.casino.history.rounds import erase_stats
from bot.casino.jobs.job import Batch, Job, Stage
from bot.casino.settings.layers import load_settings
from bot.casino.tables.operations import void_tables
from bot.casino.tables.storage import live_tables
from bot.features.leaderboard.boards import SEASON_BOARDS, Board
from bot.features.leaderboard.past_seasons import (
    first_place,
    keep_standings,
    sharing_last_place,
    winners,
)
from bot.features.roles.member_roles import award, mark_wallets_reset
from bot.features.roles.offers import Purpose
from bot.features.schedule.entry import ScheduleEntry
from bot.features.tournaments.operations import cancel_tournaments
from bot.features.tournaments.tournament import Cause
from bot.runtime.caller import Caller, Member, Place
from bot.store import guilds

ROWS_PER_TABLE = 15
"""Voiding a table takes about as long as changing this many rows."""


class SeasonPlan(NamedTuple):
    """How a season is to end."""

    keeps_wallets: bool = True
    prize: Board = Board.POINTS
    """First place on this board wins the season, among those who played enough."""

    @classmethod
    def of(cls, entry: ScheduleEntry) -> "SeasonPlan":
        return cls(entry.terms["keeps_wallets"], Board(entry.terms["prize"]))


async def begin_season_end(
    admin: Caller, season: int, plan: SeasonPlan, batch: Batch
) -> "SeasonEnd":
    """Log the season's end, cancel what a reset of wallets would break, and return the job."""
    tx, guild_id = batch.tx, batch.guild_id
    act = "season_boards" if plan.keeps_wallets else "season"
    await log_action(tx, admin, batch.now, act, amount=season + 1)
    if not plan.keeps_wallets:
        await cancel_tournaments(tx, guild_id, Cause.SEASON, batch.moment)
        await mark_wallets_reset(tx, guild_id)
    settings = await load_settings(tx, Place(guild_id))
    return SeasonEnd(
        season=season,
        chips=None if plan.keeps_wallets else settings.starting_chips,
        channel_id=admin.place.channel_id,
        language=admin.language,
        prize=plan.prize,
    )


class SeasonEnd(Job, frozen=True):
    kind: ClassVar[str] = "season"

    season: int
    chips: int | None
    """What every wallet is set to, or None to keep them."""
    channel_id: int
    language: str
    prize: Board = Board.CHIPS

    def stages(self) -> dict[str, Stage]:
        return {"tables": self._tables, "members": self._members, "finish": self._finish}

    async def _tables(self, batch: Batch) -> bool:
        if self.chips is None:
            return False
        limit = max(1, batch.limit // ROWS_PER_TABLE)
        cleared = await live_tables(batch.tx, batch.guild_id, limit)
        await void_tables(batch.tx, cleared, batch.moment)
        return len(cleared) == limit

    async def _members(self, batch: Batch) -> bool:
        tx, guild_id, after = batch.tx, batch.guild_id, batch.cursor.position
        if members := await bulk.wallets_after(tx, guild_id, after, batch.limit):
            await keep_standings(tx, guild_id, self.season, after, members[-1], batch.now)
            await erase_stats(tx, guild_id, members[0], members[-1])
            if self.chips is not None:
                ledger, key = Ledger(tx, batch.now), f"season:{self.season}"
                await bulk.reset_wallets(ledger, guild_id, members, self.chips, key)
            batch.cursor.position = members[-1]
        return len(members) == batch.limit

    async def _finish(self, batch: Batch) -> bool:
        if self.chips is not None:
            await bulk.erase_start_claims(batch.tx, batch.guild_id)
        await guilds.start_season(batch.tx, batch.guild_id, self.season + 1)
        await self._name_winners(batch)
        return False

    async def _name_winners(self, batch: Batch) -> None:
        tx, guild_id = batch.tx, batch.guild_id
        boards = {board: await winners(tx, guild_id, self.season, board) for board in SEASON_BOARDS}
        # A medal for the smallest loss would read as a mistake.
        boards[Board.NET] = [row for row in boards[Board.NET] if row.score > 0]
        first = (
            await first_place(tx, guild_id, self.season, self.prize) if boards[self.prize] else []
        )
        await count_wins(tx, guild_id, "seasons_won", first)
        # With no winner, the last one keeps the role.
        role_id = await award(tx, guild_id, Purpose.SEASON, first, batch.now) if first else None
        await announce(
            tx,
            Place(guild_id, self.channel_id),
            "season",
            self.language,
            batch.now,
            [Member(row.user_id, row.name) for rows in boards.values() for row in rows],
            season=self.season,
            chips=self.chips,
            role_id=role_id,
            prize=self.prize,
            tied=await sharing_last_place(tx, guild_id, self.season, boards),
            boards={
                board: [(row.rank, row.score) for row in rows] for board, rows in boards.items()
            },
        )
