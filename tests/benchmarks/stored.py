"""A million stored rounds and 100,000 wallets, beside a tenth of that."""

import random
import subprocess
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from statistics import median

import psutil

from tests.benchmarks.profiler import profiling
from tests.benchmarks.rig import Plan, Rig, Row, ratio, rig
from tests.benchmarks.seed import FIRST_MEMBER, PLACE, ROUNDS_EACH, seed
from tests.standin.player import Player
from tests.standin.process import BOT, clean_environment

COMMANDS = ("balance", "leaderboard", "blackjack stats", "blackjack history")
MEMBERS_A_TURN = 10
IN_PROPORTION = 12.5
FLAT = 1.25


async def databases(plan: Plan) -> dict[int, Path]:
    """By their number of wallets, the larger first."""
    sizes = (plan.size(100_000), plan.size(10_000))
    files = {wallets: plan.folder / f"{wallets}-wallets.db" for wallets in sizes}
    for wallets, file in files.items():
        if not file.exists():
            await seed(file, wallets)
    return files


async def commands(plan: Plan) -> list[Row]:
    (many, large_file), (few, small_file) = (await databases(plan)).items()
    choice = random.Random(1)
    async with (
        rig(plan, DATABASE_URL=large_file) as large,
        rig(plan, DATABASE_URL=small_file) as small,
    ):
        turns = {large: [], small: []}
        with profiling(large.process.pid, plan.profile):
            for _ in range(1 + plan.size(20)):
                for side, wallets in ((large, many), (small, few)):
                    turns[side].append(
                        await _turn(side, choice.sample(range(wallets), MEMBERS_A_TURN))
                    )
    rows = []
    for name in turns[large][0]:
        # The first turn warms up.
        ours, theirs = ([turn[name] for turn in turns[side][1:]] for side in (large, small))
        times, spread = ratio(ours, theirs)
        found = f"{spread}: {median(ours):.2f} ms, with a tenth {median(theirs):.2f} ms"
        measure = f"{name}, with {many * ROUNDS_EACH:,} rounds stored"
        rows.append(Row(measure, found, "at most 1.25 x", times <= 1.25))
    return rows


async def _turn(side: Rig, members: list[int]) -> dict[str, float]:
    """Median milliseconds, as stored members each play a round and then look themselves up."""
    taken = defaultdict(list)
    for number in members:
        player, table = Player(side.discord, PLACE.guild_id, user_id=FIRST_MEMBER + number), None
        while table is None or table.button(":stand", ":decline"):
            table, seconds, *_ = await player.play_on(table, bet="1")
            assert not table.is_private, table
            taken["a move"].append(seconds)
        for command in COMMANDS:
            taken[f"/{command}"].append((await player.slash(command)).seconds)
    return {name: 1000 * median(seconds) for name, seconds in taken.items()}


async def tools(plan: Plan) -> list[Row]:
    (many, large), (_, small) = (await databases(plan)).items()
    export, copy = ("export", "--guild", PLACE.guild_id), plan.folder / "backup.db"
    rows = []
    for name, arguments in {
        "audit": ("audit",),
        "export": export,
        "export --rounds": (*export, "--rounds"),
        "backup": ("backup", copy),
    }.items():
        runs = []
        for file in (large, small):
            runs.append(_run_tool(file, arguments))
            copy.unlink(missing_ok=True)
        (seconds, peak), (tenth_seconds, tenth_peak) = runs
        found = (
            f"{seconds:.1f} s and {peak:.0f} MB, "
            f"with a tenth {tenth_seconds:.1f} s and {tenth_peak:.0f} MB"
        )
        is_met = seconds <= IN_PROPORTION * tenth_seconds and peak <= FLAT * tenth_peak
        measure = f"`{name}`, with {many * ROUNDS_EACH:,} rounds stored"
        rows.append(Row(measure, found, "time in proportion, memory flat", is_met))
    return [*rows, Row("that database", f"{large.stat().st_size / 1e6:,.0f} MB")]


def _run_tool(file: Path, arguments: tuple) -> tuple[float, float]:
    """Its seconds, and its most megabytes."""
    env = clean_environment() | {"DATABASE_URL": str(file)}
    command = [*BOT, *map(str, arguments)]
    peak, started = 0, time.perf_counter()
    with psutil.Popen(command, cwd=file.parent, env=env, stdout=subprocess.DEVNULL) as tool:
        while tool.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, tool.memory_info().rss)
            time.sleep(0.02)
    assert tool.returncode == 0, f"{arguments} failed"
    return time.perf_counter() - started, peak / 1e6
