"""An evening in one channel: people at the real table service, on the virtual clock."""

import asyncio
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

from bot.casino.tables.betting import Bet
from bot.casino.tables.dealer import seat_steps
from bot.casino.tables.storage import saved_tables
from bot.casino.tables.table import SHARED, Table
from bot.clock import MINUTE
from bot.game.chips import CHIP
from bot.game.hand import Action
from bot.game.round import Phase
from bot.game.rules import Rules
from bot.refusal import Refusal
from bot.runtime.caller import Member
from bot.strategy.chart import chart
from bot.strategy.position import read_chart
from tests.benchmarks.rig import Plan, Row
from tests.support.casino import Casino, problems_of

CLICK_SECONDS = (2, 6)
AWAY_SECONDS = (1 * MINUTE, 3 * MINUTE)
BET = 10 * CHIP

_chart = cache(lambda: chart(Rules()))


class Crowd(NamedTuple):
    people: int
    chance_of_leaving: float = 0
    """For each hand. They leave as it is dealt, which is the worst moment for the others."""
    takes_solo: bool = False
    idlers: int = 0
    """More people, who always bet and never move."""


@dataclass
class _Person:
    member: Member
    is_idler: bool
    slot: int = SHARED
    """Of the table that they are watching."""
    plan: tuple | None = None
    timer: object = None
    dealt: tuple | None = None
    back_at: float = 0


class Evening(Casino):
    def __init__(self, file: Path, crowd: Crowd, seed: int = 1) -> None:
        super().__init__(str(file))
        self.refused_bets = 0
        self._crowd, self._random = crowd, Random(seed)
        self._shown: dict[int, Table] = {}
        self._people = [
            _Person(Member(number + 1, f"Member {number}"), number >= crowd.people)
            for number in range(crowd.people + crowd.idlers)
        ]

    async def hands_a_minute(self, minutes: int, **settings: object) -> float:
        """For each player but the idlers."""
        async with self:
            await self.configure(starting_chips=10**6 * CHIP, **settings)
            for person in self._people:
                self._look(person)
            await self.clock.advance(minutes * MINUTE)
            assert await problems_of(self.db) == []
            sql = "SELECT COUNT(*) FROM seats WHERE user_id <= ?"
            [(hands,)] = await self.rows(sql, self._crowd.people)
        return hands / self._crowd.people / minutes

    def _hear(self, commit) -> None:
        for table, is_minor in saved_tables(commit):
            if not is_minor:
                self._show(table)

    def _show(self, table: Table) -> None:
        self._shown[table.slot] = table
        for person in self._people:
            if person.slot == table.slot:
                self._look(person)

    def _look(self, person: _Person) -> None:
        """Whenever the table gives them something new to do, they take 2 to 6 s to click."""
        table, now = self._shown.get(person.slot), self.clock.now()
        seat = table.seat_of(person.member.id) if table else None
        if seat is not None and person.dealt != (person.slot, table.number):
            person.dealt = (person.slot, table.number)
            if self._random.random() < self._crowd.chance_of_leaving:
                person.back_at = now + self._random.uniform(*AWAY_SECONDS)
        plan = self._plan(person, table, seat)
        if plan != person.plan:
            if person.timer:
                person.timer.cancel()
            wait = max(0, person.back_at - now) + self._random.uniform(*CLICK_SECONDS)
            person.plan, person.timer = plan, None
            if plan:
                person.timer = self.clock.call_later(
                    wait, lambda: asyncio.ensure_future(self._click(person))
                )

    def _plan(self, person: _Person, table: Table | None, seat: int | None) -> tuple | None:
        if table and table.bet_of(person.member.id):
            return ("solo",) if self._crowd.takes_solo else None
        if table and (state := table.open_round) and seat is not None:
            is_theirs = seat in state.to_move and not person.is_idler
            return ("move", table.number, seat_steps(state)[seat]) if is_theirs else None
        return ("bet", person.dealt)

    async def _click(self, person: _Person) -> None:
        caller, table = self.caller(person.member), self._shown.get(person.slot)
        kind, person.plan = person.plan[0], None
        if kind == "move":
            self._show(
                await self.click(person.member, by_the_chart(table, person.member.id), table)
            )
            return
        bet = Bet(BET, person.member.id, was_waiting=True) if kind == "solo" else Bet(BET)
        try:
            table, _ = await self.tables.bet(caller, bet)
        except Refusal:
            self.refused_bets += 1
            self._look(person)
        else:
            person.slot = table.slot
            self._show(table)


def by_the_chart(table: Table, user_id: int) -> Action:
    state, seat = table.open_round, table.seat_of(user_id)
    if state.phase is Phase.ACE:
        return Action.DECLINE
    cards = state.seats[seat].hands[state.active_hand(seat)].cards
    return read_chart(_chart(), cards, state.dealer[0], state.actions(seat))


TARGETS = {
    "alone": (Crowd(1), 6.2),
    "3 at one table": (Crowd(3), 4.0),
    "7 at one table": (Crowd(7), 3.3),
    "7, each with a 10% chance a hand of leaving for 1 to 3 minutes": (Crowd(7, 0.1), 1.7),
    "25 in one channel, who take Play solo": (Crowd(25, takes_solo=True), 5.6),
}
BESIDE_AN_IDLER = 0.8
PLAYER_MINUTES = 2500


async def evening(plan: Plan) -> list[Row]:
    async def play(crowd: Crowd) -> tuple[float, int]:
        run = Evening(plan.folder / f"evening-{'-'.join(map(str, crowd))}.db", crowd)
        pace = await run.hands_a_minute(plan.size(PLAYER_MINUTES) // crowd.people)
        return pace, run.refused_bets

    rows, paces = [], {}
    for name, (crowd, target) in TARGETS.items():
        paces[crowd], refused = await play(crowd)
        found = f"{paces[crowd]:.2f}, and {refused} bets refused"
        is_met = round(paces[crowd], 1) >= target and not refused
        rows.append(Row(f"hands a player a minute: {name}", found, f"at least {target}", is_met))
    share = (await play(Crowd(3, idlers=1)))[0] / paces[Crowd(3)]
    name, target = "3, beside one who always bets and never moves", f"{BESIDE_AN_IDLER:.0%}"
    return [*rows, Row(name, f"{share:.0%} of their pace", target, share >= BESIDE_AN_IDLER)]
