"""Hands as the solver counts them: order, suits and the kind of ten make no difference."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from bot.game.cards import POINTS, Card

Counts: TypeAlias = tuple[int, ...]
"""How many aces, twos … nines and ten-values."""

VALUES = range(1, 11)
CARD_OF = dict(zip(VALUES, "A23456789T", strict=True))
NO_CARDS: Counts = (0,) * 10


class Score(NamedTuple):
    """All that the rest of a hand's play depends on."""

    hard: int
    has_ace: bool

    @classmethod
    def of(cls, cards: Iterable[Card]) -> "Score":
        values = [POINTS[card] for card in cards]
        return cls(sum(values), 1 in values)

    @property
    def points(self) -> int:
        return self.hard + 10 if self.has_ace and self.hard <= 11 else self.hard

    def plus(self, value: int) -> "Score":
        return Score(self.hard + value, self.has_ace or value == 1)


def one_more(counts: Counts, value: int) -> Counts:
    return (*counts[: value - 1], counts[value - 1] + 1, *counts[value:])
