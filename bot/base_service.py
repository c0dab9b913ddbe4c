"""The base class of the services: their transactions, their timers, and their retries."""

import logging
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Concatenate, ParamSpec, TypeVar

from bot.caller import Caller
from bot.clock import Clock, Scheduler
from bot.store.base import Database, StoreError, T, Tx, Work

log = logging.getLogger(__name__)

P = ParamSpec("P")
S = TypeVar("S", bound="Service")

RETRY_SECONDS = 5


@dataclass
class Service:
    db: Database
    clock: Clock
    outstanding: dict[str, object] = field(default_factory=dict, init=False)
    """The newest work of each name that `keep_trying` has yet to get done."""

    @cached_property
    def scheduler(self) -> Scheduler:
        return Scheduler(self.clock)

    async def close(self) -> None:
        await self.scheduler.close()

    async def write(self, guild_id: int, work: Work[T]) -> T:
        """A service overrides this to follow up each of its transactions."""
        return await self.db.write(guild_id, work)

    async def keep_trying(self, task: str, work: Callable[[], Awaitable[None]]) -> None:
        """Do `work` now, and again for as long as the database cannot be used.

        `task` names it in the log. Newer work of the same name ends the retries of the older.
        """
        is_retry = self.outstanding.get(task) is work
        self.outstanding[task] = work
        self.scheduler.cancel(task)
        try:
            await work()
        except StoreError as error:
            if not is_retry:
                log.warning("%s must wait. %s", task, error)
            if self.outstanding.get(task) is work:
                self.scheduler.later(task, RETRY_SECONDS, self.keep_trying, task, work)
        finally:
            if self.outstanding.get(task) is work and not self.scheduler.is_waiting(task):
                del self.outstanding[task]


def reads(
    method: Callable[Concatenate[S, Tx, P], Coroutine[Any, Any, T]],
) -> Callable[Concatenate[S, P], Awaitable[T]]:
    """The method runs on one snapshot. Its callers leave out the `Tx`."""
    return lambda self, /, *a, **k: self.db.read(lambda tx: method(self, tx, *a, **k))


def writes(
    method: Callable[Concatenate[S, Tx, Caller, P], Coroutine[Any, Any, T]],
) -> Callable[Concatenate[S, Caller, P], Awaitable[T]]:
    """The method is one transaction in the caller's server. Its callers leave out the `Tx`."""
    return lambda self, caller, /, *a, **k: self.write(
        caller.guild_id, lambda tx: method(self, tx, caller, *a, **k)
    )
