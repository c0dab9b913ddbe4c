"""How a member's daily ten stands, and the solver's part in scoring it.

A hand is scored by the chart as it is paid. One that left the chart is marked in the database, and
the solver looks at it afterwards: if the move was the best for the exact cards, it gets its point.
"""

import logging
from collections import ChainMap
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import partial
from typing import NamedTuple

from cachetools import FIFOCache

from bot.casino.bank.accounts import peek_wallet
from bot.casino.bank.ledger import Ledger
from bot.casino.history.rounds import PastRound, rounds_after
from bot.casino.settings.days import day_of, next_day_start
from bot.casino.settings.layers import load_settings
from bot.casino.tables.dealer import Moment, dealer_for
from bot.casino.tables.points import Play, ScoredHand, TenResult, WrongMove
from bot.casino.tables.service import Tables
from bot.casino.tables.storage import saved_tables, tables_naming
from bot.casino.tables.table import Table
from bot.clock import Scheduler
from bot.features.coach.service import SOLUTIONS_KEPT, Coach
from bot.features.points import storage
from bot.features.points.charts import DEFAULT_CHART, DEFAULT_RULES, chart_rules
from bot.features.points.rule import play_by_solver
from bot.features.points.scoring import Scoring, latest_tens, ranks_of, ten_in_play
from bot.features.points.storage import DailyTen, SolverNeeded
from bot.game.rules import Rules
from bot.refusal import Refusal
from bot.runtime.caller import Place
from bot.runtime.keyed_loop import KeyedLoop
from bot.runtime.shards import Shards
from bot.store.base import Tx
from bot.store.commits import Commit
from bot.store.service import Service, reads
from bot.strategy.position import Chart

log = logging.getLogger(__name__)

JUDGE_AFTER_SECONDS = 1
"""By then the result has been shown, so an edit cannot overtake it."""
SOLVER_RETRY_SECONDS = 30
TENS_A_BATCH = 20

Judged = dict[int, tuple[Play, WrongMove | None]]
"""The solver's findings on one member's hands, by round."""


class Today(NamedTuple):
    ten: TenResult | None
    """None if the member has had their day's ten and it is not to be shown, as after a deletion."""
    next_ten_at: int


class DaysRecord(NamedTuple):
    """A member's finished tens, in all seasons."""

    best_day: int
    longest_run: int


@dataclass
class Points(Service):
    tables: Tables
    coach: Coach
    shards: Shards

    def __post_init__(self) -> None:
        self._charts = FIFOCache[Rules, Chart](SOLUTIONS_KEPT)
        self._solving: set[Rules] = set()
        self._scheduler = Scheduler(self.clock)
        self._judging = KeyedLoop(self.clock, "Judging the hands of server {}", self._judge_later)
        self._known_charts = ChainMap({DEFAULT_RULES: DEFAULT_CHART}, self._charts)
        self.tables.scorer = Scoring(self._known_charts)

    async def resume(self) -> None:
        for guild_id in await self.db.read(storage.guilds_with_tens_to_judge):
            if self.shards.own(guild_id):
                self._judging.wake(guild_id)

    async def close(self) -> None:
        await self._judging.close()
        await self._scheduler.close()

    def on_commit(self, commit: Commit) -> None:
        if commit.of(SolverNeeded):
            self._judging.wake_in(commit.guild_id, JUDGE_AFTER_SECONDS)
        for table, _ in saved_tables(commit):
            if table.is_live and not table.tournament:
                self._prepare_chart(chart_rules(table.settings.rules))

    @reads
    async def today(self, tx: Tx, guild_id: int, user_id: int) -> Today:
        now, zone = int(self.clock.now()), (await load_settings(tx, Place(guild_id))).time_zone
        wallet = await peek_wallet(Ledger(tx, now), guild_id, user_id, 0)
        latest = await latest_tens(tx, guild_id, [user_id], day_of(now, zone))
        ten = ten_in_play(wallet, latest.get(user_id), zone, now)
        next_at = wallet.next_ten_at if now < wallet.next_ten_at else next_day_start(now, zone)
        return Today(await _result(tx, ten) if ten else None, next_at)

    @reads
    async def counts(self, tx: Tx, guild_id: int, user_id: int, table: Table) -> bool:
        """Whether the member's open hand at this table is one of their daily ten."""
        now, zone, seat = int(self.clock.now()), table.settings.time_zone, table.seat_of(user_id)
        if table.tournament or seat is None or not table.round_log:
            return False
        wallet = await peek_wallet(Ledger(tx, now), guild_id, user_id, 0)
        latest = await latest_tens(tx, guild_id, [user_id], day_of(now, zone))
        ten = ten_in_play(wallet, latest.get(user_id), zone, now)
        return bool(ten and not ten.is_finished and table.round_log.may_score(seat, now))

    @reads
    async def finished(self, tx: Tx, guild_id: int, user_id: int, day: date) -> TenResult:
        ten = await storage.find_ten(tx, guild_id, user_id, day)
        if ten is None or not ten.is_finished:
            raise Refusal("ten_not_finished")
        return await _result(tx, ten)

    @reads
    async def record(self, tx: Tx, guild_id: int, user_id: int) -> DaysRecord | None:
        days = await storage.finished_days(tx, guild_id, user_id)
        run_up_to: dict[date, int] = {}
        for each in days:
            run_up_to[each.day] = run_up_to.get(each.day - timedelta(days=1), 0) + 1
        if not days:
            return None
        return DaysRecord(max(each.points for each in days), max(run_up_to.values()))

    async def judge_all(self, guild_id: int) -> bool:
        """Judge a server's waiting hands. Gives False if the solver could not take them."""
        try:
            while tens := await self.db.read(
                lambda tx: storage.tens_to_judge(tx, guild_id, TENS_A_BATCH)
            ):
                # One write for the batch, since the server's clicks wait behind each write.
                findings = {(ten.user_id, ten.day): await self._judge(ten) for ten in tens}
                store = partial(_store_judged, guild_id, findings, self.tables.moment())
                await self.db.write(guild_id, store, quick=True)
                if len(tens) < TENS_A_BATCH:
                    break  # Hands that have ended since will wake the loop again, all together.
        except Refusal as refusal:
            log.info("Judging hands was put off: %s", refusal)
            return False
        return True

    async def _judge_later(self, guild_id: int) -> float | None:
        return None if await self.judge_all(guild_id) else SOLVER_RETRY_SECONDS

    async def _judge(self, ten: DailyTen) -> Judged:
        judged: Judged = {}
        for hand in ten.hands:
            if not hand.play.awaits_solver:
                continue
            if past := await self.db.read(partial(_find_round, ten, hand.round_id)):
                mistakes = await self.coach.mistakes(ten.user_id, past.round_log, past.seat)
                judged[hand.round_id] = play_by_solver(mistakes)
            else:  # The round was pruned first, so nothing but the chart can speak against it.
                play = Play.MISTAKE if hand.play is Play.OFF_CHART else Play.RIGHT
                judged[hand.round_id] = play, None
        return judged

    def _prepare_chart(self, rules: Rules) -> None:
        """Solve a table's rules from its first bet, so that the chart is ready for the result."""
        if rules not in self._known_charts and rules not in self._solving:
            self._solving.add(rules)
            self._scheduler.start(self._solve, rules)

    async def _solve(self, rules: Rules) -> None:
        try:
            with suppress(Refusal):  # The table's next change asks again.
                self._charts[rules] = (await self.coach.solve(rules)).chart
        finally:
            self._solving.discard(rules)


async def _result(tx: Tx, ten: DailyTen) -> TenResult:
    return TenResult(ten.day, tuple(ten.hands), ranks=await ranks_of(tx, ten))


async def _find_round(ten: DailyTen, round_id: int, tx: Tx) -> PastRound | None:
    found = await rounds_after(tx, ten.guild_id, ten.user_id, round_id - 1, limit=1)
    return found[0] if found and found[0].id == round_id else None


async def _store_judged(
    guild_id: int, findings: dict[tuple[int, date], Judged], moment: Moment, tx: Tx
) -> None:
    """The tens are read again, since their members may have played on or deleted their data."""
    user_ids, first_day = [user_id for user_id, _ in findings], min(day for _, day in findings)
    tables = await tables_naming(tx, guild_id, *user_ids)
    for ten in await storage.tens_since(tx, guild_id, user_ids, first_day):
        if judged := findings.get((ten.user_id, ten.day)):
            points = ten.points
            ten.hands = _with_findings(ten.hands, judged)
            await storage.save_ten(tx, ten)
            if ten.is_finished and ten.points != points:
                await storage.update_scores(tx, ten.guild_id, ten.user_id)
            await _correct_results(tx, tables, ten, judged, moment)


def _with_findings(hands: Iterable[ScoredHand], judged: Judged) -> list[ScoredHand]:
    return [
        hand.judged(judged[hand.round_id][0])
        if hand.play.awaits_solver and hand.round_id in judged
        else hand
        for hand in hands
    ]


async def _correct_results(
    tx: Tx, tables: list[Table], ten: DailyTen, judged: Judged, moment: Moment
) -> None:
    """Save again each table whose result the solver has changed, which redraws it."""
    for table in tables:
        seat = table.seat_of(ten.user_id)
        if seat is None or not (shown := table.players[seat].ten) or shown.day != ten.day:
            continue
        right = replace(shown, hands=tuple(_with_findings(shown.hands, judged)))
        if finding := judged.get(shown.hands[-1].round_id):
            right = replace(right, wrong_move=finding[1])
        if _appearance(right) != _appearance(shown):
            ranks = await ranks_of(tx, ten) if shown.ranks else None
            table.players[seat].ten = replace(right, ranks=ranks)
            await dealer_for(tx, table, moment).save()


def _appearance(result: TenResult) -> object:
    """A mistake looks the same before and after the solver has confirmed it."""
    hands = [(hand.points, hand.play is Play.UNCHECKED) for hand in result.hands]
    return hands, result.wrong_move
