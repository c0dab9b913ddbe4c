"""Each line of a release's list is a module, and then the names that the release added to it."""

import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from bot.clock import Scheduler

ROOT = Path(__file__).parents[1]
RELEASED = [
    line.split()
    for file in ROOT.glob("tests/data/names-*.txt")
    for line in file.read_text().splitlines()
]


def test_every_released_module_and_class_is_importable():
    missing = [
        f"{module}:{name}"
        for module, *names in RELEASED
        for name in ("__name__", *names)
        if not hasattr(import_module(module), name)
    ]

    assert len(RELEASED) > 250
    assert missing == []


def test_an_old_name_is_the_same_object_and_an_unknown_one_is_an_error():
    from bot.clock import Chores

    assert Chores is Scheduler
    with pytest.raises(ImportError):
        from bot.house.acts import Nothing  # noqa: F401


@pytest.mark.parametrize("line", ["from cogs import Router", "import cogs.table"])
def test_an_old_name_can_be_a_programs_first_import(line):
    assert subprocess.run([sys.executable, "-c", line], cwd=ROOT).returncode == 0
