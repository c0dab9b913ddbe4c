"""PostgreSQL behind a relay that counts round trips, and makes each one slow."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import pairwise
from random import Random
from statistics import median

from bot.store.postgres import HEARTBEAT_SECONDS
from tests.benchmarks.evening import CLICK_SECONDS
from tests.benchmarks.rig import GIVE_UP_SECONDS, Plan, Rig, Row, Seat, Slice, rig
from tests.standin.player import Player
from tests.support.postgres import PostgresServer, find_binaries
from tests.support.relay import Relay
from tests.support.trips import MOST_TRIPS, count_trips

PLAYERS = 70
CROWDS = (1, 7, 20, 70)
NOISE = 0.95
"""A rate counts as fallen when it is below this share of the one before."""
NOT_INSTALLED = [Row("a database that is far away", "PostgreSQL is not installed")]


async def trips(plan: Plan) -> list[Row]:
    if not find_binaries():
        return NOT_INSTALLED
    with PostgresServer() as server:
        found = await count_trips(server.new_database())
    return [
        Row(f"round trips: {name}", str(found[name]), f"at most {most}", found[name] <= most)
        for name, most in MOST_TRIPS.items()
    ]


@asynccontextmanager
async def _one_server(plan: Plan) -> AsyncIterator[tuple[Rig, Relay, list[Seat]]]:
    """Its players have a table each, and have played there before."""
    with PostgresServer() as server, Relay(server.new_database()) as relay:
        async with rig(plan, DATABASE_URL=relay.url) as bot:
            guild_id = bot.discord.guild_ids[0]
            seats = [
                Seat(Player(bot.discord, guild_id, patience=GIVE_UP_SECONDS))
                for _ in range(PLAYERS)
            ]
            for _ in range(3):
                await asyncio.gather(*(bot.move(seat, Slice()) for seat in seats))
            yield bot, relay, seats


async def _play_as_people(bot: Rig, seats: list[Seat], seconds: float) -> Slice:
    result, random, until = Slice(), Random(1), time.perf_counter() + seconds

    async def keep_playing(seat: Seat) -> None:
        await asyncio.sleep(random.uniform(0, sum(CLICK_SECONDS) / 2))
        while time.perf_counter() < until:
            await bot.move(seat, result)
            await asyncio.sleep(random.uniform(*CLICK_SECONDS))

    await asyncio.gather(*map(keep_playing, seats))
    return result


async def far(plan: Plan) -> list[Row]:
    if not find_binaries():
        return NOT_INSTALLED
    seconds = max(5, plan.size(20))
    async with _one_server(plan) as (bot, relay, seats):
        relay.trip_seconds, relay.trips, started = 0.01, 0, time.perf_counter()
        played = await _play_as_people(bot, seats, 3 * seconds)
        answers = played.moves + played.others
        heartbeats = (time.perf_counter() - started) / HEARTBEAT_SECONDS
        trips_a_click = (relay.trips - heartbeats) / len(answers)

        relay.trip_seconds, rates = 0.02, []
        for crowd in CROWDS:
            rush = await bot.play(seats[:crowd], seconds)
            answered = [each for each in rush.moves + rush.others if each < GIVE_UP_SECONDS]
            rates.append(len(answered) / rush.seconds)
    wait = median(answers)
    return [
        Row(
            f"median answer, {PLAYERS} players in one server at 10 ms",
            f"{wait:.2f} s",
            "at most 1 s",
            wait <= 1,
        ),
        Row("round trips a click there, with all that follows it", f"{trips_a_click:.1f}"),
        Row(
            f"clicks a second at 20 ms, for {', '.join(map(str, CROWDS))} players who never pause",
            ", ".join(f"{rate:.1f}" for rate in rates),
            "never falls",
            all(more >= NOISE * fewer for fewer, more in pairwise(rates)),
        ),
    ]
