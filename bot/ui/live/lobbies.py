"""Keeps each tournament's lobby message up to date. No tournament depends on it."""

from collections import Counter
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

import discord

from bot.clock import Clock
from bot.features.schedule.entry import Pause
from bot.features.tournaments.service import Tournaments
from bot.features.tournaments.storage import TournamentKey, TournamentSaved
from bot.features.tournaments.tournament import Cause, Tournament
from bot.refusal import Refusal
from bot.runtime.keyed_loop import KeyedLoop
from bot.runtime.telemetry import Telemetry
from bot.store.base import StoreError, T
from bot.store.commits import Commit
from bot.ui.channels import can_mention
from bot.ui.context import Context
from bot.ui.discord_errors import Fault, Undelivered, attempt
from bot.ui.pacing import Pacer
from bot.ui.screen import pinging
from bot.ui.views.tournaments import lobby_screen

QUIET_SECONDS = 1
RETRY_SECONDS = 30


class Lobbies:
    def __init__(
        self,
        client: discord.Client,
        tournaments: Tournaments,
        clock: Clock,
        pacer: Pacer,
        telemetry: Telemetry,
    ) -> None:
        self._client = client
        self._tournaments = tournaments
        self._pacer = pacer
        self._telemetry = telemetry
        self._loop = KeyedLoop(clock, "The lobby of tournament {0[1]}", self._redraw)
        self._sending: Counter[TournamentKey] = Counter()
        self._overlapped: set[TournamentKey] = set()
        """Discord applies simultaneous edits in any order, so these get one more."""
        self._answered: dict[TournamentKey, Tournament] = {}
        """What Discord is known to show, so that it is not sent again."""
        self._unanswered: set[TournamentKey] = set()
        """A request that got no answer may have landed, or may yet, so these get one more too."""
        self._unstored_ids: dict[TournamentKey, int] = {}
        """Of messages that are posted, while the database cannot be written."""

    async def resume(self) -> None:
        for key in await self._tournaments.lobbies_to_show():
            self._loop.wake(key)

    async def close(self) -> None:
        await self._loop.close(grace_seconds=0.5)

    def on_commit(self, commit: Commit) -> None:
        for (tournament,) in commit.of(TournamentSaved):
            self._loop.wake(_key_of(tournament))

    async def publish(self, ctx: Context, tournament: Tournament) -> None:
        key = _key_of(tournament)
        with self._answering(tournament):
            if message_id := await ctx.send_public(lobby_screen(tournament)):
                self._unstored_ids[key] = message_id
                with suppress(StoreError):  # the loop goes on trying
                    await self._store_id(key)
                self._answered[key] = replace(tournament, message_id=message_id)

    async def answer(self, ctx: Context, number: int, change: Awaitable[Tournament]) -> Tournament:
        """Make a change, and show it as the click's answer if the lobby was clicked."""
        with self.mending(ctx, number):
            tournament = await change
        if ctx.message_id == tournament.message_id:
            with self._answering(tournament):
                await ctx.edit_message(lobby_screen(tournament))
                self._answered[_key_of(tournament)] = tournament
        return tournament

    @contextmanager
    def mending(self, ctx: Context, number: int) -> Iterator[None]:
        """A button that the tournament has outlived shows that its lobby is out of date."""
        try:
            yield
        except Refusal as refusal:
            if refusal.reason in ("tournament_over", "tournament_started"):
                self._loop.wake(TournamentKey(ctx.guild_id, number))
            raise

    @contextmanager
    def _answering(self, tournament: Tournament) -> Iterator[None]:
        key = _key_of(tournament)
        try:
            with self._sending_for(key):
                yield
        finally:
            self._loop.wake_in(key, QUIET_SECONDS)

    @contextmanager
    def _sending_for(self, key: TournamentKey) -> Iterator[None]:
        if self._sending[key]:
            self._overlapped.add(key)
        self._sending[key] += 1
        self._answered.pop(key, None)
        try:
            yield
        finally:
            self._sending -= Counter([key])

    async def _redraw(self, key: TournamentKey) -> float | None:
        if self._sending[key]:  # the end of that answer wakes this again
            return None
        await self._store_id(key)
        tournament = await self._tournaments.stored(key)
        if self._sending[key]:
            return None
        is_shown = self._answered.pop(key, None) == tournament and key not in self._overlapped
        self._overlapped.discard(key)
        if tournament is None:
            return None
        if not is_shown:
            try:
                with self._sending_for(key):
                    await self._send(tournament)
            except Undelivered:
                self._unanswered.add(key)
                return RETRY_SECONDS
        if key in self._unanswered:
            self._unanswered.remove(key)
            return QUIET_SECONDS
        if tournament.needs_showing:
            try:
                await self._tournaments.mark_shown(tournament)
            except StoreError:
                self._answered.setdefault(key, tournament)
                raise
        return None

    async def _store_id(self, key: TournamentKey) -> None:
        if message_id := self._unstored_ids.get(key):
            await self._tournaments.remember_message(key, message_id)
            self._unstored_ids.pop(key, None)

    async def _send(self, tournament: Tournament) -> None:
        """Raises only for a failure that may pass."""
        await self._pacer.wait_in_background()
        channel = self._client.get_partial_messageable(tournament.place.channel_id)
        screen = lobby_screen(tournament)
        if tournament.message_id:
            message = channel.get_partial_message(tournament.message_id)
            if tournament.cancelled_for is Cause.NOBODY_ENTERED:
                await self._delivered(message.delete())
            elif await self._delivered(
                message.edit(view=screen.view(), allowed_mentions=pinging())
            ):
                return
        if tournament.is_over:
            return
        mentions = pinging()
        if tournament.mentioned_role and not tournament.message_id:
            mentions.roles = [discord.Object(tournament.mentioned_role)]
            if not can_mention(self._client, tournament.place, tournament.mentioned_role):
                await self._tournaments.log_lost_mention(tournament)
        # Discord ignores a repeat of a nonce for a few minutes, which covers a lost answer.
        nonce = f"{tournament.message_id or tournament.guild_id:x}:{tournament.number:x}"
        posting = channel.send(view=screen.view(), allowed_mentions=mentions, nonce=nonce)
        if posted := await self._delivered(posting):
            self._unstored_ids[key := _key_of(tournament)] = posted.id
            await self._store_id(key)
        else:  # where nothing can be posted, nobody can play
            reason = why_refused(self._client, tournament.place.channel_id)
            await self._tournaments.wind_up(*tournament.place[:2], reason)

    async def _delivered(self, call: Awaitable[T]) -> T | None:
        try:
            return await attempt(call, self._telemetry)
        except Undelivered as failure:
            if failure.fault is Fault.PASSING:
                raise
            return None


def why_refused(client: discord.Client, channel_id: int) -> Pause:
    return Pause.NO_PERMISSION if client.get_channel(channel_id) else Pause.NO_CHANNEL


def _key_of(tournament: Tournament) -> TournamentKey:
    return TournamentKey(tournament.guild_id, tournament.number)
