"""A lone table on SQLite, beside the same table on an earlier commit."""

import io
import subprocess
import tarfile
from pathlib import Path
from statistics import median

from tests.benchmarks.rig import Plan, Row, Slice, alternate, ratio, rig
from tests.standin.process import ROOT

PAIRS_OF_PROCESSES = 6
"""Two processes of the same code differ by a few percent for as long as they run."""


async def since_release(plan: Plan) -> list[Row]:
    earlier = _check_out(plan.against, plan.folder / "earlier")
    ours, theirs = [], []
    for _ in range(plan.size(PAIRS_OF_PROCESSES)):
        async with rig(plan) as now, rig(plan, PYTHONPATH=earlier) as then:
            slices = await alternate(plan, now, then, tables=1, turns=20)
        ours += slices[0]
        theirs += slices[1]
    rows = []
    for measure, ms in (("median time to answer", _answer_ms), ("CPU for a move", _cpu_ms)):
        now_ms, then_ms = list(map(ms, ours)), list(map(ms, theirs))
        times, spread = ratio(now_ms, then_ms)
        found = f"{spread}: {median(now_ms):.2f} ms, {plan.against} {median(then_ms):.2f} ms"
        rows.append(Row(f"{measure}, one table", found, "at most 1.0 x", times <= 1))
    return rows


def _check_out(commit: str, folder: Path) -> Path:
    command = ["git", "archive", commit, "bot", "cogs"]
    archive = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return folder


def _answer_ms(played: Slice) -> float:
    return 1000 * median(played.moves)


def _cpu_ms(played: Slice) -> float:
    return 1000 * played.cpu_seconds / len(played.moves)
