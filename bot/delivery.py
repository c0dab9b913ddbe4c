"""Everything that shows the core's commits in Discord's channels."""

import asyncio

import discord

from bot.core import Core
from bot.keyed_loop import Errands
from bot.telemetry import Telemetry
from bot.ui.announcer import Announcer
from bot.ui.card_emoji import CardEmoji
from bot.ui.lobbies import Lobbies
from bot.ui.presenter import Presenter


class Delivery:
    def __init__(
        self, client: discord.Client, core: Core, card_emoji: CardEmoji, telemetry: Telemetry
    ) -> None:
        clock = core.clock
        self._errands = Errands(clock)
        self.presenter = Presenter(client, core.tables, core.coach, card_emoji, clock, telemetry)
        self.lobbies = Lobbies(client, core.tournaments, clock, telemetry)
        self.announcer = Announcer(core.db, clock, client, core.shards, telemetry)
        core.commits.listen(
            self.presenter.follow_up, self.lobbies.follow_up, self.announcer.follow_up
        )

    def resume(self) -> None:
        """Tables need nothing here: the core saves each again as it resumes it."""
        self._errands.start("Finding lobbies", self.lobbies.resume)
        self._errands.start("Finding announcements", self.announcer.resume)

    async def close(self) -> None:
        parts = (self._errands, self.presenter, self.lobbies, self.announcer)
        await asyncio.gather(*(part.close() for part in parts))
