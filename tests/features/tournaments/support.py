"""Short ways to run a tournament on the services. Amounts are whole chips."""

from bot.casino.tables.storage import tournament_tables
from bot.casino.tables.table import Table
from bot.features.tournaments.opening import Terms
from bot.features.tournaments.tournament import Tournament
from bot.game.chips import CHIP
from bot.game.round import Phase
from bot.runtime.caller import Member
from tests.support.casino import ANN, BOB, BOSS, GUILD, HERE, Casino
from tests.support.shoes import stack_shoe

ANN_WINS = "T T T T 6 7"
"""Of two seats, the first wins and the second loses."""
BOTH_WIN = "T T T T T 7"
WIN_PUSH_LOSE = "T T T T T 7 6 7"


def crowd(count: int) -> list[Member]:
    return [Member(ANN.id + 100 + number, f"Member {number}") for number in range(count)]


class Night:
    def __init__(self, casino: Casino) -> None:
        self.casino = casino
        self.number = 0

    async def settle(self) -> None:
        """Let the tournament take the steps that are due."""
        await self.casino.settle()

    async def wait(self, seconds: float) -> None:
        await self.settle()
        await self.casino.clock.advance(seconds)

    async def restart(self, down_for: float = 1) -> None:
        await self.settle()
        await self.casino.restart(down_for)
        await self.wait(2)

    async def open(self, *members: Member, fee=100, rounds=2, added=0, place=HERE) -> None:
        terms = Terms(fee * CHIP, rounds, 600, added * CHIP)
        created = await self.casino.tournaments.create(self.casino.caller(BOSS, place), terms)
        self.number = created.number
        for member in members:
            await self.enter(member)
        await self.settle()

    async def enter(self, member: Member) -> None:
        await self.casino.tournaments.enter(self.casino.caller(member), self.number)

    async def withdraw(self, member: Member) -> None:
        await self.casino.tournaments.withdraw(self.casino.caller(member), self.number)

    async def start(self) -> None:
        await self.casino.tournaments.start(self.casino.caller(BOSS), self.number)
        await self.settle()

    async def begin(self, *members: Member, **terms) -> None:
        await self.open(*(members or (ANN, BOB)), **terms)
        await self.start()

    async def cancel(self) -> None:
        await self.casino.tournaments.cancel(self.casino.caller(BOSS), self.number)
        await self.settle()

    async def state(self) -> Tournament:
        await self.settle()
        return (await self.casino.tournaments.find(GUILD, self.number))[0]

    async def tables(self) -> list[Table]:
        await self.settle()
        return await self.casino.db.read(lambda tx: tournament_tables(tx, HERE.channel_id))

    async def table(self) -> Table:
        [table] = await self.tables()
        return table

    async def stacks(self) -> dict[str, float]:
        return {each.name: each.stack / CHIP for each in (await self.state()).entrants}

    async def deal(self, cards: str, bets: dict[Member, int]) -> None:
        """At a tournament of one table."""
        casino = self.casino
        slot = (await self.table()).slot
        await stack_shoe(casino.db, HERE, cards, now=casino.clock.now(), slot=slot)
        await self.bet(bets)

    async def bet(self, bets: dict[Member, int]) -> None:
        for member, chips in bets.items():
            await self.casino.bet(member, chips)
        await self.settle()

    async def stand(self, *members: Member) -> None:
        """Those of them who have a decision, until none has."""
        for _ in range(2):
            for member in members:
                table = await self.casino.tables.current(self.casino.caller(member))
                state = table and table.open_round
                if state and table.seat_of(member.id) in state.to_move:
                    action = "decline" if state.phase is Phase.ACE else "stand"
                    await self.casino.click(member, action, table)
        await self.settle()

    async def play(self, cards: str, bets: dict[Member, int]) -> None:
        await self.deal(cards, bets)
        await self.stand(*bets)

    async def announced(self) -> list[str]:
        await self.settle()
        rows = await self.casino.rows("SELECT kind FROM announcements ORDER BY id")
        return [kind for (kind,) in rows]
