import asyncio

import pytest

from bot.ui.pacing import CALLS_A_SECOND, Pacer
from tests.standin.faults import GLOBAL_LIMIT
from tests.support.clock import VirtualClock


class Calls:
    def __init__(self, a_second=CALLS_A_SECOND):
        self.clock = VirtualClock(0)
        self.pacer = Pacer(self.clock, a_second)
        self.sent_at, self.waits_after_drawing = [], []

    async def send(self):
        await self.pacer.wait_to_send()
        self.sent_at.append(self.clock.now())
        return self.clock.now()

    async def send_in_background(self):
        await self.pacer.wait_in_background()
        drawn_at = self.clock.now()
        self.waits_after_drawing.append(await self.send() - drawn_at)

    def start(self, send, count):
        return [asyncio.create_task(send()) for _ in range(count)]

    async def run_until(self, end):
        while True:
            for _ in range(20):
                await asyncio.sleep(0)
            if not self.clock.ring_next(end):
                return

    @property
    def most_in_a_second(self):
        return max(sum(at <= each < at + 1 for each in self.sent_at) for at in self.sent_at)


@pytest.mark.parametrize("share", [1, 0.25])
async def test_a_backlog_goes_at_the_processs_share_of_the_limit(share):
    calls = Calls(CALLS_A_SECOND * share)
    calls.start(calls.send, 60)
    calls.start(calls.send_in_background, 100)

    await calls.run_until(160 / (CALLS_A_SECOND * share))

    assert len(calls.sent_at) == 160
    assert calls.most_in_a_second < GLOBAL_LIMIT.calls * share
    assert max(calls.waits_after_drawing) < 0.25 / share


async def test_a_call_that_a_member_waits_for_goes_ahead_of_the_backlog():
    calls = Calls()
    calls.start(calls.send_in_background, 120)
    await calls.run_until(1)

    [urgent] = calls.start(calls.send, 1)
    await calls.run_until(4)

    assert urgent.result() < 1.1


async def test_a_cancelled_wait_holds_nobody_up():
    calls = Calls(1)
    _, cancelled, last = calls.start(calls.send, 3)
    await calls.run_until(0.5)

    cancelled.cancel()
    await calls.run_until(1)

    assert last.done()
