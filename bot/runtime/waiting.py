"""Waiting a while for work that goes on regardless."""

import asyncio
from typing import Any

from bot.clock import Clock


async def done_within(clock: Clock, seconds: float, work: asyncio.Future[Any]) -> bool:
    if not work.done() and seconds > 0:
        time_is_up = asyncio.get_running_loop().create_future()
        timer = clock.call_later(seconds, time_is_up.set_result, None)
        try:
            await asyncio.wait([work, time_is_up], return_when=asyncio.FIRST_COMPLETED)
        finally:
            timer.cancel()
    return work.done()
