"""How a pool is shared, to the hundredth of a chip."""

from collections.abc import Sequence
from itertools import groupby

_PERCENTS = {8: (50, 30, 20), 4: (70, 30), 0: (100,)}
"""Each place's share of the pool, by the fewest entrants for which that split applies."""


def percents(entrants: int) -> tuple[int, ...]:
    return next(shares for fewest, shares in _PERCENTS.items() if entrants >= fewest)


def prizes(pool: int, entrants: int) -> list[int]:
    """Return the prize for each paid place. First place gets what rounding leaves over."""
    lower = [pool * percent // 100 for percent in percents(entrants)[1:]]
    return [pool - sum(lower), *lower]


def share(pool: int, entrants: int, stacks: Sequence[int]) -> list[int]:
    """What each of `stacks`, largest first, wins.

    Equal stacks split the prizes of the places that they cover, and odd hundredths go to the
    first of them. A place that forfeits have left empty adds its prize to the first.
    """
    by_place = prizes(pool, entrants)[: len(stacks)]
    by_place[0] += pool - sum(by_place)
    won: list[int] = []
    for _, group in groupby(stacks):
        tied = len(list(group))
        each, odd = divmod(sum(by_place[len(won) : len(won) + tied]), tied)
        won += [each + (index < odd) for index in range(tied)]
    return won
