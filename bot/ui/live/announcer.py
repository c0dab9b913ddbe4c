"""Posts stored announcements: each server's in order, and across restarts."""

from dataclasses import dataclass

import discord

from bot.casino import announcements
from bot.casino.announcements import Announcement, guilds_with_announcements
from bot.casino.settings.layers import load_settings
from bot.clock import DAY, MINUTE
from bot.features.schedule.operations import pause_in
from bot.runtime.caller import Place
from bot.runtime.keyed_loop import KeyedLoop
from bot.runtime.shards import Shards
from bot.runtime.telemetry import Telemetry
from bot.store.commits import Commit
from bot.store.service import Service
from bot.ui.context import place_of
from bot.ui.discord_errors import Fault, Undelivered, attempt
from bot.ui.i18n import translator_with
from bot.ui.live.lobbies import why_refused
from bot.ui.pacing import Pacer
from bot.ui.views.announcements import SCREENS

PAUSE_SECONDS = MINUTE
"""How long a channel is left alone after a failure, however much is announced meanwhile."""
GIVE_UP_SECONDS = DAY


@dataclass
class Announcer(Service):
    client: discord.Client
    shards: Shards
    pacer: Pacer
    telemetry: Telemetry

    def __post_init__(self) -> None:
        self._loop = KeyedLoop(self.clock, "The announcements of server {}", self._post_all)
        self._paused_until: dict[Place, float] = {}
        self._posted: set[int] = set()
        """Not yet deleted, which a database that cannot be written puts off."""

    async def resume(self) -> None:
        """Post what was left over when the bot stopped."""
        for guild_id in filter(self.shards.own, await self.db.read(guilds_with_announcements)):
            self._loop.wake(guild_id)

    async def close(self) -> None:
        await self._loop.close()

    def on_commit(self, commit: Commit) -> None:
        if commit.of(announcements.AnnouncementSaved):
            self._loop.wake(commit.guild_id)

    async def _post_all(self, guild_id: int) -> float | None:
        now = self.clock.steady()
        for place, until in list(self._paused_until.items()):
            if place.guild_id == guild_id and until <= now:
                del self._paused_until[place]
        while announcement := await self._next(guild_id):
            await self._deliver(guild_id, announcement)
        paused = self._paused_in(guild_id)
        return min(paused.values()) - self.clock.steady() if paused else None

    def _paused_in(self, guild_id: int) -> dict[int, float]:
        return {p.channel_id: at for p, at in self._paused_until.items() if p.guild_id == guild_id}

    async def _next(self, guild_id: int) -> Announcement | None:
        paused = self._paused_in(guild_id)
        return await self.db.read(lambda tx: announcements.next_announcement(tx, guild_id, paused))

    async def _deliver(self, guild_id: int, announcement: Announcement) -> None:
        if announcement.id not in self._posted:
            try:
                await self._post(guild_id, announcement)
            except Undelivered as failure:
                place = Place(guild_id, announcement.channel_id)
                if announcement.kind == "season" and failure.fault is Fault.REFUSED:
                    await self._pause_schedule(place)
                await self._pause(place, failure.fault)
                return
            self._posted.add(announcement.id)
        await self.db.write(
            guild_id, lambda tx: announcements.remove_announcement(tx, announcement.id)
        )
        self._posted.remove(announcement.id)

    async def _post(self, guild_id: int, announcement: Announcement) -> None:
        await self.pacer.wait_in_background()
        channel = self.client.get_channel(channel_id := announcement.channel_id)
        place = place_of(guild_id, channel_id, channel)
        settings = await self.db.read(lambda tx: load_settings(tx, place))
        # Without the channel, its category's language is known only as it was stored.
        tr = translator_with((channel and settings.language) or announcement.language, settings)
        sending = self.client.get_partial_messageable(channel_id).send(
            view=SCREENS[announcement.kind](tr, announcement).view(),
            allowed_mentions=discord.AllowedMentions.none(),
            # Discord ignores a repeat of a nonce for a few minutes, which covers a lost answer.
            nonce=f"{announcement.id:x}:{announcement.at:x}",
        )
        await attempt(sending, self.telemetry)

    async def _pause_schedule(self, place: Place) -> None:
        """Or seasons would go on ending with nobody told."""
        reason, now = why_refused(self.client, place.channel_id), self.clock.now()
        await self.db.write(place.guild_id, lambda tx: pause_in(tx, *place[:2], reason, now))

    async def _pause(self, place: Place, fault: Fault) -> None:
        self._paused_until[place] = self.clock.steady() + PAUSE_SECONDS
        up_to = self.clock.now() - (GIVE_UP_SECONDS if fault is Fault.PASSING else 0)
        await self.db.write(
            place.guild_id, lambda tx: announcements.drop_announcements(tx, *place[:2], up_to)
        )
