"""Runs every interaction: applies the rate limit, and turns errors into private replies."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import cached_property

import aiohttp
import discord
from discord.app_commands import Choice

from bot.clock import Clock
from bot.jobs.gate import Paused, reading_for
from bot.refusal import Refusal
from bot.store.base import StoreError, Uncertain
from bot.telemetry import Telemetry
from bot.ui.discord_errors import Undelivered, attempt
from bot.ui.screen import answering_session
from bot.ui.throttle import Throttle
from bot.ui.visit import FIRST_ANSWER_SECONDS, Visit

log = logging.getLogger(__name__)

DRAIN_SECONDS = 2


class ErrorHandler:
    def __init__(self, clock: Clock, telemetry: Telemetry, rate_limit: int) -> None:
        self.language: str | None = None
        """Overrides each member's own, for the demo, whose members have none."""
        self._clock = clock
        self._telemetry = telemetry
        self._throttle = Throttle(rate_limit)
        self._typing_throttle = Throttle(rate_limit)
        self._serving: dict[asyncio.Task[object], Visit] = {}
        self._is_closing = False

    async def serve(
        self, interaction: discord.Interaction, handle: Callable[[Visit], Awaitable[None]]
    ) -> None:
        task = asyncio.current_task()
        assert task
        visit = self._serving[task] = self._visit(interaction)
        try:
            with suppress(Undelivered):  # logged already, and there is no one left to tell
                if apology := await self._handle(visit, handle):
                    await visit.say(apology)
        finally:
            del self._serving[task]
            await visit.end()

    async def suggest(
        self,
        interaction: discord.Interaction,
        find: Callable[[Visit], Awaitable[dict[str, str]]],
    ) -> list[Choice[str]]:
        """Answer autocomplete, which has no way to say no but to offer nothing.

        It comes with every few keystrokes, so it has a rate limit apart from the member's moves.
        """
        visit = self._visit(interaction)
        await visit.end()  # autocomplete cannot be deferred
        labels: dict[str, str] = {}
        is_allowed = self._typing_throttle.allows(visit.user_id, self._clock.steady())
        if is_allowed and not self._is_closing:
            with suppress(Refusal, StoreError), reading_for(interaction.guild_id):
                labels = await find(visit)
        choices = [Choice(name=label, value=value) for value, label in labels.items()]
        with suppress(Undelivered):
            answer = interaction.response.autocomplete(choices)
            await attempt(answer, self._telemetry, FIRST_ANSWER_SECONDS)
        return choices

    def is_beside_another_click(self, visit: Visit) -> bool:
        """Whether another click on the same message is still being carried out."""
        others = (other for other in self._serving.values() if other is not visit)
        return any(other.message_id == visit.message_id for other in others)

    async def close(self) -> None:
        """Finish what is under way, and turn the rest away."""
        self._is_closing = True
        if self._serving:
            await asyncio.wait(self._serving, timeout=DRAIN_SECONDS)
        for task in self._serving:
            task.cancel()
        await self._session.close()

    @cached_property
    def _session(self) -> aiohttp.ClientSession:
        return answering_session()  # not before there is a running loop

    def _visit(self, interaction: discord.Interaction) -> Visit:
        language = self.language or interaction.locale.value
        return Visit(interaction, language, self._clock, self._telemetry, self._session)

    async def _handle(self, visit: Visit, handle: Callable[[Visit], Awaitable[None]]) -> str | None:
        try:
            if self._is_closing:
                raise Refusal("restarting")
            if not self._throttle.allows(visit.user_id, self._clock.steady()):
                raise Refusal("too_fast")
            with reading_for(visit.interaction.guild_id):
                await handle(visit)
        except Refusal as refusal:
            return visit.words.refusal(refusal)
        except Paused as paused:
            # That a member is deleting their data is nobody else's business.
            cause = paused.kind if paused.kind in ("season", "import") else "other"
            return visit.words(f"notice.paused.{cause}")
        except Undelivered:
            raise
        except StoreError as error:
            log.error("A request failed. %s", error)
            return visit.words("notice.unsure" if isinstance(error, Uncertain) else "notice.sorry")
        except Exception:
            reference = secrets.token_hex(4)
            log.exception("Unexpected error, reference %s", reference)
            return visit.words("notice.bug", reference=reference)
        return None
