"""Uploads the card art as application emoji: once, in the background, from where it stopped."""

import asyncio
import logging
from dataclasses import dataclass

import discord

from bot.clock import HOUR, MINUTE, Clock, Scheduler
from bot.runtime.telemetry import Telemetry
from bot.ui.card_emoji import ALL_FACES, CardEmoji, emoji_name
from bot.ui.discord_errors import Fault, Undelivered, attempt

log = logging.getLogger(__name__)

UPLOAD_PATIENCE_SECONDS = 5 * MINUTE
"""The rate limit is undocumented, and discord.py waits it out."""


@dataclass
class Uploader:
    client: discord.Client
    card_emoji: CardEmoji
    clock: Clock
    telemetry: Telemetry
    leads: bool

    def __post_init__(self) -> None:
        self._scheduler = Scheduler(self.clock)

    def start(self) -> None:
        self._scheduler.start(self._run)

    async def close(self) -> None:
        await self._scheduler.close()

    async def _run(self) -> None:
        wait = MINUTE
        try:
            self.card_emoji.use(await self._complete_set())
        except Undelivered as failure:
            log.warning("Cards will be text until their pictures can be uploaded.")
            wait = MINUTE if failure.fault is Fault.PASSING else 6 * HOUR
        if not self.card_emoji.has_art:
            self._scheduler.later("again", wait, self._run)

    async def _complete_set(self) -> dict[str, int]:
        listed = await attempt(self.client.fetch_application_emojis(), self.telemetry)
        ids = {emoji.name: emoji.id for emoji in listed}
        for face in ALL_FACES if self.leads else ():
            if (name := emoji_name(face)) not in ids:
                image = await asyncio.to_thread(_draw, face)
                call = self.client.create_application_emoji(name=name, image=image)
                ids[name] = (await attempt(call, self.telemetry, UPLOAD_PATIENCE_SECONDS)).id
        return ids


def _draw(face: str) -> bytes:
    from bot.ui.art.cards import card_picture  # Pillow is loaded only when there is drawing to do

    return card_picture(face)
