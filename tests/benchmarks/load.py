"""The bot beside the floor, at one busy table, at 50 and at 1,000."""

from statistics import median

from tests.benchmarks.rig import Plan, Row, Slice, ratio, take_turns
from tests.support.postgres import PostgresServer, find_binaries

LATE_SECONDS = 3


async def throughput(plan: Plan) -> list[Row]:
    bot, floor = await take_turns(plan, tables=50, turns=plan.size(40))
    ours, theirs = ([len(s.moves) / s.seconds for s in side] for side in (bot, floor))
    times, spread = ratio(ours, theirs)
    calls = sum(s.calls for s in bot) / sum(len(s.moves) + len(s.others) for s in bot)
    return [
        Row(
            "throughput at 50 busy tables",
            f"{spread}: {median(ours):,.0f} moves/s, the floor {median(theirs):,.0f}",
            "at least 1.0 x",
            times >= 1,
        ),
        Row("CPU for a move there", f"{_cpu_ms(bot):.2f} ms, the floor {_cpu_ms(floor):.2f} ms"),
        Row("answers there that were not real moves", str(sum(len(s.others) for s in bot))),
        Row("Discord calls for a solo bet or move", f"{calls:.4f}", "1", calls == 1),
    ]


async def on_postgres(plan: Plan) -> list[Row]:
    """Only the bot's own CPU means much: this server shares its cores, and does not flush."""
    if not find_binaries():
        return [Row("CPU for a move on PostgreSQL", "PostgreSQL is not installed")]
    with PostgresServer() as server:
        url = server.new_database()
        bot, floor = await take_turns(plan, tables=50, turns=plan.size(20), DATABASE_URL=url)
    found = f"{_cpu_ms(bot):.2f} ms, the floor {_cpu_ms(floor):.2f} ms"
    return [Row("CPU for a move on PostgreSQL, in the bot's process", found)]


def _cpu_ms(slices: list[Slice]) -> float:
    return 1000 * sum(s.cpu_seconds for s in slices) / sum(len(s.moves) for s in slices)


async def latency(plan: Plan) -> list[Row]:
    bot, floor = await take_turns(plan, tables=1, turns=plan.size(40), seconds=0.25)
    ours, theirs = ([1000 * median(s.moves) for s in side] for side in (bot, floor))
    _, spread = ratio(ours, theirs)
    found = f"{spread}: {median(ours):.2f} ms, the floor {median(theirs):.2f} ms"
    return [Row("median time to answer, one table", found)]


async def crowd(plan: Plan) -> list[Row]:
    bot, floor = await take_turns(plan, tables=1000, turns=plan.size(3), seconds=5)
    ours, theirs = ([t for s in side for t in s.moves + s.others] for side in (bot, floor))
    late, floor_late = (sum(t > LATE_SECONDS for t in side) for side in (ours, theirs))
    return [
        Row(
            "answers later than 3 s, at 1,000 busy tables",
            f"{late:,} of {len(ours):,}, the floor {floor_late:,} of {len(theirs):,}",
            "none",
            not late,
        ),
        Row("the longest answer there", f"{max(ours):.2f} s, the floor {max(theirs):.2f} s"),
        Row("answers there that were not real moves", str(sum(len(s.others) for s in bot))),
    ]
