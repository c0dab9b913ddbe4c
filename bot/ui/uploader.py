"""Uploads the card art as application emoji: once, in the background, from where it stopped."""

import asyncio
import logging

import discord

from bot.clock import HOUR, MINUTE, Chores, Clock
from bot.measures import Measures
from bot.ui.faces import ALL_FACES, Faces, emoji_name
from bot.ui.faults import Fault, Undelivered, attempt

log = logging.getLogger(__name__)

UPLOAD_PATIENCE_SECONDS = 5 * MINUTE
"""The rate limit is undocumented, and discord.py waits it out."""


class Uploader:
    def __init__(
        self, client: discord.Client, faces: Faces, clock: Clock, measures: Measures, *, leads: bool
    ) -> None:
        self._client = client
        self._faces = faces
        self._measures = measures
        self._leads = leads
        self._chores = Chores(clock)

    def start(self) -> None:
        self._chores.start(self._run)

    async def close(self) -> None:
        await self._chores.close()

    async def _run(self) -> None:
        wait = MINUTE
        try:
            self._faces.use(await self._complete_set())
        except Undelivered as failure:
            log.warning("Cards will be text until their pictures can be uploaded.")
            wait = MINUTE if failure.fault is Fault.PASSING else 6 * HOUR
        if not self._faces.has_art:
            self._chores.later("again", wait, self._run)

    async def _complete_set(self) -> dict[str, int]:
        listed = await attempt(self._client.fetch_application_emojis(), self._measures)
        ids = {emoji.name: emoji.id for emoji in listed}
        for face in ALL_FACES if self._leads else ():
            if (name := emoji_name(face)) not in ids:
                image = await asyncio.to_thread(_draw, face)
                call = self._client.create_application_emoji(name=name, image=image)
                ids[name] = (await attempt(call, self._measures, UPLOAD_PATIENCE_SECONDS)).id
        return ids


def _draw(face: str) -> bytes:
    from bot.ui.art.cards import card_picture  # Pillow is loaded only when there is drawing to do

    return card_picture(face)
