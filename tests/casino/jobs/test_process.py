import asyncio
import os

import pytest

from bot.casino.jobs.process import ITEMS_PER_TURN, in_process, in_turns
from bot.imports import read_balances
from bot.refusal import Refusal
from tests.support.casino import GUILD, refused


async def test_a_result_comes_back_from_another_process():
    assert await in_process(os.getppid) == os.getpid()


async def test_a_refusal_comes_back_with_its_facts():
    data = b"user_id,balance\n700000000000000001,-5\n"
    with pytest.raises(Refusal) as here:
        read_balances(data, GUILD)

    with refused(here.value.reason, **here.value.facts):
        await in_process(read_balances, data, GUILD)


async def test_other_tasks_run_in_the_middle_of_a_long_loop():
    seen = []
    asyncio.get_running_loop().call_soon(seen.append, "another")

    async for item in in_turns(range(2 * ITEMS_PER_TURN)):
        seen.append(item)

    assert seen.index("another") == ITEMS_PER_TURN
    assert len(seen) == 2 * ITEMS_PER_TURN + 1
