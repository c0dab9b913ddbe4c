"""The command line, on a database whose bot was killed in the middle of long work."""

import asyncio
from pathlib import Path

from tests.casino.jobs.support import cut_off, fill
from tests.casino.jobs.test_runner import deletion, season
from tests.cli.support import FILE, refusal, run
from tests.support.casino import ANN, BOB, GUILD, OTHER_GUILD, Casino


def leave_unfinished(job) -> None:
    async def play():
        async with Casino(FILE) as casino:
            await fill(casino)
            assert await cut_off(casino, lambda: job(casino), after_batches=1)

    asyncio.run(play())


def test_half_a_season_is_not_exported():
    leave_unfinished(season)

    assert "in the middle of its season" in refusal("export", "--guild", GUILD)
    assert run("export", "--guild", OTHER_GUILD).exit_code == 0


def test_an_import_first_finishes_what_the_bot_had_begun():
    leave_unfinished(season)
    Path("balances.csv").write_text(f"user_id,balance\n{ANN.id},7\n")

    assert run("import", "balances.csv", "--guild", GUILD).exit_code == 0

    assert f"{ANN.id},7\n{BOB.id},1000\n" in run("export", "--guild", GUILD).stdout


def test_the_audit_names_a_server_that_it_cannot_check_yet():
    leave_unfinished(deletion)

    result = run("audit")

    assert result.exit_code == 0
    assert f"Server {GUILD} was left out" in result.stderr
