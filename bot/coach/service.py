"""The coach. Nothing here is on a click's path to the table."""

import logging
import random
from typing import NamedTuple

from cachetools import FIFOCache, LRUCache

from bot.caller import Caller
from bot.clock import Clock, Scheduler
from bot.coach import drills, jobs
from bot.coach.drills import Question
from bot.coach.findings import Advice, Verdict
from bot.coach.worker import Worker
from bot.game.hand import Action
from bot.game.payout import settle
from bot.game.rules import Rules
from bot.history import rounds as history
from bot.history.reviews import Review, add_review
from bot.history.rounds import PastRound, Stats
from bot.refusal import Refusal
from bot.store.base import Database, StoreError, Tx
from bot.strategy.position import Chart, fresh_position, position_of
from bot.tables.table import Table

log = logging.getLogger(__name__)

HISTORY_PAGE = 3
BANKROLL_ROUNDS = 200
REVIEW_BATCH = 50
"""Small, because a hint may be waiting behind it."""
BATCHES_ON_REQUEST = 10
REVIEW_EVERY_SECONDS = 1
MAX_MEMBERS_TO_REVIEW = 1000
EDGES_KEPT = 512


class Drill(NamedTuple):
    question: Question
    actions: tuple[Action, ...]
    owed: int


class Coach:
    def __init__(self, db: Database, clock: Clock, rng: random.Random | None = None) -> None:
        self._db = db
        self._rng = rng or random.Random()
        self._worker = Worker()
        self._scheduler = Scheduler(clock)
        self._edges: LRUCache[Rules, float] = LRUCache(EDGES_KEPT)
        self._to_review: FIFOCache[tuple[int, int], None] = FIFOCache(MAX_MEMBERS_TO_REVIEW)

    async def close(self) -> None:
        await self._scheduler.close()
        self._worker.close()

    async def hint(self, table: Table | None, user_id: int, number: int) -> tuple[Advice, int]:
        """Advice for the member's hand as it is now, and the bet that its values are per."""
        if not (table and table.round_log and table.open_round and table.number == number):
            raise Refusal("stale")
        if not table.settings.hints:
            raise Refusal("hints_off")
        seat = table.seat_of(user_id)
        if seat is None or seat not in table.open_round.to_move:
            raise Refusal("hint_not_your_turn")
        position = position_of(table.open_round, seat, table.round_log.unseen)
        advice = await self._worker.run(jobs.advise, position, table.affordable(seat))
        return advice, table.players[seat].bet

    async def player_ev(self, rules: Rules) -> float:
        if rules not in self._edges:
            self._edges[rules] = await self._worker.run(jobs.player_ev, rules)
        return self._edges[rules]

    async def chart(self, rules: Rules) -> Chart:
        return await self._worker.run(jobs.chart, rules)

    async def history(
        self, guild_id: int, user_id: int, page: int
    ) -> tuple[list[tuple[PastRound, list[Verdict]]], bool]:
        """A page of judged rounds, newest first, and whether there is another."""
        rounds = await self._db.read(
            lambda tx: history.latest_rounds(
                tx, guild_id, user_id, page * HISTORY_PAGE, HISTORY_PAGE + 1
            )
        )
        shown = rounds[:HISTORY_PAGE]
        return list(zip(shown, await self._judge(shown), strict=True)), len(rounds) > len(shown)

    async def stats(self, guild_id: int, user_id: int) -> tuple[Stats, list[int]] | None:
        """With the member's bankroll over their latest rounds."""
        await self.catch_up(guild_id, user_id)

        async def work(tx: Tx) -> tuple[Stats, list[int]] | None:
            stats = await history.find_stats(tx, guild_id, user_id)
            if stats is None:
                return None
            return stats, await history.bankroll(
                tx, guild_id, user_id, stats.first_round, BANKROLL_ROUNDS
            )

        return await self._db.read(work)

    async def catch_up(self, guild_id: int, user_id: int) -> None:
        """Review the member's new rounds. It waits to be asked for, so it costs play nothing."""
        for _ in range(BATCHES_ON_REQUEST):
            if not await self._review(guild_id, user_id):
                return
        self._review_later(guild_id, user_id)

    def _review_later(self, guild_id: int, user_id: int) -> None:
        """Whoever is pushed out of a full queue goes on when they next ask."""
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
            if await self._review(*member):
                self._review_later(*member)
        except (Refusal, StoreError) as error:
            log.info("A review was put off: %s", error)

    async def _judge(self, rounds: list[PastRound]) -> list[list[Verdict]]:
        if not rounds:
            return []
        return await self._worker.run(jobs.judge, [(past.round_log, past.seat) for past in rounds])

    async def _review(self, guild_id: int, user_id: int) -> bool:
        """Add the next batch of rounds to the member's statistics; true if more may be waiting."""

        async def unreviewed(tx: Tx) -> tuple[int, list[PastRound]]:
            stats = await history.find_stats(tx, guild_id, user_id)
            if stats is None:
                return 0, []
            done = stats.reviewed_to
            return done, await history.rounds_after(tx, guild_id, user_id, done, REVIEW_BATCH)

        reviewed_to, rounds = await self._db.read(unreviewed)
        if not rounds:
            return False
        verdicts = [verdict for judged in await self._judge(rounds) for verdict in judged]
        expected = 0.0
        for past in rounds:
            record = past.round_log.record
            expected += record.bets[past.seat] * await self.player_ev(record.rules)

        review = Review(
            last_round=rounds[-1].id,
            rounds=len(rounds),
            net=sum(settle(past.round_log.round)[past.seat].net for past in rounds),
            decisions=len(verdicts),
            best_decisions=sum(not verdict.cost for verdict in verdicts),
            expected=expected,
            given_up=sum((verdict.cost for verdict in verdicts), 0.0),
        )

        async def store(tx: Tx) -> None:
            is_ours = await add_review(tx, guild_id, user_id, reviewed_to, review)
            for verdict in verdicts if is_ours else ():
                is_missed = verdict.cost and not (verdict.timed_out or verdict.was_usual)
                if is_missed and (q := Question.of(verdict.position)):
                    await drills.mark(tx, guild_id, user_id, q, right=False)

        await self._db.write(guild_id, store)
        return len(rounds) == REVIEW_BATCH

    async def drill(self, caller: Caller, rules: Rules, last: str = "") -> Drill:
        owed = await self._db.read(lambda tx: drills.owed_by(tx, caller.guild_id, caller.member.id))
        question = drills.choose(owed, last, self._rng)
        return Drill(question, fresh_position(rules, *question).actions, len(owed))

    async def mark_answer(
        self, caller: Caller, rules: Rules, question: Question, answer: Action
    ) -> Advice:
        position = fresh_position(rules, *question)
        if answer not in position.actions:
            raise Refusal("stale")  # the table's rules changed since it was asked
        advice = await self._worker.run(jobs.advise_drill, position)
        right = answer in (advice.best, advice.usual)
        await self._db.write(
            caller.guild_id,
            lambda tx: drills.mark(tx, caller.guild_id, caller.member.id, question, right=right),
        )
        return advice
