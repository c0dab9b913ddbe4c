"""Every service that needs no Discord, built once and joined by what they commit."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from bot.admin.configuration import Configuration
from bot.admin.service import Admin
from bot.boards.leaderboard import Leaderboard
from bot.boards.roster import LookUp, Roster
from bot.clock import Clock
from bot.coach.service import Coach
from bot.commits import Commits
from bot.economy.balances import BulkBalances
from bot.economy.cashier import Cashier
from bot.economy.chips import Chips
from bot.exchange.cash import CashApi
from bot.exchange.oversight import ExchangeAdmin
from bot.exchange.service import Exchange
from bot.exchange.terms import may_bring_in
from bot.jobs.gate import Gate
from bot.jobs.runner import Jobs
from bot.keyed_loop import Errands
from bot.maintenance.jobs import JOB_TYPES
from bot.maintenance.upkeep import Upkeep
from bot.privacy.service import Privacy
from bot.roles.keeper import MemberRoles, RoleKeeper
from bot.roles.shop import Shop
from bot.schedule.event import Kind
from bot.schedule.service import Schedule
from bot.seasons.service import Seasons
from bot.shards import Shards
from bot.store.base import Database
from bot.tables.alarms import Alarms
from bot.tables.open_hands import OpenHands
from bot.tables.recovery import Recovery
from bot.tables.service import Tables
from bot.tournaments.service import Tournaments


class FromDiscord(NamedTuple):
    """All that the core has to ask of Discord."""

    look_up: LookUp
    roles: MemberRoles
    is_reachable: Callable[[int], bool]


class Core:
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
        self.db = db = Gate(self.commits)
        self.clock = clock
        self.shards = shards
        self._errands = Errands(clock)

        self.tables = Tables(db, clock, may_exchange=may_bring_in if cash_api else None)
        self.alarms = Alarms(db, clock, self.tables.moment, discord.is_reachable)
        self.open_hands = OpenHands(db, clock, self.tables.moment)
        self.recovery = Recovery(db, clock, self.alarms, shards)
        self.tournaments = Tournaments(db, clock, self.tables, shards)
        self.jobs = Jobs(db, clock, self.tables, shards, JOB_TYPES)
        self.cashier = Cashier(db, clock)
        self.chips_api = Chips(db, clock, shards)
        self.roster = Roster(db, clock, discord.look_up)
        self.leaderboard = Leaderboard(db, clock, self.roster)
        self.admin = Admin(db, clock, self.tables)
        self.seasons = Seasons(db, clock, self.jobs, self.leaderboard)
        runners = {
            Kind.SEASON: self.seasons.end_as_scheduled,
            Kind.TOURNAMENT: self.tournaments.open_as_scheduled,
        }
        self.schedule = Schedule(db, clock, shards, runners)
        self.balances = BulkBalances(db, self.jobs)
        self.configuration = Configuration(db, clock)
        self.privacy = Privacy(db, clock, self.tables, self.jobs)
        self.upkeep = Upkeep(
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
        self.coach = Coach(db, clock)
        self.role_keeper = RoleKeeper(db, clock, shards, self.leaderboard, discord.roles)
        self.shop = Shop(db, clock, self.role_keeper)
        self.exchange = Exchange(db, clock, cash_api, shards) if cash_api else None
        self.exchange_admin = ExchangeAdmin(db, clock)

        self.commits.listen(
            self.alarms.follow_up,
            self.open_hands.follow_up,
            self.tournaments.follow_up,
            self.schedule.follow_up,
            self.role_keeper.follow_up,
            self.leaderboard.follow_up,
        )
        if self.exchange:
            self.commits.listen(self.exchange.follow_up)

    def resume(self) -> None:
        """Take up what was under way when the bot stopped. Call once Discord is connected."""
        self._errands.start("Finding open tables", self.recovery.resume)
        self._errands.start("Finding tournaments", self.tournaments.resume)
        self._errands.start("Finding roles that are due", self.role_keeper.resume)
        self._errands.start("Finding what is scheduled", self.schedule.resume)
        if self.exchange:
            self._errands.start("Finding transfers", self.exchange.resume)

    async def close(self) -> None:
        """Whatever saves tables stops before the alarms that time them."""
        await self._errands.close()
        await self.role_keeper.close()
        if self.exchange:
            await self.exchange.close()
        await self.leaderboard.close()
        await asyncio.gather(self.schedule.close(), self.jobs.close(), self.tournaments.close())
        rest = (self.recovery, self.upkeep, self.coach, self.open_hands, self.roster, self.alarms)
        await asyncio.gather(*(service.close() for service in rest))
        await self.commits.close()
