"""Counts round trips to PostgreSQL on the wire, for a click and all that follows its commit."""

from collections.abc import Awaitable
from unittest.mock import patch

from bot.casino.tables.betting import Bet
from bot.casino.tables.points import HANDS_A_DAY
from bot.game.chips import CHIP
from bot.runtime.caller import Place
from bot.store import postgres
from tests.features.tournaments.support import Night, crowd
from tests.support.casino import ANN, BOSS, GUILD, Casino, problems_of
from tests.support.relay import Relay
from tests.support.shoes import stack_shoe

MOST_TRIPS = {
    "a solo bet": 7,
    "the stand that settles it": 7,
    "that stand, in a daily ten": 7,
    "the last stand at a table of seven": 12,
    "voiding a table of seven": 12,
    "the start of a tournament of 70": 40,
    "its last bet, and the deal": 40,
    "its last stand, and the round's end": 40,
    "its last stand of all, and the prizes": 40,
    "calling it off": 40,
}
SEVEN_WHO_CAN_STAND = "[2-9] [2-9] [2-9] [2-9] [2-9] [2-9] [2-9] 7"


class _Count:
    def __init__(self, casino: Casino, relay: Relay) -> None:
        self.trips: dict[str, int] = {}
        self._casino, self._relay, self._night = casino, relay, Night(casino)

    async def _count(self, name: str, click: Awaitable):
        await self._night.settle()
        before = self._relay.trips
        result = await click
        await self._night.settle()
        self.trips[name] = self._relay.trips - before
        return result

    async def solo(self, chips: int, stand: str) -> None:
        casino, place = self._casino, Place(GUILD, 1)
        await stack_shoe(casino.db, place, "T T T 7", now=casino.clock.now(), slot=ANN.id)
        bet = casino.tables.bet(casino.caller(ANN, place), Bet(chips * CHIP, ANN.id))
        table, _ = await self._count("a solo bet", bet)
        await self._count(stand, casino.click(ANN, "stand", table))

    async def seven(self) -> None:
        casino, place, members = self._casino, Place(GUILD, 2), crowd(7)
        table = await casino.deal(SEVEN_WHO_CAN_STAND, *members, place=place)
        for member in members:
            stand = casino.click(member, "stand", table)
            table = await self._count("the last stand at a table of seven", stand)
        assert not table.open_round
        await casino.deal(SEVEN_WHO_CAN_STAND, *members, place=place)
        void = casino.admin.void(casino.caller(BOSS, place), place.channel_id)
        await self._count("voiding a table of seven", void)

    async def tournament(self) -> None:
        night, members = self._night, crowd(70)
        await night.open(*members, fee=10, rounds=2, added=100)
        await self._count("the start of a tournament of 70", night.start())
        for end in ("its last stand, and the round's end", "its last stand of all, and the prizes"):
            await night.bet({member: 10 + n for n, member in enumerate(members[:-1])})
            await self._count("its last bet, and the deal", night.bet({members[-1]: 10}))
            await self._stand_until(end)
        assert (await night.state()).is_over
        await night.begin(*members, fee=10)
        await self._count("calling it off", night.cancel())

    async def _stand_until(self, end: str) -> None:
        members = {member.id: member for member in crowd(70)}
        for table in await self._night.tables():
            while state := table.open_round:
                seat = state.to_move[0]
                action = "stand" if "stand" in state.actions(seat) else "decline"
                click = self._casino.click(members[table.players[seat].user_id], action, table)
                table = await self._count(end, click)


async def count_trips(url: str) -> dict[str, int]:
    """By the names of `MOST_TRIPS`.

    A connection takes one more trip for SQL that it has not met. The tournament is counted with
    those, and the other clicks once they have been made before.
    """
    with Relay(url) as relay, patch.multiple(postgres, POOL_SIZE=1, HEARTBEAT_SECONDS=3600):
        async with Casino(relay.url) as casino:
            count = _Count(casino, relay)
            for chips in (10, 20, 30):
                await count.solo(chips, "that stand, in a daily ten")
                await count.seven()
            for chips in range(1, HANDS_A_DAY):
                await count.solo(chips, "the stand that settles it")
            await count.tournament()
            assert await problems_of(casino.db) == []
    return count.trips
