"""Builds every service that needs no Discord, and subscribes each to commits."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from bot.casino.jobs.pause import PausableDatabase
from bot.casino.jobs.runner import Jobs
from bot.casino.tables.open_hands import OpenHands
from bot.casino.tables.recovery import Recovery
from bot.casino.tables.service import Tables
from bot.casino.tables.timeouts import TableTimeouts
from bot.clock import Clock
from bot.features.admin.configuration import Configuration
from bot.features.admin.service import Admin
from bot.features.coach.service import Coach
from bot.features.economy.balances import BulkBalances
from bot.features.economy.cashier import Cashier
from bot.features.economy.chips import Chips
from bot.features.exchange.admin import ExchangeAdmin
from bot.features.exchange.cash import CashApi
from bot.features.exchange.house_edge import HouseEdge
from bot.features.exchange.service import Exchange
from bot.features.exchange.terms import may_bring_in
from bot.features.leaderboard.member_names import LookUp, MemberNames
from bot.features.leaderboard.service import Leaderboard
from bot.features.maintenance.housekeeping import Housekeeping
from bot.features.maintenance.jobs import JOB_TYPES
from bot.features.maintenance.startup import prepare_for_play
from bot.features.points.service import Points
from bot.features.privacy.service import Privacy
from bot.features.roles.shop import Shop
from bot.features.roles.sync import DiscordRoleApi, RoleSync
from bot.features.schedule.entry import ScheduleKind
from bot.features.schedule.service import Schedule
from bot.features.seasons.service import Seasons
from bot.features.tournaments.service import Tournaments
from bot.features.welcome.service import Welcome
from bot.runtime.keyed_loop import RetryingTasks
from bot.runtime.shards import Shards
from bot.store.base import Database
from bot.store.commits import Commits


class FromDiscord(NamedTuple):
    """Everything that these services need from Discord."""

    look_up: LookUp
    roles: DiscordRoleApi
    is_reachable: Callable[[int], bool]


class Features:
    def __init__(
        self,
        db: Database,
        discord: FromDiscord,
        *,
        clock: Clock,
        shards: Shards,
        database_file: Path | None = None,
        backups_kept: int = 0,
        history_days: int | None = None,
        cash_api: CashApi | None = None,
    ) -> None:
        self.commits = Commits(db, clock)
        self.db = db = PausableDatabase(self.commits)
        self.clock = clock
        self.shards = shards
        self._tasks = RetryingTasks(clock)

        self.tables = Tables(db, clock, may_exchange=may_bring_in if cash_api else None)
        self.table_timeouts = TableTimeouts(db, clock, self.tables.moment, discord.is_reachable)
        self.open_hands = OpenHands(db, clock, self.tables.moment)
        self.recovery = Recovery(db, clock, self.table_timeouts, shards)
        self.tournaments = Tournaments(db, clock, self.tables, shards)
        self.jobs = Jobs(db, clock, self.tables, shards, JOB_TYPES)
        self.cashier = Cashier(db, clock)
        self.chips_api = Chips(db, clock, shards)
        self.member_names = MemberNames(db, clock, discord.look_up)
        self.leaderboard = Leaderboard(db, clock, self.member_names)
        self.admin = Admin(db, clock, self.tables)
        self.coach = Coach(db, clock)
        self.points = Points(db, clock, self.tables, self.coach, shards)
        self.seasons = Seasons(db, clock, self.jobs, self.leaderboard, self.points)
        runners = {
            ScheduleKind.SEASON: self.seasons.end_as_scheduled,
            ScheduleKind.TOURNAMENT: self.tournaments.open_as_scheduled,
        }
        self.schedule = Schedule(db, clock, shards, runners)
        self.welcome = Welcome(db, clock)
        self.balances = BulkBalances(db, self.jobs)
        self.coach = Coach(db, clock)
        self.house_edge = HouseEdge(db, clock, self.coach)
        self.configuration = Configuration(db, clock, self.house_edge)
        self.privacy = Privacy(db, clock, self.tables, self.jobs)
        self.housekeeping = Housekeeping(
            db,
            clock,
            self.tables,
            self.tournaments,
            self.jobs,
            shards,
            database_file,
            backups_kept,
            history_days,
        )
        self.role_sync = RoleSync(db, clock, shards, self.leaderboard, discord.roles)
        self.shop = Shop(db, clock, self.role_sync)
        self.exchange = Exchange(db, clock, cash_api, shards) if cash_api else None
        self.exchange_admin = ExchangeAdmin(db, clock, self.house_edge)

        self.commits.listen(
            self.table_timeouts.on_commit,
            self.open_hands.on_commit,
            self.tournaments.on_commit,
            self.schedule.on_commit,
            self.role_sync.on_commit,
            self.leaderboard.on_commit,
            self.points.on_commit,
        )
        if self.exchange:
            self.commits.listen(self.exchange.on_commit)

    async def start(self) -> None:
        """Call before the first click. No listener is told, since `resume` shows what changed."""
        await prepare_for_play(self.commits.db, self.shards, self.tables.moment())
        await self.jobs.start()

    def resume(self) -> None:
        """Continue what was under way when the bot stopped. Call once Discord is connected."""
        self._tasks.start("Finding open tables", self.recovery.resume)
        self._tasks.start("Finding tournaments", self.tournaments.resume)
        self._tasks.start("Finding roles that are due", self.role_sync.resume)
        self._tasks.start("Finding what is scheduled", self.schedule.resume)
        self._tasks.start("Finding hands to judge", self.points.resume)
        if self.exchange:
            self._tasks.start("Finding transfers", self.exchange.resume)

    async def close(self) -> None:
        """Stop the services that save tables first, since each save may set a table's timer."""
        await self._tasks.close()
        await self.role_sync.close()
        if self.exchange:
            await self.exchange.close()
        await self.leaderboard.close()
        await self.points.close()
        await asyncio.gather(self.schedule.close(), self.jobs.close(), self.tournaments.close())
        rest = (
            self.recovery,
            self.housekeeping,
            self.coach,
            self.open_hands,
            self.member_names,
            self.table_timeouts,
        )
        await asyncio.gather(*(service.close() for service in rest))
        await self.commits.close()
