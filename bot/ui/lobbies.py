"""Keeps each tournament's lobby message up to date. No tournament depends on it."""

from collections import Counter
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeAlias

import discord

from bot.clock import Clock, Scheduler
from bot.store.base import StoreError
from bot.telemetry import Telemetry
from bot.tournaments.service import Tournaments
from bot.tournaments.tournament import Tournament
from bot.ui.discord_errors import Fault, Undelivered, attempt
from bot.ui.screen import pinging
from bot.ui.views.tournament import lobby_screen
from bot.ui.visit import Visit

QUIET_SECONDS = 1
RETRY_SECONDS = 30

_Key: TypeAlias = tuple[int, int]
"""A server, and a tournament's number."""


class Lobbies:
    def __init__(
        self, client: discord.Client, tournaments: Tournaments, clock: Clock, telemetry: Telemetry
    ) -> None:
        self._client = client
        self._tournaments = tournaments
        self._telemetry = telemetry
        self._scheduler = Scheduler(clock)
        self._sending: Counter[_Key] = Counter()
        self._overlapped: set[_Key] = set()
        """Discord applies simultaneous edits in any order, so these get one more."""

    async def close(self) -> None:
        await self._scheduler.close(grace_seconds=0.5)

    async def publish(self, visit: Visit, tournament: Tournament) -> None:
        with self._sending_for((tournament.guild_id, tournament.number)):
            if message_id := await visit.publish(lobby_screen(tournament)):
                with suppress(StoreError):  # losing it costs only a second posting
                    await self._tournaments.remember_message(tournament, message_id)

    async def answer(self, visit: Visit, number: int, change: Awaitable[Tournament]) -> Tournament:
        """Make a change, and show it on the lobby: as the click's answer if that was clicked."""
        key = (visit.guild_id, number)
        with self._sending_for(key):
            tournament = await change
            if is_on_lobby := visit.message_id == tournament.message_id:
                await visit.update(lobby_screen(tournament))
        if not is_on_lobby:
            self.refresh(tournament)
        return tournament

    def refresh(self, tournament: Tournament) -> None:
        self._scheduler.start(self._redraw, (tournament.guild_id, tournament.number))

    @contextmanager
    def _sending_for(self, key: _Key) -> Iterator[None]:
        if self._sending[key]:
            self._overlapped.add(key)
        self._sending[key] += 1
        try:
            yield
        except Undelivered:
            self._overlapped.add(key)
            raise
        finally:
            self._sending -= Counter([key])
            if key in self._overlapped and not self._sending[key]:
                self._overlapped.remove(key)
                self._scheduler.later(key, QUIET_SECONDS, self._redraw, key)

    async def _redraw(self, key: _Key) -> None:
        if self._sending[key]:
            self._overlapped.add(key)
            return
        with self._sending_for(key):
            try:
                tournament, _ = await self._tournaments.find(*key)
                await self._send(tournament)
            except (Undelivered, StoreError):
                self._scheduler.later(key, RETRY_SECONDS, self._redraw, key)

    async def _send(self, tournament: Tournament) -> None:
        """Raises only for a failure that may pass."""
        channel = self._client.get_partial_messageable(tournament.place.channel_id)
        screen = lobby_screen(tournament)
        if tournament.message_id:
            message = channel.get_partial_message(tournament.message_id)
            if await self._delivered(message.edit(view=screen.view(), allowed_mentions=pinging())):
                return
        if tournament.is_over:
            return
        if posted := await self._delivered(
            channel.send(view=screen.view(), allowed_mentions=pinging())
        ):
            await self._tournaments.remember_message(tournament, posted.id)
        else:  # where nothing can be posted, nobody can play
            await self._tournaments.wind_up(*tournament.place[:2])

    async def _delivered(self, call: Awaitable[discord.Message]) -> discord.Message | None:
        try:
            return await attempt(call, self._telemetry)
        except Undelivered as failure:
            if failure.fault is Fault.PASSING:
                raise
            return None
