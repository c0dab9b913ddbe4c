"""Measure real processes of the bot through the stand-in, and print a Markdown table."""

import argparse
import os
import platform
import sqlite3
import sys
import tempfile
import time
from importlib.util import find_spec
from pathlib import Path

from bot.app.serve import run_on_fastest_loop
from tests.benchmarks import (
    busy_channel,
    disk,
    far_database,
    hints,
    in_sight,
    load,
    long_work,
    open_rounds,
    points,
    rush,
    servers,
    stored,
)
from tests.benchmarks.rig import Plan

MEASURES = {
    "evening": busy_channel.whole_evening,
    "rush": rush.rush,
    "in-sight": in_sight.in_sight,
    "throughput": load.throughput,
    "postgres": load.on_postgres,
    "trips": far_database.trips,
    "far": far_database.far,
    "latency": load.latency,
    "crowd": load.crowd,
    "memory": open_rounds.memory,
    "restart": open_rounds.restart,
    "large-server": servers.large_server,
    "many-servers": servers.many_servers,
    "hints": hints.hints,
    "commands": stored.commands,
    "ninety-days": points.ninety_days,
    "boards": points.boards,
    "tools": stored.tools,
    "cold": disk.cold,
    "backup": disk.backup,
    "long-work": long_work.long_work,
    "levels-off": long_work.levels_off,
}
VERDICTS = {True: "met", False: "**missed**", None: ""}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("measures", nargs="*", help=f"any of {', '.join(MEASURES)}; or else all")
    parser.add_argument("--quick", action="store_true", help="a tenth of the slices and the data")
    parser.add_argument(
        "--profile",
        type=Path,
        metavar="FILE",
        help="sample the bot under throughput, latency, crowd, commands or long-work:"
        " a flame graph if FILE ends in .svg, or else folded stacks and a printed summary",
    )
    parser.add_argument(
        "--folder", type=Path, help="for the databases, if the temporary one is not on a real disk"
    )
    arguments = parser.parse_args()
    if unknown := set(arguments.measures) - set(MEASURES):
        parser.error(f"no measure is named {unknown.pop()}: choose from {', '.join(MEASURES)}")
    return arguments


async def measure(names: list[str], plan: Plan) -> None:
    loop = "uvloop" if find_spec("uvloop") else "asyncio's own loop"
    print(
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, "
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, {loop}. "
        "A ratio is the median of paired slices, with their middle half in brackets.\n"
    )
    print("| measure | found | target | |\n|---|---|---|---|", flush=True)
    for name in names:
        started = time.monotonic()
        for row in await MEASURES[name](plan):
            print(f"| {row.measure} | {row.found} | {row.target} | {VERDICTS[row.is_met]} |")
        sys.stdout.flush()
        print(f"({name} took {time.monotonic() - started:.0f} s)", file=sys.stderr)


if __name__ == "__main__":
    arguments = parse_arguments()
    with tempfile.TemporaryDirectory(prefix="blackjack-", dir=arguments.folder) as folder:
        plan = Plan(Path(folder).absolute(), arguments.quick, arguments.profile)
        run_on_fastest_loop(measure(arguments.measures or list(MEASURES), plan))
