"""Keeps the process under Discord's limit of 50 calls a second.

discord.py only reacts to that limit, after each call under way has drawn a 429, and Discord bans
an address for 10,000 of those. Calls with an interaction's token are exempt, and never wait here.
"""

import asyncio
import math

from bot.clock import Clock

CALLS_A_SECOND = 40
"""For all of an application's processes. The margin is for calls that bunch up on the way."""
BURST_SECONDS = 0.125
"""After a quiet spell, the calls of this much time may go at once."""


class Pacer:
    def __init__(self, clock: Clock, calls_a_second: float = math.inf) -> None:
        self._calls = _Turnstile(clock, calls_a_second)
        self._background = _Turnstile(clock, calls_a_second)
        self._queue = asyncio.Lock()

    async def wait_to_send(self) -> None:
        """Every request with the bot's token waits here, an extension's too: see `http_trace`."""
        await self._calls.pass_through()

    async def wait_in_background(self) -> None:
        """Work that can come for hundreds of servers at once first queues here, for each call.

        The wait to send then stays short. So a call that a member is waiting for goes ahead of
        the backlog, and a message that is drawn after this wait is still true when it is sent.
        """
        async with self._queue:
            await self._calls.wait_for_those_ahead()
            await self._background.pass_through()


class _Turnstile:
    """Lets callers through at an even rate, in the order that they came."""

    def __init__(self, clock: Clock, a_second: float) -> None:
        self._clock = clock
        self._gap = 1 / a_second
        self._next_at = -math.inf
        self._queue = asyncio.Lock()

    async def pass_through(self) -> None:
        async with self._queue:
            if (early := self._next_at - BURST_SECONDS - self._clock.steady()) > 0:
                await self._sleep(early)
            self._next_at = max(self._next_at, self._clock.steady()) + self._gap

    async def wait_for_those_ahead(self) -> None:
        async with self._queue:
            pass

    async def _sleep(self, seconds: float) -> None:
        rung = asyncio.Event()
        timer = self._clock.call_later(seconds, rung.set)
        try:
            await rung.wait()
        finally:
            timer.cancel()
