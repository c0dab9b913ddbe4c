"""Everything that the cogs call on, built once and closed in order."""

import asyncio
from pathlib import Path

import discord

from bot.clock import Clock
from bot.coach.service import Coach
from bot.house.admin import Admin
from bot.house.cashier import Cashier
from bot.house.leaderboard import Leaderboard
from bot.house.privacy import Privacy
from bot.house.upkeep import Upkeep
from bot.measures import Measures
from bot.shards import Shards
from bot.store.base import Database
from bot.tables.recovery import Recovery
from bot.tables.service import Tables
from bot.ui.desk import Desk
from bot.ui.faces import Faces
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
        measures: Measures,
        rate_limit: int,
        database_file: Path | None,
        backups_kept: int,
    ) -> None:
        self.client = client
        self.db = db
        self.clock = clock
        self.measures = measures

        self.tables = Tables(db, clock)
        self.recovery = Recovery(db, self.tables, clock, shards)
        self.cashier = Cashier(db, clock)
        self.leaderboard = Leaderboard(db, clock)
        self.admin = Admin(db, clock, self.tables)
        self.privacy = Privacy(db, clock)
        self.upkeep = Upkeep(db, clock, self.tables, shards, database_file, backups_kept)
        self.coach = Coach(db, clock)

        self.desk = Desk(clock, measures, rate_limit)
        self.faces = Faces()
        self.uploader = Uploader(client, self.faces, clock, measures, leads=shards.lead)
        self.presenter = Presenter(client, self.tables, self.faces, clock, measures)
        self.tables.on_change = self.presenter.refresh

    async def close(self) -> None:
        """Moves first, then the timers that make moves, then the messages that show them."""
        await self.desk.close()
        background = (self.recovery, self.upkeep, self.uploader, self.coach, self.tables)
        await asyncio.gather(*(service.close() for service in background))
        await self.presenter.close()
