"""A signal in the middle of any copy of the database leaves no draft behind."""

import signal
import sys

import pytest

from tests.standin.process import Process
from tests.store import frozen
from tests.support.systems import posix_only

# With a flush for each page, and a pause after it, a small database takes as long as a large one.
SLOWLY = """
import os, signal, time
from bot.cli import main
from bot.store import sqlite_file
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits it ignored
sqlite_file.PAGES_A_STEP = 1
os.fsync = lambda file: time.sleep(0.2)
main()
"""


@pytest.mark.parametrize(
    ("arguments", "number", "exit_code"),
    [
        (["backup", "copy.db"], signal.SIGTERM, 143),
        (["backup", "copy.db"], signal.SIGINT, 130),
        (["restore", "other.db"], signal.SIGTERM, 143),
        pytest.param([], signal.SIGTERM, 0, id="the backup before a migration"),
    ],
)
@posix_only
async def test_nothing_stays(discord, tmp_path, arguments, number, exit_code):
    for name in ("chips.db", "other.db"):
        await frozen.thaw("format-1", str(tmp_path / name))
    command = [sys.executable, "-c", SLOWLY, *arguments]
    process = Process(discord, tmp_path, command, DATABASE_URL="chips.db")
    try:
        await process.until(lambda: any(tmp_path.rglob("*.partial")))
        process.send(number)

        assert await process.exit_code() == exit_code, process.log
    finally:
        process.kill()
    assert sorted(file.name for file in tmp_path.rglob("*.db*") if file.suffix != ".lock") == [
        "chips.db",
        "other.db",
    ]
    assert "Traceback" not in process.log
