"""Copies of the tables that were saved last, so that the next click need not decode its own.

A copy is found by the very text that the database gave, so it cannot be out of date. Each use is
one step on a `dict`, so threads can share it.
"""

from collections.abc import Callable
from dataclasses import fields
from functools import cache
from operator import attrgetter
from typing import Any, TypeVar

from bot.casino.tables.table import Table

T = TypeVar("T")

TABLES_KEPT = 1024

_by_state: dict[str, Table] = {}


def keep(state: str, table: Table) -> None:
    if len(_by_state) >= TABLES_KEPT:
        _by_state.clear()
    _by_state[state] = _as_stored(table)


def take(state: str) -> Table | None:
    """It is the caller's to change, so nobody else gets it."""
    return _by_state.pop(state, None)


def _as_stored(table: Table) -> Table:
    """It shares nothing that can change. `deepcopy` would take longer than decoding."""
    made = _copy(table)
    made.has_moved, made.left_behind = False, None
    made.shoe = table.shoe and _copy(table.shoe)
    if round_log := table.round_log:
        made.round_log = _copy(round_log)
        vars(made.round_log).update(vars(round_log))  # its round then needs no replay
    made.players, made.bets = list(map(_copy, table.players)), list(map(_copy, table.bets))
    made.phrases = list(map(_copy, table.phrases))
    made.left, made.left_out, made.timeouts = [*table.left], [*table.left_out], {**table.timeouts}
    if tournament := table.tournament:
        made.tournament = _copy(tournament)
        made.tournament.stacks = list(map(_copy, tournament.stacks))
        made.tournament.leaders = [*tournament.leaders]
    return made


def _copy(value: T) -> T:
    """`copy` is several times slower for a class with slots."""
    kind: Any = type(value)
    made: T = kind(*_values_of(kind)(value))
    return made


@cache
def _values_of(kind: Any) -> Callable[[object], tuple[object, ...]]:
    return attrgetter(*(field.name for field in fields(kind)))
