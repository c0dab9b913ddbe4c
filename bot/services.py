"""Everything that the cogs call on, built once and closed in order."""

import asyncio
from functools import partial
from pathlib import Path

import discord

from bot.admin.configuration import Configuration
from bot.admin.service import Admin
from bot.boards.leaderboard import Leaderboard
from bot.boards.roster import Roster
from bot.clock import Clock
from bot.coach.service import Coach
from bot.economy.balances import BulkBalances
from bot.economy.cashier import Cashier
from bot.jobs.gate import Gate
from bot.jobs.runner import Jobs
from bot.maintenance.jobs import JOB_TYPES
from bot.maintenance.upkeep import Upkeep
from bot.privacy.service import Privacy
from bot.roles.keeper import RoleKeeper
from bot.roles.shop import Shop
from bot.seasons.service import Seasons
from bot.shards import Shards
from bot.store.base import Database
from bot.tables.recovery import Recovery
from bot.tables.service import Tables
from bot.telemetry import Telemetry
from bot.tournaments.service import Tournaments
from bot.tournaments.tournament import Tournament
from bot.ui.announcer import Announcer
from bot.ui.autocomplete import Autocomplete
from bot.ui.card_emoji import CardEmoji
from bot.ui.interactions import Interactions
from bot.ui.lobbies import Lobbies
from bot.ui.member_roles import DiscordRoles
from bot.ui.members import look_up_members
from bot.ui.presenter import Presenter
from bot.ui.uploader import Uploader


class Services:
    def __init__(
        self,
        client: discord.Client,
        db: Database,
        *,
        clock: Clock,
        shards: Shards,
        telemetry: Telemetry,
        rate_limit: int,
        database_file: Path | None,
        backups_kept: int,
        history_days: int | None,
    ) -> None:
        self.client = client
        self.db = db = Gate(db)
        self.clock = clock
        self.telemetry = telemetry

        self.tables = Tables(db, clock)
        self.recovery = Recovery(db, clock, self.tables, shards)
        self.tournaments = Tournaments(db, clock, self.tables, shards)
        self.jobs = Jobs(db, clock, self.tables, shards, JOB_TYPES)
        self.cashier = Cashier(db, clock)
        self.roster = Roster(db, clock, partial(look_up_members, client, telemetry))
        self.leaderboard = Leaderboard(db, clock, self.roster)
        self.admin = Admin(db, clock, self.tables)
        self.seasons = Seasons(db, clock, self.jobs, self.leaderboard, shards)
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

        self.interactions = Interactions(clock, telemetry, rate_limit)
        self.autocomplete = Autocomplete(self.interactions, clock, telemetry, rate_limit)
        self.announcer = Announcer(db, clock, client, shards, telemetry)
        roles = DiscordRoles(client, telemetry)
        self.role_keeper = RoleKeeper(db, clock, shards, self.leaderboard, roles)
        self.role_keeper.on_logged = self.announcer.wake
        self.shop = Shop(db, clock, self.role_keeper)
        self.card_emoji = CardEmoji()
        self.uploader = Uploader(client, self.card_emoji, clock, telemetry, leads=shards.lead)
        self.presenter = Presenter(client, self.tables, self.card_emoji, clock, telemetry)
        self.tables.alarms.on_change = self.presenter.refresh
        self.lobbies = Lobbies(client, self.tournaments, clock, telemetry)
        self.tournaments.on_change = self._show_tournament
        self.jobs.on_finished = self._after_job

    def _show_tournament(self, tournament: Tournament) -> None:
        self.lobbies.refresh(tournament)
        if tournament.is_over:
            self.announcer.wake(tournament.guild_id)

    def _after_job(self, guild_id: int) -> None:
        self.announcer.wake(guild_id)
        self.tournaments.wake(guild_id)

    async def close(self) -> None:
        """Moves first, then the timers that make moves, then the messages that show them."""
        await self.interactions.close()
        await self.role_keeper.close()
        await asyncio.gather(self.seasons.close(), self.jobs.close(), self.tournaments.close())
        background = (self.recovery, self.upkeep, self.uploader, self.coach, self.tables)
        await asyncio.gather(*(service.close() for service in background))
        await asyncio.gather(
            self.presenter.close(),
            self.lobbies.close(),
            self.announcer.close(),
            self.roster.close(),
        )
