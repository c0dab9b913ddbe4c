"""Everything that the cogs call on: the core, and the parts that face Discord."""

import asyncio
from collections.abc import Callable
from functools import partial
from pathlib import Path

import discord

from bot.clock import Clock
from bot.events import Events
from bot.features.exchange.cash import CashApi
from bot.features.services import Features, FromDiscord
from bot.runtime.shards import Shards
from bot.runtime.telemetry import Telemetry
from bot.store.base import Database
from bot.ui.autocomplete import Autocomplete
from bot.ui.card_emoji import CardEmoji
from bot.ui.interactions import Interactions
from bot.ui.live.messages import LiveMessages
from bot.ui.member_roles import DiscordRoles
from bot.ui.members import look_up_members
from bot.ui.pacing import Pacer
from bot.ui.uploader import Uploader


class Services(Features):
    def __init__(
        self,
        client: discord.Client,
        db: Database,
        *,
        clock: Clock,
        pacer: Pacer,
        shards: Shards,
        telemetry: Telemetry,
        is_reachable: Callable[[int], bool],
        rate_limit: int,
        database_file: Path | None,
        backups_kept: int,
        history_days: int | None,
        cash_api: CashApi | None = None,
    ) -> None:
        look_up = partial(look_up_members, client, telemetry)
        super().__init__(
            db,
            FromDiscord(look_up, DiscordRoles(client, telemetry, clock), is_reachable),
            clock=clock,
            shards=shards,
            database_file=database_file,
            backups_kept=backups_kept,
            history_days=history_days,
            cash_api=cash_api,
        )
        self.client = client
        self.telemetry = telemetry
        self.interactions = Interactions(clock, telemetry, rate_limit)
        self.autocomplete = Autocomplete(self.interactions, clock, telemetry, rate_limit)
        self.card_emoji = CardEmoji()
        self.uploader = Uploader(client, self.card_emoji, clock, telemetry, leads=shards.lead)
        self.live = LiveMessages(client, self, self.card_emoji, pacer, telemetry)
        self.commits.listen(Events(client.dispatch).on_commit)

    def resume(self) -> None:
        super().resume()
        self.live.resume()

    async def close(self) -> None:
        """Stops the moves, then the timers that make moves, then the messages that show them."""
        await self.interactions.close()
        await asyncio.gather(super().close(), self.uploader.close())
        await self.live.close()
