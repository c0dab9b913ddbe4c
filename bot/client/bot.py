"""The Discord client: it joins the cogs to the services, and hears of shards and servers."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, cast

import discord
from cachetools import TTLCache
from discord.ext import commands

from bot.client import proxy
from bot.client.cog import Cog
from bot.client.router import Router
from bot.client.services import Services
from bot.clock import HOUR, MINUTE, Clock, Scheduler
from bot.features.economy.chips import Chips
from bot.features.exchange.cash import CashApi
from bot.runtime.extensions import NameTaken, load_others
from bot.runtime.shards import Shards, shard_of
from bot.runtime.telemetry import Telemetry
from bot.store.base import Database
from bot.ui import install
from bot.ui.commands import SLASH, Tree, fetch_ids, mentions_of, sync_if_changed
from bot.ui.discord_errors import Fault, Undelivered, attempt, http_trace
from bot.ui.i18n import use_mentions
from bot.ui.live.last_message import keep_last_message_ids
from bot.ui.pacing import CALLS_A_SECOND, Pacer

log = logging.getLogger(__name__)

CLOSE_SECONDS = 3.5
SYNC_AFTER_SECONDS = 1
"""Cogs that are added together are synced together."""
MESSAGES_CACHED = 1000


class BlackjackBot(commands.AutoShardedBot):
    def __init__(
        self,
        db: Database,
        *,
        shards: Shards | None = None,
        rate_limit: int = 40,
        calls_a_second: float = CALLS_A_SECOND,
        telemetry: Telemetry | None = None,
        database_file: Path | None = None,
        backups_kept: int = 7,
        clock: Clock | None = None,
        history_days: int | None = None,
        extensions: Sequence[str] = (),
        intents: discord.Intents | None = None,
        cash_api: CashApi | None = None,
    ) -> None:
        """With no `shards`, it runs as many as Discord asks for. `intents` are added to ours.

        `calls_a_second` to Discord are for the whole application, and this takes its shards' share.
        """
        clock = clock or Clock()
        pacer = Pacer(clock, calls_a_second * (shards or Shards()).share)
        intents = discord.Intents(guilds=True) | (intents or discord.Intents.none())
        hears_messages = intents.guild_messages or intents.dm_messages
        super().__init__(
            commands.when_mentioned,
            help_command=commands.DefaultHelpCommand() if hears_messages else None,
            tree_cls=Tree,
            intents=intents,
            activity=discord.Game("/blackjack bet"),
            max_messages=MESSAGES_CACHED if hears_messages else None,
            http_trace=http_trace(pacer),
        )
        self._tree = cast(Tree, self.tree)
        self._named_extensions = extensions
        self._is_set_up = False
        if shards:
            self.shard_count, self.shard_ids = shards.count, list(shards.ids)
        keep_last_message_ids(self)
        self._leads = shards is None or shards.lead
        self._services = Services(
            self,
            db,
            clock=clock,
            pacer=pacer,
            shards=shards or Shards(),
            telemetry=telemetry or Telemetry(),
            is_reachable=self._is_reachable,
            rate_limit=rate_limit,
            database_file=database_file,
            backups_kept=backups_kept,
            history_days=history_days,
            cash_api=cash_api,
        )
        self._router = Router(self.services, self._tree)
        self._scheduler = Scheduler(self.services.clock)
        self._connected_shards: set[int] = set()
        self._used_lately = TTLCache[int, bool](math.inf, HOUR, self.services.clock.steady)
        self._has_recovered = False
        # These are listeners, so that neither a subclass nor `@bot.event` can replace them.
        self.add_listener(self._on_interaction, "on_interaction")
        self.add_listener(self._on_shard_connect, "on_shard_connect")
        self.add_listener(self._on_shard_connect, "on_shard_resumed")
        self.add_listener(self._on_shard_disconnect, "on_shard_disconnect")
        self.add_listener(self._on_ready, "on_ready")
        self.add_listener(self._on_guild_join, "on_guild_join")
        self.add_listener(self._on_guild_remove, "on_guild_remove")

    # These have no setters, so an extension that wants the same name is told at once.
    @property
    def chips(self) -> Chips:
        return self._services.chips_api

    @property
    def services(self) -> Services:
        return self._services

    @property
    def router(self) -> Router:
        return self._router

    @property
    def invite_link(self) -> str:
        assert self.application_id
        return install.invite_link(self.application_id)

    async def login(self, token: str) -> None:
        """Wraps `setup_hook` in our own setup, so that a subclass may override it freely."""
        theirs = self.setup_hook
        self.setup_hook = partial(self._set_up, theirs)  # type: ignore[method-assign]
        try:
            await super().login(token)
        finally:
            self.setup_hook = theirs  # type: ignore[method-assign]

    async def _set_up(self, setup_hook: Callable[[], Awaitable[None]]) -> None:
        await proxy.keep_to_gateway(self)
        await self.services.start()
        await self.load_cogs()
        await setup_hook()
        self._is_set_up = True
        self._scheduler.start(self._sync_commands)
        self.services.uploader.start()
        self.services.housekeeping.start()

    async def load_cogs(self) -> None:
        await self.router.install(self)
        await load_others(self, self._named_extensions)

    async def add_cog(self, cog: commands.Cog, /, **how: Any) -> None:
        if isinstance(cog, Cog):
            await super().add_cog(cog, **how)
            try:
                self.router.add(cog)
            except Exception:
                await self.remove_cog(cog.qualified_name)
                raise
        elif isinstance(cog, commands.Cog) and isinstance(self.get_cog(cog.qualified_name), Cog):
            raise NameTaken(f"the cog name {cog.qualified_name}", cog.__module__)
        else:
            await super().add_cog(cog, **how)
        self._sync_soon()

    async def remove_cog(self, name: str, /, **how: Any) -> commands.Cog | None:
        """Nothing is synced: Discord would forget what servers have set for its commands."""
        if isinstance(cog := self.get_cog(name), Cog):
            self.router.remove(cog)
        return await super().remove_cog(name, **how)

    async def load_extension(self, name: str, *, package: str | None = None) -> None:
        await super().load_extension(name, package=package)
        self._sync_soon()

    async def close(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(CLOSE_SECONDS):
                await self._scheduler.close()
                await self.services.close()
        await super().close()

    def _sync_soon(self) -> None:
        if self._is_set_up:
            self._scheduler.later("sync", SYNC_AFTER_SECONDS, self._sync_commands)
            self._scheduler.later("sync servers", SYNC_AFTER_SECONDS, self._sync_server_commands)

    async def _sync_server_commands(self) -> None:
        for guild in self.guilds:
            if self.tree.get_commands(guild=guild):
                with suppress(Undelivered):  # it is logged
                    call = sync_if_changed(self._tree, guild)
                    await attempt(call, self.services.telemetry, MINUTE)

    async def _sync_commands(self) -> None:
        """Only the lead process syncs the commands, but each needs their ids to mention them."""
        call = sync_if_changed(self._tree) if self._leads else fetch_ids(self._tree)
        try:
            ids = await attempt(call, self.services.telemetry, MINUTE)
        except Undelivered as failure:
            log.error("Discord did not confirm the slash commands, so they may be out of date.")
            try_again = failure.fault is Fault.PASSING
        else:
            use_mentions(mentions_of(self._tree, ids))
            try_again = any(each.name not in ids for each in self.tree.get_commands(type=SLASH))
        if try_again:
            self._scheduler.later("sync", MINUTE, self._sync_commands)

    async def _on_interaction(self, interaction: discord.Interaction) -> None:
        await self.router.route(interaction)
        guild_id = interaction.guild_id
        if guild_id and install.is_bot_missing(interaction) and guild_id not in self._used_lately:
            # A server with only the commands looks like one that removed the bot. Each use
            # restarts the wait before its data is erased.
            self._used_lately[guild_id] = True
            await self.services.housekeeping.removed_from(guild_id)

    def _is_reachable(self, guild_id: int) -> bool:
        return shard_of(guild_id, self.shard_count or 1) in self._connected_shards

    async def _on_shard_connect(self, shard_id: int) -> None:
        self._connected_shards.add(shard_id)

    async def _on_shard_disconnect(self, shard_id: int) -> None:
        self._connected_shards.discard(shard_id)

    async def _on_ready(self) -> None:
        if not self._has_recovered:
            self._has_recovered = True
            self.services.resume()
            self._scheduler.start(self._sync_server_commands)
        housekeeping = self.services.housekeeping
        await housekeeping.tasks.run(
            "Looking for servers that removed the bot",
            lambda: housekeeping.reconcile({guild.id for guild in self.guilds}),
        )

    async def _on_guild_join(self, guild: discord.Guild) -> None:
        await self.services.housekeeping.added_to(guild.id)

    async def _on_guild_remove(self, guild: discord.Guild) -> None:
        await self.services.housekeeping.removed_from(guild.id)
        self.services.live.presenter.forget(guild.id)
