"""Tournaments against Discord's limits: a burst of entrants, and many servers starting at once.

The stand-in has its delays and rate limits on, and discord.py waits those out in real time.
"""

import asyncio
import math
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import NamedTuple

from bot.casino.tables.storage import saved_tables
from bot.clock import MINUTE, Clock
from bot.features.tournaments.opening import Terms
from bot.features.tournaments.tournament import MAX_ENTRANTS
from bot.runtime.caller import Caller, Member, Place
from bot.store.commits import Commit
from bot.ui.card_emoji import ALL_FACES, emoji_name
from bot.ui.live.fair_time import LATE_SHARE
from bot.ui.pacing import CALLS_A_SECOND
from tests.benchmarks.rig import Plan, Row
from tests.standin.live import ADMIN, LiveBot
from tests.standin.payloads import snowflake
from tests.standin.player import Player
from tests.standin.server import StandIn, until
from tests.support.casino import problems_of
from tests.support.clock import VirtualClock

SERVERS = 600
HAND_SECONDS = 15
OPENING_SECONDS = 0.1
"""Allowed for opening and filling each lobby."""
LOBBY_SECONDS = 20 * MINUTE
"""Longer than a token lives, so that entrants have only the table to look at."""


class Rush(NamedTuple):
    rate_limited: int
    shares_of_time: list[float]
    """For each table: from its posting to its deal, as a share of its time to bet, or 0."""
    posting_seconds: float
    """From the start until the last table was posted."""
    answer_seconds: float
    """For a command that was typed at the height of it."""

    @property
    def cut_short(self) -> int:
        return sum(share < 1 - LATE_SHARE for share in self.shares_of_time)


async def open_lobbies(bot: LiveBot, starts_at: int) -> None:
    """One in each server, with two entrants who will never click."""
    tournaments = bot.services.tournaments
    for guild_id in bot.discord.guild_ids:
        place = Place(guild_id, snowflake())
        host, guest = (Caller(place, Member(n, f"P{n}"), "en", f"enter:{n}") for n in (1, 2))
        terms = Terms(0, 1, starts_at - int(bot.clock.now()))
        number = (await tournaments.create(host._replace(request="open"), terms)).number
        for caller in (host, guest):
            await tournaments.enter(caller, number)
        await bot.settle()


class Watch:
    """Notes when each channel's table first reaches the stand-in, and when it is dealt."""

    def __init__(self, bot: LiveBot) -> None:
        self.posted: dict[int, float] = {}
        self.dealt: dict[int, float] = {}
        self._bet_seconds: dict[int, int] = {}
        self._clock = bot.clock
        bot.services.commits.listen(self._on_commit)
        bot.discord.rest.on_message = self._on_message

    def _on_message(self, message) -> None:
        if "place your bets" in message.text:
            self.posted.setdefault(message.channel_id, self._clock.steady())

    def _on_commit(self, commit: Commit) -> None:
        for table, _ in saved_tables(commit):
            if table.tournament and table.number:
                self.dealt.setdefault(table.place.channel_id, self._clock.steady())
                self._bet_seconds[table.place.channel_id] = table.settings.bet_seconds

    @property
    def shares_of_time(self) -> list[float]:
        return [
            max(0, at - self.posted.get(channel_id, math.inf)) / self._bet_seconds[channel_id]
            for channel_id, at in self.dealt.items()
        ]


@asynccontextmanager
async def _stand_in(servers: int) -> AsyncIterator[StandIn]:
    async with StandIn(servers) as discord:
        discord.rest.emoji = [{"id": str(snowflake()), "name": emoji_name(f)} for f in ALL_FACES]
        yield discord
    assert not discord.rest.mistakes, discord.rest.mistakes


async def start_together(file: Path, servers: int, calls_a_second: float) -> Rush:
    async with _stand_in(servers) as discord:
        # The lobbies are opened in the past, by a bot that need not pace itself.
        starts_at = int(time.time() + OPENING_SECONDS * servers) + 5
        async with LiveBot(discord, str(file), VirtualClock(starts_at - LOBBY_SECONDS)) as bot:
            await open_lobbies(bot, starts_at)
        async with LiveBot(discord, str(file), Clock(), calls_a_second=calls_a_second) as bot:
            watch = Watch(bot)
            discord.be_realistic()
            assert time.time() < starts_at, "the machine is too slow to open the lobbies in time"
            await asyncio.sleep(starts_at - time.time())
            began = bot.clock.steady()
            await until(lambda: len(watch.posted) >= servers // 4)
            reply = await bot.player().slash("balance")
            while len(watch.dealt) < servers:
                assert bot.clock.steady() < began + 5 * MINUTE, "a table was never dealt"
                await asyncio.sleep(0.5)
            shares, posting = watch.shares_of_time, max(watch.posted.values()) - began
            assert await problems_of(bot.db) == []
    return Rush(len(discord.rest.rate_limited), shares, posting, reply.seconds)


async def enter_in_a_burst(file: Path) -> tuple[list[float], int]:
    """How long after the start each entrant had their hand, and the follow-ups that it took."""
    clock = Clock()
    async with (
        _stand_in(1) as discord,
        LiveBot(discord, str(file), clock, calls_a_second=CALLS_A_SECOND) as bot,
    ):
        admin = bot.player(permissions=ADMIN)
        players = [bot.player(channel_id=admin.channel_id) for _ in range(MAX_ENTRANTS)]
        lobby = (await admin.slash("casino tournament", fee="10", rounds=1)).message
        discord.be_realistic()
        await asyncio.gather(*(player.press(lobby, "Enter") for player in players))
        began = clock.steady()
        await admin.press(lobby, "Start")

        async def wait_for_hand(player: Player) -> float:
            while not (player.hand and "place your bets" in player.hand.text):
                if clock.steady() > began + HAND_SECONDS:
                    return math.inf
                await asyncio.sleep(0.2)
            return clock.steady() - began

        return await asyncio.gather(*map(wait_for_hand, players)), discord.rest.calls["follow_up"]


async def rush(plan: Plan) -> list[Row]:
    waits, follow_ups = await enter_in_a_burst(plan.folder / "burst.db")
    served, servers = sum(wait <= HAND_SECONDS for wait in waits), plan.size(SERVERS)
    slowest = max(filter(math.isfinite, waits), default=0)
    found = await start_together(plan.folder / "rush.db", servers, CALLS_A_SECOND)
    return [
        Row(
            f"entrants in a burst who have their hand {HAND_SECONDS} s after the start",
            f"{served}, the last after {slowest:.1f} s, with {follow_ups} follow-ups",
            str(MAX_ENTRANTS),
            served == MAX_ENTRANTS,
        ),
        Row(
            f"answers of 429 when {servers} servers' tournaments start at once",
            str(found.rate_limited),
            "under 100",
            found.rate_limited < 100,
        ),
        Row(
            f"tables there dealt unseen, or with under {1 - LATE_SHARE:.0%} of their time to bet",
            f"{found.cut_short}: the shortest had {min(found.shares_of_time):.0%} of it",
            "0",
            not found.cut_short,
        ),
        Row("until the last of them is posted", f"{found.posting_seconds:.0f} s"),
        Row("a command's answer meanwhile", f"{found.answer_seconds:.2f} s"),
    ]
