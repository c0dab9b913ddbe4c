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
from tests.benchmarks.rig import Plan, Row, Seat, Slice, rig
from tests.standin.messages import Message
from tests.standin.player import Player
from tests.standin.server import until
from tests.support.postgres import PostgresServer, find_binaries
from tests.support.relay import Relay
from tests.support.trips import MOST_TRIPS, count_trips

PLAYERS = 70
CROWDS = (1, 7, 20, 70)
PATIENCE_SECONDS = 60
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


async def _move(seat: Seat) -> float:
    """Bet or stand, and give how long the answer took. The player keeps their seat."""
    player, before = seat.player, seat.table
    reply = await player.play_on(before, bet="1")

    def new_table() -> Message | None:
        table = player.discord.table_in(player.channel_id)
        return table if table and not (before and table.id == before.id) else None

    # A late answer to a typed bet is private, and the table follows it.
    seat.table = await until(new_table) if reply.message.is_private else reply.message
    return reply.seconds


async def _play(seats: list[Seat], seconds: float, pause: tuple[int, int] = (0, 0)) -> Slice:
    result, random, started = Slice(), Random(1), time.perf_counter()

    async def keep_playing(seat: Seat) -> None:
        await asyncio.sleep(random.uniform(0, sum(pause) / 2))
        while time.perf_counter() < started + seconds:
            result.moves.append(await _move(seat))
            await asyncio.sleep(random.uniform(*pause))

    await asyncio.gather(*map(keep_playing, seats))
    result.seconds = time.perf_counter() - started
    return result


@asynccontextmanager
async def _one_server(plan: Plan) -> AsyncIterator[tuple[Relay, list[Seat]]]:
    """Its players have a table each, and have played there before."""
    with PostgresServer() as server, Relay(server.new_database()) as relay:
        async with rig(plan, DATABASE_URL=relay.url) as bot:
            guild_id = bot.discord.guild_ids[0]
            seats = [
                Seat(Player(bot.discord, guild_id, patience=PATIENCE_SECONDS))
                for _ in range(PLAYERS)
            ]
            for _ in range(3):
                await asyncio.gather(*map(_move, seats))
            yield relay, seats


async def far(plan: Plan) -> list[Row]:
    if not find_binaries():
        return NOT_INSTALLED
    seconds = max(5, plan.size(12))
    async with _one_server(plan) as (relay, seats):
        relay.trip_seconds, relay.trips = 0.01, 0
        played = await _play(seats, 3 * seconds, CLICK_SECONDS)
        trips_a_click = (relay.trips - played.seconds / HEARTBEAT_SECONDS) / len(played.moves)

        relay.trip_seconds = 0.02
        rushes = [await _play(seats[:crowd], seconds) for crowd in CROWDS]
    wait, rates = median(played.moves), [len(each.moves) / each.seconds for each in rushes]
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
