"""What 10,000 open rounds cost in memory, and at a restart."""

import asyncio
import time
from statistics import median

from tests.benchmarks.rig import FLOOR, Plan, Rig, Row, Seat, ratio, rig

OPENED_AT_ONCE = 50


async def memory(plan: Plan) -> list[Row]:
    count = plan.size(10_000)
    async with rig(plan) as bot, rig(plan, FLOOR) as floor:
        idle = bot.megabytes
        await _open_rounds(bot, count)
        await _open_rounds(floor, count)
        ours, solver, theirs = bot.megabytes, bot.megabytes_in_children, floor.megabytes
    found = (
        f"{ours - theirs:+.0f} MB: {ours:.0f} MB ({idle:.0f} with none), the floor {theirs:.0f} MB"
    )
    measure = f"memory with {count:,} open rounds"
    return [
        Row(measure, found, "at most +100 MB", ours - theirs <= 100),
        Row("of that, in the solver's processes", f"{solver:.0f} MB"),
    ]


async def restart(plan: Plan) -> list[Row]:
    count = plan.size(10_000)
    async with rig(plan) as full, rig(plan) as empty:
        # The last to be opened, since recovery begins with the first.
        seats = reversed(await _open_rounds(full, count))
        ours, theirs = [], []
        for _ in range(2 if plan.is_quick else 7):
            for side in (full, empty):
                side.process.kill()
            ours.append(await _time_start(full, next(seats)))
            full.process.kill()
            theirs.append(await _time_start(empty, *empty.seats(1)))
    times, spread = ratio(ours, theirs)
    found = f"{spread}: {median(ours):.2f} s, with none {median(theirs):.2f} s"
    measure = f"restart with {count:,} open rounds, until a click is answered"
    return [Row(measure, found, "at most 2 x", times <= 2)]


async def _open_rounds(side: Rig, count: int) -> list[Seat]:
    seats = side.seats(count)
    waiting = iter(seats)

    async def open_some() -> None:
        for seat in waiting:
            seat.table = await seat.player.open_round()

    await asyncio.gather(*(open_some() for _ in range(OPENED_AT_ONCE)))
    return seats


async def _time_start(side: Rig, seat: Seat) -> float:
    started = time.perf_counter()
    side.start()
    await side.process.connected()
    reply = await seat.player.play_on(seat.table)
    assert not reply.message.is_private, reply.message
    return time.perf_counter() - started
