"""Hints, reviews of past rounds, statistics and drills. No move waits for any of them."""

import asyncio
import logging
import random
import secrets
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, zip_longest
from typing import NamedTuple
from weakref import WeakValueDictionary

from cachetools import FIFOCache, LRUCache

from bot.casino.history import rounds as history
from bot.casino.history.all_time import AllTime, find_record
from bot.casino.history.reviews import Review, add_review, count_rounds_after
from bot.casino.history.round_log import RoundLog
from bot.casino.history.rounds import PastRound, Stats
from bot.casino.tables.table import Table
from bot.clock import Scheduler
from bot.features.coach import drills, solver_calls
from bot.features.coach.drills import Question
from bot.features.coach.findings import Advice, Solution, Verdict
from bot.features.coach.worker import Priority, Worker
from bot.game.hand import Action
from bot.game.rules import Rules
from bot.refusal import Refusal
from bot.runtime.caller import Caller
from bot.runtime.waiting import done_within
from bot.store.base import StoreError, T, Tx
from bot.store.service import Service
from bot.strategy.position import UP_CARDS, position_of

log = logging.getLogger(__name__)

HISTORY_PAGE = 3
CHARTED_ROUNDS = 200
REVIEW_BATCH = 50
ROUNDS_A_CALL = 10
BATCHES_ON_REQUEST = 10
REVIEW_EVERY_SECONDS = 1
MAX_MEMBERS_TO_REVIEW = 1000
SOLUTIONS_KEPT = 256
SPARE_SECONDS = 1.5
"""How long a screen waits for an optional line. This is short enough to need no deferral."""


class Drill(NamedTuple):
    question: Question
    actions: tuple[Action, ...]
    owed: int


class Report(NamedTuple):
    all_time: AllTime
    stats: Stats | None
    """None until they play in this season."""
    winnings: list[int]
    """Their running total over the season's latest rounds; empty if all have been pruned."""
    to_review: int
    """How many rounds still await review. Rounds that were pruned unreviewed do not count."""


@dataclass
class Coach(Service):
    def __post_init__(self) -> None:
        self._scheduler = Scheduler(self.clock)
        self._rng = random.Random(secrets.token_hex())  # tests make `secrets` repeatable
        self._worker = Worker(self.clock)
        self._solutions: LRUCache[Rules, Solution] = LRUCache(SOLUTIONS_KEPT)
        self._to_review: FIFOCache[tuple[int, int], None] = FIFOCache(MAX_MEMBERS_TO_REVIEW)
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    async def close(self) -> None:
        await self._scheduler.close()
        self._worker.close()

    async def hint(self, table: Table | None, user_id: int, number: int) -> tuple[Advice, int]:
        """Advice for the member's hand as it is now, and the bet that its values are shares of."""
        if not (table and table.round_log and table.open_round and table.number == number):
            raise Refusal("stale")
        if not table.settings.hints:
            raise Refusal("turned_off", setting="hints")
        seat = table.seat_of(user_id)
        if seat is None or seat not in table.open_round.to_move:
            raise Refusal("no_move")
        position = position_of(table.open_round, seat, table.round_log.unseen)
        advice = await self._worker.run(
            user_id, solver_calls.advise, position, table.affordable(seat), priority=Priority.HINT
        )
        return advice, table.players[seat].bet

    async def mistakes(self, user_id: int, round_log: RoundLog, seat: int) -> list[Verdict]:
        """The mistakes that a seat made in a round that is over."""
        verdicts = await self._worker.run(user_id, solver_calls.judge, round_log, seat)
        return [verdict for verdict in verdicts if verdict.is_mistake]

    async def player_ev(self, rules: Rules) -> float | None:
        """The player's expected return, or None if the solver needs more than `SPARE_SECONDS`."""
        solution = self._solutions.get(rules) or await self._if_soon(lambda: self.solve(rules))
        return solution.player_ev if solution else None

    async def _if_soon(self, work: Callable[[], Awaitable[T]]) -> T | None:
        """None if `work` is refused or late. Late work goes on, for the next request to use."""
        outcome: asyncio.Future[T | None] = asyncio.get_running_loop().create_future()

        async def run() -> None:
            found = None
            try:
                with suppress(Refusal, StoreError):
                    found = await work()
            finally:
                outcome.set_result(found)

        self._scheduler.start(run)
        return outcome.result() if await done_within(self.clock, SPARE_SECONDS, outcome) else None

    async def solve(self, rules: Rules, asker: int | None = None) -> Solution:
        """New rules take most of a second, so each up card is a call, and hints go in between."""
        async with self._lock(rules):
            if rules not in self._solutions:
                for up in UP_CARDS:
                    await self._worker.run(asker, solver_calls.solve_against, rules, up)
                self._solutions[rules] = await self._worker.run(asker, solver_calls.solve, rules)
            return self._solutions[rules]

    def _lock(self, key: Hashable) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())

    async def history(
        self, guild_id: int, user_id: int, page: int
    ) -> tuple[list[tuple[PastRound, list[Verdict] | None]], bool]:
        """A page of rounds, newest first, judged if that is quick; and whether there is another."""
        rounds = await self.db.read(
            lambda tx: history.latest_rounds(
                tx, guild_id, user_id, page * HISTORY_PAGE, HISTORY_PAGE + 1
            )
        )
        shown = rounds[:HISTORY_PAGE]
        verdicts = await self._if_soon(lambda: self._judge(user_id, shown))
        return list(zip_longest(shown, verdicts or ())), len(rounds) > len(shown)

    async def stats(self, guild_id: int, user_id: int, *, review: bool = True) -> Report | None:
        if review:
            await self.review_new_rounds(guild_id, user_id)

        async def work(tx: Tx) -> Report | None:
            all_time = await find_record(tx, guild_id, user_id)
            if all_time is None:
                return None
            stats = await history.find_stats(tx, guild_id, user_id)
            if stats is None:
                return Report(all_time, None, [], 0)
            return Report(
                all_time,
                stats,
                await history.winnings(tx, guild_id, user_id, stats.first_round, CHARTED_ROUNDS),
                await count_rounds_after(tx, guild_id, user_id, stats.reviewed_to),
            )

        return await self.db.read(work)

    async def review_new_rounds(self, guild_id: int, user_id: int) -> None:
        """Reviews run on request, so they never slow play. A long one ends in the background."""
        await self._if_soon(lambda: self._review_batches(guild_id, user_id, BATCHES_ON_REQUEST))

    async def _review_batches(self, guild_id: int, user_id: int, batches: int) -> None:
        """A request that finds a review under way waits for that one instead."""
        lock = self._lock((guild_id, user_id))
        is_under_way = lock.locked()
        async with lock:
            if is_under_way:
                return
            for _ in range(batches):
                if not await self._review(guild_id, user_id):
                    return
        self._review_later(guild_id, user_id)

    def _review_later(self, guild_id: int, user_id: int) -> None:
        """If a full queue drops a member, their review resumes when they next ask for it."""
        self._to_review[guild_id, user_id] = None
        if not self._scheduler.is_waiting("review"):
            self._scheduler.later("review", REVIEW_EVERY_SECONDS, self._review_next)

    async def _review_next(self) -> None:
        if not self._to_review:
            return
        member, _ = self._to_review.popitem()
        if self._to_review:
            self._scheduler.later("review", REVIEW_EVERY_SECONDS, self._review_next)
        try:
            await self._review_batches(*member, batches=1)
        except (Refusal, StoreError) as error:
            log.info("A review was put off: %s", error)

    async def _judge(self, user_id: int, rounds: list[PastRound]) -> list[list[Verdict]]:
        judged: list[list[Verdict]] = []
        while left := rounds[len(judged) : len(judged) + ROUNDS_A_CALL]:
            seats = [(past.round_log, past.seat) for past in left]
            judged += await self._worker.run(user_id, solver_calls.judge_some, seats)
        return judged

    async def _review(self, guild_id: int, user_id: int) -> bool:
        """Add the next batch of rounds to the member's statistics; true if more may be waiting."""

        async def unreviewed(tx: Tx) -> tuple[int, list[PastRound]]:
            stats = await history.find_stats(tx, guild_id, user_id)
            if stats is None:
                return 0, []
            done = stats.reviewed_to
            return done, await history.rounds_after(tx, guild_id, user_id, done, REVIEW_BATCH)

        reviewed_to, rounds = await self.db.read(unreviewed)
        if not rounds:
            return False
        expected = 0.0
        for past in rounds:
            record = past.round_log.record
            expected += record.bets[past.seat] * (await self.solve(record.rules, user_id)).player_ev
        verdicts = list(chain.from_iterable(await self._judge(user_id, rounds)))
        mistakes = [verdict for verdict in verdicts if verdict.is_mistake]
        review = Review(
            last_round=rounds[-1].id,
            rounds=len(rounds),
            net=sum(past.round_log.results[past.seat].net for past in rounds),
            decisions=len(verdicts),
            best_decisions=len(verdicts) - len(mistakes),
            expected=expected,
            given_up=sum((mistake.cost for mistake in mistakes), 0.0),
        )

        missed = [Question.of(each.advice.position) for each in mistakes if not each.timed_out]

        async def store(tx: Tx) -> None:
            if await add_review(tx, guild_id, user_id, reviewed_to, review):
                for question in missed:
                    await drills.mark(tx, guild_id, user_id, question, right=False)

        await self.db.write(guild_id, store)
        return len(rounds) == REVIEW_BATCH

    async def drill(self, caller: Caller, rules: Rules, last: str = "") -> Drill:
        owed = await self.db.read(lambda tx: drills.owed_by(tx, caller.guild_id, caller.member.id))
        owed = [question for question in owed if question.position(rules)]
        question = drills.choose(owed, last, self._rng)
        position = question.position(rules)
        assert position
        return Drill(question, position.actions, len(owed))

    async def mark_answer(
        self, caller: Caller, rules: Rules, question: Question, answer: Action
    ) -> Advice:
        position = question.position(rules)
        if position is None or answer not in position.actions:
            raise Refusal("stale")  # the table's rules changed since it was asked
        advice = await self._worker.run(
            caller.member.id, solver_calls.advise, position, position.actions
        )
        right = answer in (advice.best, advice.usual)
        await self.db.write(
            caller.guild_id,
            lambda tx: drills.mark(tx, caller.guild_id, caller.member.id, question, right=right),
        )
        return advice
