import asyncio
import socket
from collections import Counter
from contextlib import asynccontextmanager

from bot.cli.database import opened
from tests.standin.messages import Message
from tests.standin.player import WAYS_TO_STAND, Player
from tests.standin.process import Process
from tests.standin.server import StandIn, until
from tests.support.casino import problems_of


async def rows(url: str, sql: str, *values: object) -> list[tuple]:
    async with opened(url, read_only=True) as db:
        return list(await db.read(lambda tx: tx.all(sql, *values)))


async def problems_in(url: str) -> list[str]:
    async with opened(url, read_only=True) as db:
        return await problems_of(db)


async def last_words(process: Process) -> str:
    """The sentence that a process fails with, after any lines of its log."""
    assert await process.exit_code() == 1, process.log
    (sentence,) = (line for line in process.log.splitlines() if not line[:4].isdigit())
    return sentence


def is_finished(table: Message) -> bool:
    return not table.is_private and not table.button(*WAYS_TO_STAND)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@asynccontextmanager
async def in_background(loops):
    """None may end by itself."""
    tasks = list(map(asyncio.create_task, loops))
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        for outcome in await asyncio.gather(*tasks, return_exceptions=True):
            assert isinstance(outcome, asyncio.CancelledError), outcome


class Crowd:
    """Members at tables of their own, who keep count of the results that they are shown."""

    def __init__(self, discord: StandIn, guild_id: int, size: int = 8) -> None:
        self.players = [Player(discord, guild_id) for _ in range(size)]
        self.tables: dict[int, Message] = {}
        self.results: Counter[int] = Counter()
        self.refusals: Counter[int] = Counter()
        self._doubts: Counter[int] = Counter()
        """Requests that got no table, and so may or may not have ended a round."""

    def playing(self):
        return in_background(map(self._keep_playing, self.players))

    async def _keep_playing(self, player: Player) -> None:
        channel = player.channel_id
        while True:
            self._doubts[channel] += 1
            shown = (await player.play_on(self.tables.get(channel), bet="1")).message
            if shown.is_private:
                self.refusals[channel] += 1
                self.tables.pop(channel, None)  # a bet brings back a hand that is still open
                await asyncio.sleep(0.05)
            else:
                self._doubts[channel] -= 1
                self.results[channel] += is_finished(shown)
                self.tables[channel] = shown
                await asyncio.sleep(0.005)

    async def each_finishes(self, rounds: int = 2) -> None:
        goals = {p.channel_id: self.results[p.channel_id] + rounds for p in self.players}
        await until(lambda: all(self.results[channel] >= goal for channel, goal in goals.items()))

    async def check_books(self, url: str) -> None:
        """No result that was shown is lost, no round was made up, and every chip is there."""
        stored = dict(await rows(url, "SELECT channel_id, COUNT(*) FROM rounds GROUP BY 1"))
        for channel, shown in self.results.items():
            assert shown <= stored[channel] <= shown + self._doubts[channel]
        assert await problems_in(url) == []
