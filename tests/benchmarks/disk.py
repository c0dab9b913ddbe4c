"""Play on a large database while the disk is cold, and while it is busy with the daily backup."""

import asyncio
import random
import shutil
import subprocess
import sys
from pathlib import Path

from bot.store import sqlite_file
from tests.benchmarks.load import LATE_SECONDS
from tests.benchmarks.rig import Plan, Row, rig
from tests.benchmarks.seed import FIRST_MEMBER, PLACE, seed
from tests.standin.player import Player

BETS = 100
LONGEST_BESIDE_BACKUP = 0.25


async def _database(plan: Plan) -> tuple[Path, int]:
    wallets = plan.size(100_000)
    file = plan.folder / f"{wallets}-wallets.db"
    if not file.exists():
        await seed(file, wallets)
    return file, wallets


async def cold(plan: Plan) -> list[Row]:
    measure = f"first answers later than 3 s, to {BETS} bets in a second at 8 ms a page"
    if sys.platform != "linux" or not shutil.which("cc"):
        return [Row(measure, "needs Linux and a C compiler")]
    library, switch = plan.folder / "cold_disk.so", plan.folder / "cold"
    source = Path(__file__).with_name("cold_disk.c")
    subprocess.run(["cc", "-shared", "-fPIC", "-o", library, source, "-ldl"], check=True)
    file, wallets = await _database(plan)
    switch.unlink(missing_ok=True)
    async with rig(plan, DATABASE_URL=file, LD_PRELOAD=library, COLD_FROM=switch) as bot:

        async def bet(order: int, member: int):
            await asyncio.sleep(order / BETS)
            player = Player(bot.discord, PLACE.guild_id, user_id=FIRST_MEMBER + member, patience=60)
            return await player.play_on(None, bet="1")

        switch.touch()
        members = random.Random(1).sample(range(wallets), BETS)
        betting = asyncio.gather(*map(bet, range(BETS), members))
        waited: dict[str, float] = {}
        while not betting.done():
            await asyncio.sleep(0.005)
            for token, interaction in bot.discord.rest.interactions.items():
                if interaction.is_acknowledged:
                    waited.setdefault(token, interaction.age)
        replies = betting.result()
    assert len(waited) == BETS
    late = sum(seconds > LATE_SECONDS for seconds in waited.values())
    found = (
        f"{late}, the longest {max(waited.values()):.2f} s; "
        f"{sum(reply.was_deferred for reply in replies)} were deferrals, "
        f"and the last table showed after {max(reply.seconds for reply in replies):.1f} s"
    )
    return [Row(measure, found, "none", not late)]


async def backup(plan: Plan) -> list[Row]:
    """The bot's own daily backup, which comes a minute after its start and drops yesterday's."""
    file, _ = await _database(plan)
    folder = file.with_name("backups")
    await sqlite_file.copy(file, folder / f"{file.stem}-daily-2000-01-01.db")
    async with rig(plan, DATABASE_URL=file, BACKUPS_KEPT=1) as bot:
        seats = bot.seats(10)

        async def longest_answer() -> float:
            played = await bot.play(seats, 0.5)
            bot.forget_all_but(seats)
            return max(played.moves + played.others)

        await longest_answer()
        usual = max([await longest_answer() for _ in range(10)])
        while not any(folder.glob("*.partial")):
            await asyncio.sleep(0.01)
        during = []
        while "Backed up" not in bot.process.log:
            during.append(await longest_answer())
        # The log that piled up meanwhile is written back just afterwards.
        during += [await longest_answer() for _ in range(4)]
    shutil.rmtree(folder)
    size = f"{file.stat().st_size / 1e6:,.0f} MB"
    measure = f"the longest answer at 10 busy tables, during a backup of {size}"
    found = f"{max(during):.2f} s, and {usual:.2f} s with no backup"
    return [Row(measure, found, "at most 0.25 s", max(during) <= LONGEST_BESIDE_BACKUP)]
