"""Everything that shows the core's commits in Discord's channels."""

import asyncio

import discord

from bot.features.services import Features
from bot.runtime.keyed_loop import RetryingTasks
from bot.runtime.telemetry import Telemetry
from bot.ui.card_emoji import CardEmoji
from bot.ui.live.announcer import Announcer
from bot.ui.live.lobbies import Lobbies
from bot.ui.live.presenter import Presenter
from bot.ui.pacing import Pacer


class LiveMessages:
    def __init__(
        self,
        client: discord.Client,
        features: Features,
        card_emoji: CardEmoji,
        pacer: Pacer,
        telemetry: Telemetry,
    ) -> None:
        clock = features.clock
        self._tasks = RetryingTasks(clock)
        self.presenter = Presenter(
            client, features.tables, features.coach, card_emoji, clock, pacer, telemetry
        )
        self.lobbies = Lobbies(client, features.tournaments, clock, pacer, telemetry)
        self.announcer = Announcer(features.db, clock, client, features.shards, pacer, telemetry)
        features.commits.listen(
            self.presenter.on_commit, self.lobbies.on_commit, self.announcer.on_commit
        )

    def resume(self) -> None:
        """Tables need nothing here: the core saves each again as it resumes it."""
        self._tasks.start("Finding lobbies", self.lobbies.resume)
        self._tasks.start("Finding announcements", self.announcer.resume)

    async def close(self) -> None:
        parts = (self._tasks, self.presenter, self.lobbies, self.announcer)
        await asyncio.gather(*(part.close() for part in parts))
