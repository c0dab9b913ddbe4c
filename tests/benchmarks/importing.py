"""How a table fares while an admin imports 100,000 members."""

import asyncio
from statistics import median

from bot.ui.i18n import words_for
from tests.benchmarks.load import LATE_SECONDS
from tests.benchmarks.profiler import profiling
from tests.benchmarks.rig import Plan, Row, Slice, rig
from tests.benchmarks.seed import FIRST_MEMBER
from tests.standin.payloads import EVERY_PERMISSION
from tests.standin.player import Player
from tests.standin.server import until


async def beside_play(plan: Plan) -> list[Row]:
    count = plan.size(100_000)
    rows = (f"{FIRST_MEMBER + 7919 * number},{1 + number % 5000}\n" for number in range(count))
    file = "".join(["user_id,balance\n", *rows]).encode()
    done = words_for("en")("imports.done", members=count, changed=count)
    async with rig(plan) as bot:
        (seat,), played = bot.seats(1), Slice()
        admin = Player(bot.discord, seat.player.guild_id, permissions=EVERY_PERMISSION)
        await bot.play([seat], 1)

        async def import_file() -> None:
            preview = (await admin.slash("casino import", file=file)).message
            await admin.click(preview, next(b for b in preview.buttons if ":import:" in b))
            await until(lambda: bot.discord.rest.messages[preview.id].text == done)

        with profiling(bot.process.pid, plan.profile):
            importing = asyncio.create_task(import_file())
            while not importing.done():
                await bot.move(seat, played)
                await asyncio.sleep(0.02)
            await importing
    waits = played.moves + played.others
    return [
        Row(
            f"the longest answer at a table while {count:,} members are imported",
            f"{max(waits):.2f} s; the median of {len(waits)} is {1000 * median(waits):.1f} ms",
            "under 3 s",
            max(waits) < LATE_SECONDS,
        )
    ]
