"""A real solver's process that is slow to start, or cannot."""

import asyncio
import os
from functools import partial

import pytest

from bot.features.coach import solver_calls
from bot.features.coach.service import SPARE_SECONDS
from bot.features.coach.solver_process import RETRY_SECONDS, START_SECONDS
from bot.ui.context import DEFER_AFTER_SECONDS
from tests.standin.live import ADMIN
from tests.standin.server import until

NO_EDGE = "cannot be worked out just now"


def held_until(file):
    """For the solver's process, which can import only what is installed."""
    wait = f"import os, time\nwhile not os.path.exists({str(file)!r}): time.sleep(0.01)"
    return partial(exec, wait, {})


async def after(bot, seconds, request):
    """Let time pass once the request waits for the solver, and give its answer."""
    asking = asyncio.create_task(request)
    await until(lambda: sum(map(is_waiting, asyncio.all_tasks())) > 1 or asking.done())
    end = bot.clock.now() + seconds
    while bot.clock.ring_next(end):
        pass
    return await asking


def is_waiting(task):
    call = task.get_coro()
    while inner := getattr(call, "cr_await", None):
        if call.__name__ == "done_within":
            return True
        call = inner
    return False


@pytest.mark.parametrize(
    ("command", "instead"),
    [
        ("casino settings", NO_EDGE),
        ("blackjack rules", NO_EDGE),
        ("blackjack history", "cannot mark these moves"),
        ("blackjack stats", "has yet to review 1 round"),
        ("blackjack train", "Dealer"),
    ],
)
async def test_a_screen_does_without_a_slow_solver(bot, monkeypatch, tmp_path, command, instead):
    monkeypatch.setattr(solver_calls, "prepare", held_until(tmp_path / "never"))
    ann = bot.player(permissions=ADMIN)
    await bot.stack(ann, "T T T 7")
    await ann.play_on(await ann.open_round())

    reply = await after(bot, SPARE_SECONDS, ann.slash(command))

    assert SPARE_SECONDS < DEFER_AFTER_SECONDS
    assert instead in reply.message.text
    assert not reply.was_deferred


async def test_a_late_start_is_reported_and_then_used(bot, monkeypatch, tmp_path, caplog):
    monkeypatch.setattr(solver_calls, "prepare", held_until(tmp_path / "go"))
    ann = bot.player()
    await after(bot, SPARE_SECONDS, ann.slash("blackjack rules"))
    end = bot.clock.now() + START_SECONDS
    while bot.clock.ring_next(end):
        pass
    await until(lambda: "not ready after 15 s" in caplog.text)

    assert "not been able to start" in (await ann.slash("blackjack strategy")).message.text
    (tmp_path / "go").touch()
    await bot.settle()

    assert "0.33%" in (await ann.slash("blackjack rules")).message.text


@pytest.mark.parametrize(
    ("fault", "cause"),
    [(partial(os._exit, 1), "terminated abruptly"), (partial(__import__, "nompy"), "'nompy'")],
)
async def test_a_failed_start_is_reported_once_and_tried_again(bot, caplog, fault, cause):
    ann = bot.player()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(solver_calls, "load", fault)
        assert NO_EDGE in (await ann.slash("blackjack rules")).message.text
        assert "not been able to start" in (await ann.slash("blackjack strategy")).message.text
    (report,) = (line for line in caplog.messages if "solver did not start" in line)
    assert cause in report

    await bot.wait(RETRY_SECONDS)

    assert "0.33%" in (await ann.slash("blackjack rules")).message.text
