import os

import pytest

from bot.imports import read_balances
from bot.jobs.process import in_process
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
