"""Who wins by points over 90 virtual days, and what a board of points costs.

Both run the real services in this process, on SQLite, without Discord.
"""

import asyncio
import time
from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from random import Random
from statistics import mean, median
from typing import NamedTuple

from bot.casino.bank.amounts import Amount, Share
from bot.casino.settings.days import day_of, day_start, monday_of
from bot.casino.tables.betting import Bet
from bot.casino.tables.points import HANDS_A_DAY, Play, ScoredHand
from bot.casino.tables.storage import tournament_tables
from bot.casino.tables.table import Table
from bot.clock import HOUR, MINUTE
from bot.features.leaderboard.best_days import score_of
from bot.features.leaderboard.boards import POINT_BOARDS, SEASON_BOARDS, Board, Scores, period_of
from bot.features.leaderboard.past_seasons import winners
from bot.features.points.charts import DEFAULT_CHART
from bot.features.points.scoring import ranks_of
from bot.features.points.storage import DailyTen
from bot.features.welcome.set_up import Evening
from bot.game.chips import CHIP
from bot.game.hand import Action
from bot.runtime.caller import Member
from bot.strategy.position import position_of, read_chart
from tests.benchmarks.rig import Plan, Row, ratio
from tests.support.casino import BOSS, GUILD, HERE, Casino, problems_of

DAYS = 90
QUICK_DAYS = 32
"""Enough for one season to end."""
EVENING = Evening("America/New_York")
IMPORTED = range(10_000, 13_000)
SCORING_MEMBERS = 10_000


class Means(NamedTuple):
    bet: Amount
    wallet: int | None = None
    """What the import gives them."""


POOR, RICH = Means(CHIP), Means(1000 * CHIP, 10**9 * CHIP)


class Habit(NamedTuple):
    kind: str
    accuracy: float
    """The share of decisions that follow the chart."""
    attendance: float
    means: Means = POOR
    hands: int = 12

    def with_other_means(self) -> "Habit":
        return self._replace(means={POOR: RICH, RICH: POOR}.get(self.means, self.means))


HABITS = [
    *[Habit("only claims", 0, 1, hands=0)] * 3,
    *[Habit("bets everything", 0.9, 0.8, Means(Share.ALL, each)) for each in (None, RICH.wallet)],
    *[Habit("by the chart", 1, 0.8, means) for means in (POOR, POOR, RICH, RICH)],
    *[Habit("90% right", 0.9, 0.8, means) for means in (POOR, RICH)],
    Habit("70% right, every day", 0.7, 1, RICH),
]
NEWCOMER = Habit("newcomer by the chart", 1, 1, Means(10 * CHIP))
"""One joins each Monday, and plays for that week."""


class Outcome(NamedTuple):
    """Each list of winners has a member's id once for each win."""

    tens: list[tuple[int, str, int]]
    """The member, day and points of each finished ten."""
    weeks: list[list[int]]
    seasons: list[int]
    tournaments: list[int]


class Server:
    """An admin imports the wallets and uses Set up. After that, only members do anything."""

    def __init__(self, casino: Casino, habits: list[Habit]) -> None:
        self.casino = casino
        self.habits = {Member(100 + n, f"Member {n}"): habit for n, habit in enumerate(habits)}
        self.kinds = {member.id: habit.kind for member, habit in self.habits.items()}
        self.crowned: set[int] = set()
        self._random = Random(1)

    async def run(self, days: int) -> Outcome:
        casino, weeks, newcomer = self.casino, [], {}
        balances = {user_id: self._random.randrange(10**8) * CHIP for user_id in IMPORTED}
        balances |= {m.id: h.means.wallet for m, h in self.habits.items() if h.means.wallet}
        await casino.balances.set_all(casino.caller(BOSS), balances)
        await casino.welcome.set_up(casino.caller(BOSS), EVENING)
        first_day = day_of(casino.clock.now(), EVENING.zone)
        for today in (first_day + timedelta(days=passed) for passed in range(days)):
            if today == monday_of(today):
                member = Member(500 + len(self.kinds), f"Newcomer {len(self.kinds)}")
                newcomer, self.kinds[member.id] = {member: NEWCOMER}, NEWCOMER.kind
            await self._live_through(today, self.habits | newcomer)
            if newcomer and today.weekday() == 6:
                scores = Scores.points(GUILD, Board.WEEK_POINTS, today, 0)
                weeks.append(await casino.db.read(scores.first_place))
        tens = "SELECT user_id, day, points FROM daily_tens WHERE season > 0 ORDER BY 1, 2"
        won = [await self._winners(column) for column in ("seasons_won", "tournaments_won")]
        return Outcome(await casino.rows(tens), weeks, *won)

    async def _winners(self, column: str) -> list[int]:
        rows = await self.casino.rows(f"SELECT user_id, {column} FROM records ORDER BY 1")
        return list(Counter(dict(rows)).elements())

    async def _live_through(self, today: date, habits: dict[Member, Habit]) -> None:
        present = {m: h for m, h in habits.items() if self._random.random() < h.attendance}
        await self._wait_until(day_start(today, EVENING.zone) + 12 * HOUR)
        for member, habit in present.items():
            await self._visit(member, habit)
        await self._wait_until(day_start(today, EVENING.zone) + EVENING.hour * HOUR - MINUTE)
        for number in await self.casino.tournaments.unfinished(GUILD):
            await self._play_tournament(number, {m: h for m, h in present.items() if h.hands})
        await self._wait_until(day_start(today + timedelta(days=1), EVENING.zone) + MINUTE)

    async def _wait_until(self, moment: int) -> None:
        await self.casino.clock.advance(moment - self.casino.clock.now())

    async def _visit(self, member: Member, habit: Habit) -> None:
        casino = self.casino
        await casino.cashier.daily(casino.caller(member))
        for _ in range(habit.hands):
            if (await casino.wallet(member)).balance < CHIP:
                return  # A member who has lost everything leaves for the day.
            bet = Bet(habit.means.bet, member.id)
            table, _ = await casino.tables.bet(casino.caller(member), bet)
            if table.players[0].has_crown:
                self.crowned.add(member.id)
            while table.open_round:
                table = await self._move(member, habit, table)

    async def _move(self, member: Member, habit: Habit, table: Table) -> Table:
        seat, action = table.seat_of(member.id), Action.DECLINE
        allowed = table.affordable(seat)
        position = position_of(table.open_round, seat, table.round_log.unseen)
        if not position.facing_ace:
            action = read_chart(DEFAULT_CHART, position.hand, position.up, allowed)
        if self._random.random() >= habit.accuracy:
            action = self._random.choice(sorted(set(allowed) - {action}) or [action])
        return await self.casino.click(member, action, table)

    async def _play_tournament(self, number: int, habits: dict[Member, Habit]) -> None:
        casino, members = self.casino, {member.id: member for member in habits}
        for member in habits:
            await casino.tournaments.enter(casino.caller(member), number)
        while await casino.tournaments.unfinished(GUILD):
            await casino.clock.advance(1)
            for table in await casino.db.read(lambda tx: tournament_tables(tx, HERE.channel_id)):
                if table.is_live and not table.open_round:
                    for stack in table.tournament.awaited:
                        bet = Bet(table.settings.min_bet)
                        await casino.tables.bet(casino.caller(members[stack.user_id]), bet)
                while state := table.open_round:
                    member = members[table.players[state.to_move[0]].user_id]
                    table = await self._move(member, habits[member], table)

    async def medallists(self) -> set[int]:
        """Everyone who was named in a season's results, on any board."""
        return {
            row.user_id
            for season in range(1, await self.casino.seasons.current(GUILD))
            for board in SEASON_BOARDS
            for row in await self.casino.db.read(
                partial(winners, guild_id=GUILD, season=season, board=board)
            )
        }

    def tally(self, user_ids: Iterable[int]) -> str:
        counts = Counter(self.kinds.get(user_id, "imported") for user_id in user_ids)
        return "; ".join(f"{kind}: {count}" for kind, count in counts.most_common())


async def ninety_days(plan: Plan) -> list[Row]:
    days = QUICK_DAYS if plan.is_quick else DAYS
    async with Casino(str(plan.folder / "ninety-days.db")) as casino:
        server = Server(casino, HABITS)
        outcome = await server.run(days)
        rows = await _findings(server, outcome)
    return [*rows, await _with_other_means(plan.folder, days, outcome)]


async def _findings(server: Server, outcome: Outcome) -> list[Row]:
    casino, by_kind = server.casino, defaultdict(list)
    for user_id, _, points in outcome.tens:
        by_kind[server.kinds[user_id]].append(points)
    weekly = [user_id for first in outcome.weeks for user_id in first]
    honoured = {*weekly, *outcome.seasons, *outcome.tournaments, *server.crowned}
    honoured |= await server.medallists()
    idle = honoured - {user_id for (user_id,) in await casino.rows("SELECT user_id FROM seats")}
    newcomers = sum(server.kinds.get(user_id) == NEWCOMER.kind for user_id in weekly)
    richest = await casino.db.read(lambda tx: Scores.past(GUILD, Board.CHIPS, 1).page(tx, 0))
    seasons, problems = await casino.seasons.current(GUILD) - 1, await problems_of(casino.db)
    return [
        Row("the ten richest when season 1 ended", server.tally(r.user_id for r in richest[:10])),
        Row(f"winners of {seasons} seasons", server.tally(outcome.seasons)),
        Row(f"winners of {len(outcome.weeks)} full weeks", server.tally(weekly)),
        Row(
            f"{len(outcome.tournaments)} winners of tournaments", server.tally(outcome.tournaments)
        ),
        Row(
            "members with a win, a crown or a medal who never played",
            f"{len(idle)} of {len(honoured)}",
            "none",
            not idle and bool(outcome.seasons),
        ),
        Row("newcomers who won their first week", str(newcomers), "any", newcomers > 0),
        *(
            Row(f"a finished ten: {kind}", f"{mean(points):.1f} points, in {len(points)} tens")
            for kind, points in by_kind.items()
        ),
        Row("problems in the audit", str(len(problems)), "none", not problems),
    ]


async def _with_other_means(folder: Path, days: int, first: Outcome) -> Row:
    """The same days, cards and decisions again, with the rich regulars poor and the poor rich."""
    async with Casino(str(folder / "other-means.db")) as casino:
        second = await Server(casino, [habit.with_other_means() for habit in HABITS]).run(days)
    changed = len(set(first.tens) - set(second.tens))
    same_winners = first._replace(tens=[]) == second._replace(tens=[])
    return Row(
        "with the regulars' wallets and bets exchanged",
        f"{changed} of {len(first.tens)} tens differ; "
        f"{'the same' if same_winners else 'other'} winners",
        "no difference",
        first == second,
    )


async def boards(plan: Plan) -> list[Row]:
    random, members = Random(1), range(1, plan.size(SCORING_MEMBERS) + 1)
    async with Casino(str(plan.folder / "boards.db")) as casino:
        balances = {user_id: random.randrange(10**6) * CHIP for user_id in members}
        await casino.balances.set_all(casino.caller(BOSS), balances)
        today = day_of(casino.clock.now(), "UTC")
        await casino.db.write(GUILD, lambda tx: _seed_scores(tx, members, today, random))
        timed = (Board.NET, Board.CHIPS, *POINT_BOARDS)
        turns = {board: [] for board in timed}
        for _ in range(21):
            askers = random.sample(members, 10)
            for board in timed:
                turns[board].append(median([await _ask(casino, each, board) for each in askers]))
        tenths = [await _rank_tenth(casino, each, today) for each in random.sample(members, 100)]
    rows, net = [], turns[Board.NET][1:]  # The first turn warms up.
    for board in timed[1:]:
        times, spread = ratio(turns[board][1:], net)
        found = f"{spread}: {median(turns[board][1:]):.2f} ms, net winnings {median(net):.2f} ms"
        measure = f"the board `{board}` and one's own rank, of {len(members):,}"
        target = ("at most 1.25 x", times <= 1.25) if board in POINT_BOARDS else ()
        rows.append(Row(measure, found, *target))
    return [*rows, Row("the two exact ranks under a tenth hand", f"{median(tenths):.2f} ms")]


async def _rank_tenth(casino: Casino, user_id: int, today: date) -> float:
    ten = DailyTen(GUILD, user_id, today, 0, 1, [ScoredHand(0, Play.RIGHT, 0)] * HANDS_A_DAY)
    started = time.process_time()
    assert await casino.db.read(lambda tx: ranks_of(tx, ten))
    return 1000 * (time.process_time() - started)


async def _ask(casino: Casino, user_id: int, board: Board) -> float:
    """Milliseconds of this process's CPU, in all its threads."""
    await asyncio.sleep(0)
    started = time.process_time()
    found = await casino.leaderboard.page(HERE, user_id, board, None, 0)
    assert found.own
    return 1000 * (time.process_time() - started)


async def _seed_scores(tx, members: range, today: date, random: Random) -> None:
    await tx.run("UPDATE wallets SET name = 'Member'")
    zeros = "hands, wins, pushes, blackjacks, streak, best_streak, worst_streak, best_win"
    await tx.insert_many(
        f"stats (guild_id, user_id, first_round, reviewed_to, rounds, net, {zeros})",
        [(GUILD, each, 0, 0, 10, random.randrange(10**6), *[0] * 8) for each in members],
    )
    played = {Board.TODAY: 1, Board.WEEK_POINTS: 6, Board.POINTS: 20}
    earlier = {
        Board.TODAY: today - timedelta(days=1),
        Board.WEEK_POINTS: today - timedelta(weeks=1),
    }
    await tx.insert_many(
        "point_scores (guild_id, user_id, board, period, score)",
        [
            (GUILD, each, board.value, period_of(board, day, season), score)
            for board, days in played.items()
            for day, season in ((today, 1), (earlier.get(board, today), 0))
            for each in members
            for score in [score_of(random.randint(8, 19) for _ in range(days))]
        ],
    )
