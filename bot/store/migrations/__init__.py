"""The steps from an empty database to today's format. A released step is never edited.

A step is `NNNN_topic.sql`, or `NNNN_topic.py` with `async def migrate(tx)`. The number is the
format that it belongs to. Steps run in name order, all in one transaction.
"""

import re
import runpy
from collections.abc import Sequence
from pathlib import Path

from bot.store.base import Tx

_STEP_NAME = re.compile(r"\d{4}_\w+\.(sql|py)")


def find_steps(folder: Path) -> tuple[Path, ...]:
    return tuple(sorted(file for file in folder.iterdir() if _STEP_NAME.fullmatch(file.name)))


STEPS = find_steps(Path(__file__).parent)


def format_of(step: Path) -> int:
    return int(step.name[:4])


def newest_format(steps: Sequence[Path] = STEPS) -> int:
    return format_of(steps[-1])


async def run_step(tx: Tx, step: Path) -> None:
    if step.suffix == ".py":
        await runpy.run_path(str(step))["migrate"](tx)
    else:
        await tx.script(step.read_text(encoding="utf-8").replace("SERIAL_KEY", tx.serial_key))
