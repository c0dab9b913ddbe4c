"""The base class of the services: a database, a clock, and methods that are transactions."""

from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass
from typing import Any, Concatenate, ParamSpec, TypeVar

from bot.clock import Clock
from bot.runtime.caller import Caller
from bot.store.base import Database, T, Tx

P = ParamSpec("P")
S = TypeVar("S", bound="Service")


@dataclass
class Service:
    db: Database
    clock: Clock


def reads(
    method: Callable[Concatenate[S, Tx, P], Coroutine[Any, Any, T]],
) -> Callable[Concatenate[S, P], Awaitable[T]]:
    """The method runs on one snapshot. Its callers leave out the `Tx`."""
    return lambda self, /, *a, **k: self.db.read(lambda tx: method(self, tx, *a, **k))


def writes(
    method: Callable[Concatenate[S, Tx, Caller, P], Coroutine[Any, Any, T]],
) -> Callable[Concatenate[S, Caller, P], Awaitable[T]]:
    """The method is one transaction in the caller's server. Its callers leave out the `Tx`."""
    return lambda self, caller, /, *a, **k: self.db.write(
        caller.guild_id, lambda tx: method(self, tx, caller, *a, **k)
    )
