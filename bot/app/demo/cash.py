"""Keeps requests to UnbelievaBoat on real time in the demo.

SimCord moves its clock only while the bot is idle, so a request that the bot waits for would never
time out. SimCord knows the bot's tasks by the context that creates them, so these use an empty one.
"""

import asyncio
from collections.abc import Coroutine
from contextvars import Context
from typing import Any, TypeVar

from bot.features.exchange.cash import CashApi

T = TypeVar("T")


class RealTimeCash:
    def __init__(self, api: CashApi) -> None:
        self._api = api

    async def require_access(self, guild_id: int) -> None:
        await _outside_simcord(self._api.require_access(guild_id))

    async def cash(self, guild_id: int, user_id: int) -> int | None:
        return await _outside_simcord(self._api.cash(guild_id, user_id))

    async def add(self, guild_id: int, user_id: int, cash: int, reason: str) -> int | None:
        return await _outside_simcord(self._api.add(guild_id, user_id, cash, reason))

    async def close(self) -> None:
        await self._api.close()


def _outside_simcord(request: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
    return Context().run(asyncio.create_task, request)
