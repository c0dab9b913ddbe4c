"""A process under test, with its own stand-in and players, and slices of play against it."""

import asyncio
import gc
import math
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil

from tests.benchmarks.profiler import profiling
from tests.standin.messages import Message
from tests.standin.player import Player
from tests.standin.process import BOT, Process
from tests.standin.server import StandIn

FLOOR = (sys.executable, "-m", "tests.benchmarks.floor")
SERVERS = 50
SLICE_SECONDS = 0.5
WARM_UP_SECONDS = 1
GIVE_UP_SECONDS = 15
# These players' clicks would all be second taps. No daily backup starts under a measurement.
SETTINGS = {"RATE_LIMIT": 0, "BACKUPS_KEPT": 0}


class Plan(NamedTuple):
    folder: Path
    is_quick: bool
    profile: Path | None

    def size(self, full: int) -> int:
        return max(1, full // 10) if self.is_quick else full


class Row(NamedTuple):
    measure: str
    found: str
    target: str = ""
    is_met: bool | None = None


@dataclass
class Seat:
    player: Player
    table: Message | None = None


@dataclass
class Slice:
    moves: list[float] = field(default_factory=list)
    """How long each real move took to answer."""
    others: list[float] = field(default_factory=list)
    """The same for refusals, deferred answers, and those that never came."""
    seconds: float = 0
    cpu_seconds: float = 0
    calls: int = 0


class Rig:
    def __init__(self, discord: StandIn, folder: Path, command: Sequence[str], settings: dict):
        discord.rest.answer_seconds = math.inf  # late answers are counted, not turned away
        self.discord = discord
        self._arguments = (discord, folder, command)
        self._settings = SETTINGS | settings
        self.start()

    def start(self) -> None:
        self.process = Process(*self._arguments, **self._settings)

    async def settled(self) -> None:
        """Wait out the syncing of commands and the upload of art."""
        await self.process.ready()
        calls = None
        while calls != (calls := self.discord.rest.calls.total()):
            await asyncio.sleep(1.5)

    def seats(self, count: int) -> list[Seat]:
        return [Seat(self.player(number)) for number in range(count)]

    def player(self, number: int) -> Player:
        guild_id = self.discord.guild_ids[number % SERVERS]
        return Player(self.discord, guild_id, patience=GIVE_UP_SECONDS)

    def _family(self) -> list[psutil.Process]:
        parent = psutil.Process(self.process.pid)
        return [parent, *parent.children(recursive=True)]

    @property
    def megabytes(self) -> float:
        return sum(member.memory_info().rss for member in self._family()) / 1e6

    @property
    def megabytes_in_children(self) -> float:
        return sum(child.memory_info().rss for child in self._family()[1:]) / 1e6

    @property
    def cpu_seconds(self) -> float:
        return sum(sum(member.cpu_times()[:2]) for member in self._family())

    async def play(self, seats: list[Seat], seconds: float) -> Slice:
        """At every seat, bet and stand as fast as the answers come."""
        rest, result = self.discord.rest, Slice()

        async def keep_playing(seat: Seat) -> None:
            while time.perf_counter() < started + seconds:
                await self.move(seat, result)

        gc.disable()  # a pause of ours would count against the process
        cpu, calls, started = self.cpu_seconds, rest.calls.total(), time.perf_counter()
        await asyncio.gather(*map(keep_playing, seats))
        result.seconds = time.perf_counter() - started
        result.cpu_seconds, result.calls = self.cpu_seconds - cpu, rest.calls.total() - calls
        gc.enable()
        return result

    async def move(self, seat: Seat, result: Slice) -> None:
        try:
            reply = await seat.player.play_on(seat.table, bet="1")
        except TimeoutError:
            assert self.process.is_running, self.process.log
            result.others.append(GIVE_UP_SECONDS)
            reply = None
        else:
            is_real = not (reply.was_deferred or reply.message.is_private)
            (result.moves if is_real else result.others).append(reply.seconds)
        if reply and not reply.message.is_private:
            seat.table = reply.message
        else:
            # Broke or stuck: someone new sits down, in another channel.
            seat.player = Player(self.discord, seat.player.guild_id, patience=GIVE_UP_SECONDS)
            seat.table = None

    def forget_all_but(self, seats: list[Seat]) -> None:
        """The stand-in would otherwise keep every finished table."""
        self.discord.rest.interactions.clear()
        self.discord.rest.messages = {seat.table.id: seat.table for seat in seats if seat.table}


@asynccontextmanager
async def rig(plan: Plan, command: Sequence[str] = BOT, **settings: object) -> AsyncIterator[Rig]:
    async with AsyncExitStack() as stack:
        discord = await stack.enter_async_context(StandIn(SERVERS))
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=plan.folder)))
        running = Rig(discord, folder, command, settings)
        stack.callback(lambda: running.process.kill())
        await running.settled()
        yield running
        assert not discord.rest.mistakes, discord.rest.mistakes
        assert "Traceback" not in running.process.log, running.process.log
        await running.process.stop()


async def take_turns(
    plan: Plan, tables: int, turns: int, seconds: float = SLICE_SECONDS, **settings: object
) -> tuple[list[Slice], list[Slice]]:
    """The bot's slices and the floor's."""
    async with rig(plan, **settings) as bot, rig(plan, FLOOR) as floor:
        return await alternate(plan, bot, floor, tables, turns, seconds)


async def alternate(
    plan: Plan, bot: Rig, other: Rig, tables: int, turns: int, seconds: float = SLICE_SECONDS
) -> tuple[list[Slice], list[Slice]]:
    """The slices of each, played in turn so that both meet the same noise."""
    sides = [(side, side.seats(tables), []) for side in (bot, other)]
    for side, seats, _ in sides:
        await side.play(seats[:50], WARM_UP_SECONDS)
    with profiling(bot.process.pid, plan.profile):
        for turn in range(turns):
            for side, seats, slices in reversed(sides) if turn % 2 else sides:
                slices.append(await side.play(seats, seconds))
                side.forget_all_but(seats)
    return sides[0][2], sides[1][2]


def ratio(ours: Sequence[float], theirs: Sequence[float]) -> tuple[float, str]:
    """The median ratio of neighbouring slices, and its wording with the middle half of them."""
    ratios = sorted(a / b for a, b in zip(ours, theirs, strict=True))
    low, high = ratios[len(ratios) // 4], ratios[-1 - len(ratios) // 4]
    return median(ratios), f"{median(ratios):.2f} x ({low:.2f} to {high:.2f})"
