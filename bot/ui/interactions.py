"""Runs each command, click and form as a `Context`, until the bot stops."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import cached_property

import aiohttp
import discord

from bot.casino.jobs.pause import reading_for
from bot.clock import Clock
from bot.refusal import Refusal
from bot.runtime.telemetry import Telemetry
from bot.ui.confirmations import Confirmations
from bot.ui.context import Context
from bot.ui.error_handler import ErrorHandler
from bot.ui.screen import answering_session
from bot.ui.throttle import Taps, Throttle

DRAIN_SECONDS = 2


class Interactions:
    def __init__(self, clock: Clock, telemetry: Telemetry, rate_limit: int) -> None:
        self.language: str | None = None
        """Overrides each member's own, for the demo, whose members have none."""
        self.is_closing = False
        self.confirmations = Confirmations()
        self._clock = clock
        self._telemetry = telemetry
        self._throttle = Throttle(rate_limit, clock.steady)
        self._taps = Taps(clock.steady) if rate_limit else None
        self._serving: set[asyncio.Task[object]] = set()

    def ctx(self, interaction: discord.Interaction) -> Context:
        locale = self.language or interaction.locale.value
        return Context(interaction, locale, self._clock, self._telemetry, self._session)

    async def serve(
        self, interaction: discord.Interaction, handle: Callable[[Context], Awaitable[None]]
    ) -> None:
        task = asyncio.current_task()
        assert task
        ctx = self.ctx(interaction)
        self._serving.add(task)
        self.confirmations.saw(interaction.id)
        try:
            async with ErrorHandler(ctx):
                if self.is_closing:
                    raise Refusal("restarting")
                if not self._throttle.allows(ctx.user_id):
                    raise Refusal("too_fast")
                with reading_for(interaction.guild_id):
                    await handle(ctx)
        finally:
            self._serving.remove(task)
            await ctx.end()

    def is_second_tap(self, ctx: Context) -> bool:
        """Whether a click came too soon after the member's last to have been meant."""
        interaction = ctx.interaction
        if self._taps is None or interaction.type is not discord.InteractionType.component:
            return False
        return self._taps.is_second(ctx.place.channel_id, ctx.user_id, interaction.id)

    async def close(self) -> None:
        """Finish what is under way, and turn the rest away."""
        self.is_closing = True
        if self._serving:
            await asyncio.wait(self._serving, timeout=DRAIN_SECONDS)
        for task in self._serving:
            task.cancel()
        await self._session.close()

    @cached_property
    def _session(self) -> aiohttp.ClientSession:
        return answering_session()  # not before there is a running loop
