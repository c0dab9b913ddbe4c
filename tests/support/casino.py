"""The bot's core, with short ways to play."""

import asyncio
import hashlib
import json
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager
from itertools import count

import pytest

from bot.casino.bank.ledger import Kind
from bot.casino.bank.wallet import Wallet
from bot.casino.tables.betting import Bet
from bot.casino.tables.dealer import Step, seat_steps
from bot.casino.tables.storage import saved_tables
from bot.casino.tables.table import Table
from bot.features.leaderboard.member_names import Names
from bot.features.maintenance.audit import audit
from bot.features.services import Features, FromDiscord
from bot.features.tournaments.storage import TournamentSaved
from bot.features.tournaments.tournament import Tournament
from bot.game.chips import CHIP
from bot.game.hand import Action
from bot.game.round import Phase
from bot.refusal import Refusal
from bot.runtime.caller import Caller, Member, Place
from bot.runtime.shards import Shards
from bot.store.base import Database
from bot.store.connect import connect
from bot.store.schema import guild_tables
from tests.support.clock import VirtualClock
from tests.support.roles import FakeRoles
from tests.support.shoes import stack_shoe
from tests.support.solver import InProcessCoach

GUILD = 900_000_000_000_000_000
OTHER_GUILD = GUILD + (1 << 22)
HERE = Place(GUILD, 800_000_000_000_000_001)
NEXT_DOOR = Place(GUILD, 800_000_000_000_000_002)
ABROAD = Place(OTHER_GUILD, 800_000_000_000_000_003)

ANN = Member(700_000_000_000_000_001, "Ann")
BOB = Member(700_000_000_000_000_002, "Bob")
CAT = Member(700_000_000_000_000_003, "Cat")
BOSS = Member(700_000_000_000_000_009, "Boss")


@contextmanager
def refused(reason: str, **facts: object) -> Iterator[None]:
    with pytest.raises(Refusal, match=f"^{reason}$") as caught:
        yield
    assert facts.items() <= caught.value.facts.items()


def step_shown(table: Table) -> Step:
    """What a click on the table's message says of how far the round had got."""
    state = table.round_log.round
    if state.phase is Phase.ACE:
        return None
    return seat_steps(state) if state.at_once else len(state.moves)


async def race(*requests: Awaitable) -> list[str]:
    """How simultaneous requests ended, sorted: `accepted`, or the reason for a refusal."""

    async def outcome(request: Awaitable) -> str:
        try:
            await request
        except Refusal as refusal:
            return refusal.reason
        return "accepted"

    return sorted(await asyncio.gather(*map(outcome, requests)))


async def problems_of(db: Database) -> list[str]:
    problems: list[str] = []
    await db.read(lambda tx: audit(tx, problems.append))
    return problems


class Casino:
    """Its own methods count in whole chips; the services count in hundredths."""

    def __init__(self, url: str) -> None:
        self.url = url
        self.clock = VirtualClock()
        self.shown: list[Table] = []
        """Each change of a table that the presenter would be told to show."""
        self.lobbies: list[Tournament] = []
        """Each that would be drawn again."""
        self.is_reachable = True
        self.on_discord: dict[int, str | None] = {}
        """The name that Discord gives for a member, or None for one who has left."""
        self.looked_up: list[int] = []
        self.roles = FakeRoles()
        self.cash_api = None
        self._requests = count(1)
        self._secrets = count(1)

    async def __aenter__(self) -> "Casino":
        await self.start()
        return self

    async def __aexit__(self, *_) -> None:
        await self.stop()

    async def start(self, shards: Shards | None = None) -> None:
        self.db = await self._connect(shards)
        discord = FromDiscord(self._look_up, self.roles, lambda guild_id: self.is_reachable)
        self.features = Features(
            self.db, discord, clock=self.clock, shards=shards or Shards(), cash_api=self.cash_api
        )
        self.gate = self.features.db  # services get this, and a test may go round it
        self.points.coach = InProcessCoach()
        self.tables.new_secret = self._new_secret
        self.commits.listen(self._hear)

    def __getattr__(self, service: str):
        return getattr(vars(self)["features"], service)

    async def stop(self) -> None:
        await self.features.close()
        await self.db.close()

    async def restart(self, down_for: float = 1, shards: Shards | None = None) -> None:
        await self.stop()
        self.shown.clear()
        await self.clock.advance(down_for)
        await self.start(shards)
        await self.features.start()
        self.clock.call_later(0, self.features.resume)
        await self.clock.advance(0)

    async def settle(self) -> None:
        """Let whatever follows the commits so far be done."""
        await self.clock.advance(0)

    async def shown_within(self, seconds: float) -> list[Table]:
        self.shown.clear()
        await self.clock.advance(seconds)
        return self.shown

    def _hear(self, commit) -> None:
        self.lobbies += [tournament for (tournament,) in commit.of(TournamentSaved)]
        if not commit.is_uncertain:
            self.shown += [table for table, is_minor in saved_tables(commit) if not is_minor]

    def moved_to(self, url: str) -> "Casino":
        self.url = url
        return self

    async def _connect(self, shards: Shards | None) -> Database:
        return await connect(self.url, shards=shards)

    async def _look_up(self, guild_id: int, user_ids: list[int]) -> Names:
        self.looked_up += user_ids
        return {each: self.on_discord[each] for each in user_ids if each in self.on_discord}

    def _new_secret(self) -> str:
        return hashlib.sha256(b"secret %d" % next(self._secrets)).hexdigest()

    def caller(self, member: Member, place: Place = HERE) -> Caller:
        return Caller(place, member, "en", f"request-{next(self._requests)}")

    async def stack(self, cards: str, place: Place = HERE):
        return await stack_shoe(self.db, place, cards, now=self.clock.now())

    async def bet(self, member: Member, chips: int, place: Place = HERE) -> Table:
        table, _ = await self.tables.bet(self.caller(member, place), Bet(chips * CHIP))
        return table

    async def solo(self, member: Member, cards: str, bet: int = 10, place: Place = HERE) -> Table:
        await stack_shoe(self.db, place, cards, now=self.clock.now(), slot=member.id)
        table, _ = await self.tables.bet(self.caller(member, place), Bet(bet * CHIP, member.id))
        return table

    async def deal(self, cards: str, *members: Member, bet: int = 10, place: Place = HERE) -> Table:
        """A round for these members, or for Ann alone."""
        members = members or (ANN,)
        await self.stack(cards, place)
        if len(members) > 1:
            await self.tables.open(self.caller(members[0], place))
        for member in members:
            table = await self.bet(member, bet, place)
        if table.bets:
            table = await self.tables.deal(self.caller(members[0], place), table.number + 1)
        return table

    async def click(self, member: Member, action: str, shown: Table) -> Table:
        """Press a button of the table as it was `shown`."""
        caller = self.caller(member, shown.place)
        return await self.tables.move(
            caller, shown.number, step_shown(shown), Action(action), slot=shown.slot
        )

    async def play(self, member: Member, actions: str, place: Place = HERE) -> Table:
        table = await self.tables.current(self.caller(member, place))
        for action in actions.split():
            table = await self.click(member, action, table)
        return table

    async def wallet(self, member: Member, place: Place = HERE) -> Wallet:
        wallet, _ = await self.cashier.balance(place, member.id)
        return wallet

    async def chips(self, member: Member, place: Place = HERE) -> float:
        return (await self.wallet(member, place)).balance / CHIP

    async def set_chips(self, member: Member, chips: int, place: Place = HERE) -> None:
        await self.admin.adjust(self.caller(BOSS, place), Kind.SET, member, chips * CHIP, "")

    async def give(self, giver: Member, taker: Member, chips: int, place: Place = HERE) -> None:
        await self.cashier.give(self.caller(giver, place), taker, chips * CHIP)

    async def configure(self, layer: Place | None = None, **changes: object) -> None:
        layer = layer or Place(GUILD)
        await self.configuration.configure(self.caller(BOSS, layer), layer, changes)

    async def download(self, member: Member, place: Place = HERE) -> dict:
        files = []

        async def send(name: str, data: bytes) -> None:
            files.append(data)

        await self.privacy.download(self.caller(member, place), 2**20, send)
        [data] = files
        return json.loads(data)

    async def empty(self) -> None:
        async def work(tx):
            for table in await guild_tables(tx):
                await tx.run(f"DELETE FROM {table}")

        await self.db.write(GUILD, work)

    async def rows(self, sql: str, *values: object) -> list[tuple]:
        return list(await self.db.read(lambda tx: tx.all(sql, *values)))

    async def execute(self, sql: str, *values: object) -> None:
        await self.db.write(GUILD, lambda tx: tx.run(sql, *values))
