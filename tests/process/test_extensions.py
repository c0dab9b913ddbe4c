import sys

from tests.standin.process import Process

NEEDS_LOGIN = "async def setup(bot): assert bot.user.id"
UNGUARDED = """
import asyncio, os
from bot.clock import Clock
from bot.features.coach.solver_process import SolverProcess
from bot.casino.jobs.process import in_process

print("ran", flush=True)

async def main():
    solver = SolverProcess(Clock(lambda: 0))
    assert await solver.run(os.getppid) == await in_process(os.getppid)
    solver.stop()

asyncio.run(main())
"""


async def test_the_start_doctor_and_the_demo_say_the_same_of_a_broken_one(start, tmp_path):
    (tmp_path / "shift.py").write_text("import not_here")
    sentence = (
        "The extension shift cannot be loaded: "
        "ModuleNotFoundError: No module named 'not_here' (shift.py, line 1)."
    )

    for arguments in ([], ["doctor"], ["demo", "--no-browser"]):
        process = start(*arguments, EXTENSIONS="shift")

        assert await process.exit_code() == 1
        assert sentence in process.log + process.output


async def test_doctor_loads_one_as_the_start_would_and_changes_nothing(discord, start, tmp_path):
    (tmp_path / "shift.py").write_text(NEEDS_LOGIN)

    doctor = start("doctor", EXTENSIONS="shift", DISCORD_INTENTS="members,guild_messages")

    assert await doctor.exit_code() == 1
    assert "ok    extensions: These load: shift." in doctor.output
    assert doctor.output.count("FAIL") == 1
    assert "turn on Server Members Intent" in doctor.output
    assert not (tmp_path / "data").exists()
    assert not discord.gateway.sessions
    assert not discord.rest.commands


async def test_a_script_with_no_main_guard_is_run_once(discord, tmp_path):
    (tmp_path / "mine.py").write_text(UNGUARDED)

    script = Process(discord, tmp_path, [sys.executable, "mine.py"])
    try:
        assert (await script.exit_code(), script.output.split()) == (0, ["ran"]), script.log
    finally:
        script.kill()
