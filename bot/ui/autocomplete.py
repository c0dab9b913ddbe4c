"""Answers autocomplete, which has no way to say no but to offer nothing."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord
from discord.app_commands import Choice

from bot.casino.jobs.pause import reading_for
from bot.clock import Clock
from bot.refusal import Refusal
from bot.runtime.telemetry import Telemetry
from bot.store.base import StoreError
from bot.ui.context import FIRST_ANSWER_SECONDS, Context
from bot.ui.discord_errors import Undelivered, attempt
from bot.ui.interactions import Interactions
from bot.ui.throttle import Throttle


class Autocomplete:
    """Discord asks at every few keystrokes, so these have a rate limit apart from moves."""

    def __init__(
        self, interactions: Interactions, clock: Clock, telemetry: Telemetry, rate_limit: int
    ) -> None:
        self._interactions = interactions
        self._telemetry = telemetry
        self._throttle = Throttle(rate_limit, clock.steady)

    async def suggest(
        self,
        interaction: discord.Interaction,
        find: Callable[[Context], Awaitable[dict[str, str]]],
    ) -> list[Choice[str]]:
        ctx = self._interactions.ctx(interaction)
        await ctx.end()  # autocomplete cannot be deferred
        labels: dict[str, str] = {}
        is_allowed = self._throttle.allows(ctx.user_id)
        if is_allowed and not self._interactions.is_closing:
            with suppress(Refusal, StoreError), reading_for(interaction.guild_id):
                labels = await find(ctx)
        choices = [Choice(name=label, value=value) for value, label in labels.items()]
        with suppress(Undelivered):
            answer = interaction.response.autocomplete(choices)
            await attempt(answer, self._telemetry, FIRST_ANSWER_SECONDS)
        return choices
