"""The Discord client: it joins the cogs to the services, and hears of shards and servers."""

import asyncio
import logging
import math
from contextlib import suppress
from pathlib import Path

import discord
from cachetools import TTLCache
from discord.ext import commands

from bot import proxy
from bot.clock import HOUR, MINUTE, Clock, Scheduler
from bot.router import Router
from bot.services import Services
from bot.shards import Shards, shard_of
from bot.store.base import Database
from bot.telemetry import Telemetry
from bot.ui import install
from bot.ui.commands import fetch_ids, mentions_of, sync_if_changed
from bot.ui.discord_errors import Fault, Undelivered, attempt, http_trace
from bot.ui.i18n import use_mentions

log = logging.getLogger(__name__)

CLOSE_SECONDS = 3.5


class BlackjackBot(commands.AutoShardedBot):
    def __init__(
        self,
        db: Database,
        *,
        shards: Shards | None = None,
        rate_limit: int = 40,
        measures: Telemetry | None = None,
        database_file: Path | None = None,
        backups_kept: int = 7,
        clock: Clock | None = None,
        history_days: int | None = None,
    ) -> None:
        """With no `shards`, it runs as many as Discord asks for."""
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            http_trace=http_trace(),
            member_cache_flags=discord.MemberCacheFlags.none(),
            chunk_guilds_at_startup=False,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=discord.app_commands.AppCommandContext(guild=True),
            allowed_installs=discord.app_commands.AppInstallationType(guild=True),
        )
        if shards:
            self.shard_count, self.shard_ids = shards.count, list(shards.ids)
        self._leads = shards is None or shards.lead
        self.services = Services(
            self,
            db,
            clock=clock or Clock(),
            shards=shards or Shards(),
            telemetry=measures or Telemetry(),
            is_reachable=self._is_reachable,
            rate_limit=rate_limit,
            database_file=database_file,
            backups_kept=backups_kept,
            history_days=history_days,
        )
        self.router = Router(self.services)
        self._scheduler = Scheduler(self.services.clock)
        self._connected_shards: set[int] = set()
        self._used_lately = TTLCache[int, bool](math.inf, HOUR, self.services.clock.steady)
        self._has_recovered = False

    @property
    def invite_link(self) -> str:
        assert self.application_id
        return install.invite_link(self.application_id)

    async def setup_hook(self) -> None:
        await proxy.keep_to_gateway(self)
        await self.services.jobs.start()
        await self.router.install(self)
        self._scheduler.start(self._sync_commands)
        self.services.uploader.start()
        self.services.upkeep.start()

    async def close(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(CLOSE_SECONDS):
                await self._scheduler.close()
                await self.services.close()
        await super().close()

    async def _sync_commands(self) -> None:
        """One process syncs them. Each needs their ids, to mention them."""
        call = sync_if_changed(self.tree) if self._leads else fetch_ids(self.tree)
        try:
            ids = await attempt(call, self.services.telemetry, MINUTE)
        except Undelivered as failure:
            log.error("Discord did not confirm the slash commands, so they may be out of date.")
            try_again = failure.fault is Fault.PASSING
        else:
            use_mentions(mentions_of(self.tree, ids))
            try_again = any(command.name not in ids for command in self.tree.get_commands())
        if try_again:
            self._scheduler.later("sync", MINUTE, self._sync_commands)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await self.router.route(interaction)
        guild_id = interaction.guild_id
        if guild_id and install.is_bot_missing(interaction) and guild_id not in self._used_lately:
            # It looks like a server that removed the bot, so count its days from its last use.
            self._used_lately[guild_id] = True
            await self.services.upkeep.removed_from(guild_id)

    def _is_reachable(self, guild_id: int) -> bool:
        return shard_of(guild_id, self.shard_count or 1) in self._connected_shards

    async def on_shard_connect(self, shard_id: int) -> None:
        self._connected_shards.add(shard_id)

    async def on_shard_resumed(self, shard_id: int) -> None:
        self._connected_shards.add(shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._connected_shards.discard(shard_id)

    async def on_ready(self) -> None:
        if not self._has_recovered:
            self._has_recovered = True
            self.services.resume()
        upkeep = self.services.upkeep
        await upkeep.errands.run(
            "Looking for servers that removed the bot",
            lambda: upkeep.reconcile({guild.id for guild in self.guilds}),
        )

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.services.upkeep.added_to(guild.id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.services.upkeep.removed_from(guild.id)
        self.services.delivery.presenter.forget(guild.id)
