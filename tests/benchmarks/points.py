"""Who wins by points over 90 virtual days, and what a board of points costs.

Both run the real services in this process, on SQLite, without Discord.
"""

import asyncio
import time
from collections import Counter, defaultdict
from contextlib import suppress
from datetime import date, timedelta
from random import Random
from statistics import mean, median
from typing import NamedTuple

from bot.casino.bank.amounts import Amount, Share
from bot.casino.settings.days import day_of, monday_of, next_day_start
from bot.casino.tables.betting import Bet
from bot.clock import DAY, HOUR
from bot.features.leaderboard.best_days import score_of
from bot.features.leaderboard.boards import POINT_BOARDS, Board, Scores, period_of
from bot.features.points.charts import DEFAULT_CHART
from bot.features.schedule.entry import Recurrence, Repeat
from bot.features.seasons.ending import SeasonPlan
from bot.features.tournaments.opening import Terms
from bot.game.chips import CHIP
from bot.game.hand import Action
from bot.refusal import Refusal
from bot.runtime.caller import Member
from bot.strategy.position import position_of, read_chart
from tests.benchmarks.rig import Plan, Row, ratio
from tests.support.casino import BOSS, GUILD, HERE, Casino, problems_of

DAYS = 90
IMPORTED = range(10_000, 13_000)
SCORING_MEMBERS = 10_000


class Habit(NamedTuple):
    kind: str
    accuracy: float
    """The share of decisions that follow the chart."""
    attendance: float
    bet: Amount | None
    """None for a member who only claims."""
    wallet: int | None = None
    """What the import gives them."""


HABITS = [
    *[Habit("only claims", 0, 1, None)] * 3,
    *[Habit("bets everything", 0.9, 0.8, Share.ALL, 10**6 * CHIP)] * 2,
    *[Habit("by the chart, bets 1", 1, 0.8, CHIP)] * 2,
    *[Habit("by the chart, rich, bets 1,000", 1, 0.8, 1000 * CHIP, 10**9 * CHIP)] * 2,
    *[Habit("90% right", 0.9, 0.8, 10 * CHIP)] * 2,
    *[Habit("70% right, every day", 0.7, 1, 10 * CHIP)] * 1,
]
NEWCOMER = Habit("newcomer by the chart", 1, 1, 10 * CHIP)
"""One joins each Monday, and plays for that week."""


async def set_up(casino: Casino) -> None:
    """A weekly tournament and a monthly season, after which no admin does anything."""
    admin, now = casino.caller(BOSS), int(casino.clock.now())
    weekly = Recurrence(now + DAY + 8 * HOUR, Repeat.WEEKLY)
    await casino.tournaments.plan(admin, Terms(fee=0, rounds=5, starts_in=600), weekly)
    monthly = Recurrence(now + 29 * DAY + 12 * HOUR, Repeat.MONTHLY)
    await casino.seasons.plan(casino.caller(BOSS), 1, monthly, SeasonPlan(keeps_wallets=True))


async def ninety_days(plan: Plan) -> list[Row]:
    random, days = Random(1), DAYS // 3 + 1 if plan.quick else DAYS
    habits = {Member(100 + n, f"Member {n}"): habit for n, habit in enumerate(HABITS)}
    async with Casino(str(plan.folder / "ninety-days.db")) as casino:
        balances = {user_id: random.randrange(10**8) * CHIP for user_id in IMPORTED}
        balances |= {each.id: habit.wallet for each, habit in habits.items() if habit.wallet}
        await casino.balances.set_all(casino.caller(BOSS), balances)
        await set_up(casino)
        kinds = {member.id: habit.kind for member, habit in habits.items()}
        weeks, newcomer = [], {}
        for _ in range(days):
            today = day_of(casino.clock.now(), "UTC")
            if today == monday_of(today):
                member = Member(500 + len(kinds), f"Newcomer {len(kinds)}")
                newcomer, kinds[member.id] = {member: NEWCOMER}, NEWCOMER.kind
            for member, habit in (habits | newcomer).items():
                if random.random() < habit.attendance:
                    await _visit(casino, member, habit, random)
            now = casino.clock.now()
            await casino.clock.advance(next_day_start(now, "UTC") + 12 * HOUR - now)
            if newcomer and today.weekday() == 6:
                scores = Scores.points(GUILD, Board.WEEK_POINTS, today, 0)
                weeks.append(await casino.db.read(scores.first_place))
        champions = await casino.rows(
            "SELECT user_id, seasons_won FROM records WHERE seasons_won > 0"
        )
        seasons = await casino.seasons.current(GUILD) - 1
        tens = await casino.rows("SELECT user_id, points FROM daily_tens WHERE season > 0")
        problems = await problems_of(casino.db)
    return _findings(kinds, weeks, dict(champions), seasons, tens, problems)


async def _visit(casino: Casino, member: Member, habit: Habit, random: Random) -> None:
    with suppress(Refusal):  # A member who has lost everything leaves for the day.
        await casino.cashier.daily(casino.caller(member))
        for _ in range(10 if habit.bet else 0):
            table, _ = await casino.tables.bet(casino.caller(member), Bet(habit.bet, member.id))
            while state := table.open_round:
                allowed = table.affordable(0)
                position = position_of(state, 0, table.round_log.unseen)
                action = Action.DECLINE
                if not position.facing_ace:
                    action = read_chart(DEFAULT_CHART, position.hand, position.up, allowed)
                if random.random() >= habit.accuracy:
                    action = random.choice([each for each in allowed if each != action] or allowed)
                table = await casino.click(member, action, table)


def _findings(kinds, weeks, champions, seasons, tens, problems) -> list[Row]:
    def tally(winners) -> str:
        counts = Counter(kinds.get(user_id, "imported") for user_id in winners)
        return "; ".join(f"{kind}: {count}" for kind, count in counts.most_common())

    by_kind = defaultdict(list)
    for user_id, points in tens:
        by_kind[kinds[user_id]].append(points)
    weekly = [user_id for winners in weeks for user_id in winners]
    idle = {*weekly, *champions} - {user_id for user_id, _ in tens}
    newcomers = sum(kinds.get(user_id) == NEWCOMER.kind for user_id in weekly)
    poor, rich = (by_kind[habit.kind] for habit in (HABITS[5], HABITS[7]))
    gap, error = mean(rich) - mean(poor), (_variance(rich) + _variance(poor)) ** 0.5
    return [
        Row(f"winners of {seasons} seasons", tally(Counter(champions).elements())),
        Row(f"winners of {len(weeks)} weeks", tally(weekly)),
        Row("winners who did not play", str(len(idle)), "none", not idle and bool(champions)),
        Row("newcomers who won their first week", str(newcomers), "any", newcomers > 0),
        Row(
            "points a day, rich and betting 1,000 less poor and betting 1",
            f"{gap:+.2f} ± {error:.2f}",
            "within two standard errors of 0",
            abs(gap) <= 2 * error,
        ),
        *(
            Row(f"a finished ten: {kind}", f"{mean(points):.1f} points, in {len(points)} tens")
            for kind, points in by_kind.items()
        ),
        Row("problems in the audit", str(len(problems)), "none", not problems),
    ]


def _variance(points: list[int]) -> float:
    """Of the mean."""
    average = mean(points)
    return sum((each - average) ** 2 for each in points) / (len(points) - 1) / len(points)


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
    rows, net = [], turns[Board.NET][1:]  # The first turn warms up.
    for board in timed[1:]:
        times, spread = ratio(turns[board][1:], net)
        found = f"{spread}: {median(turns[board][1:]):.2f} ms, net winnings {median(net):.2f} ms"
        measure = f"the board `{board}` and one's own rank, of {len(members):,}"
        target = ("at most 1.25 x", times <= 1.25) if board in POINT_BOARDS else ()
        rows.append(Row(measure, found, *target))
    return rows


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
