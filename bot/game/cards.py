"""Cards and what they count."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple, TypeAlias

Card: TypeAlias = str
"""A rank, then a suit if it is known: `"AS"`, `"T"`."""

RANKS = "A23456789TJQK"
SUITS = "SHDC"
DECK = tuple(rank + suit for suit in SUITS for rank in RANKS)

POINTS = {
    rank + suit: min(index + 1, 10) for index, rank in enumerate(RANKS) for suit in ("", *SUITS)
}
"""What each card counts, with an ace as 1."""


class Total(NamedTuple):
    points: int
    soft: bool
    """An ace is counting 11."""


@lru_cache(maxsize=4096)  # a click asks for the same few hands a dozen times
def total(cards: tuple[Card, ...]) -> Total:
    values = [POINTS[card] for card in cards]
    points = sum(values)
    return Total(points + 10, True) if points <= 11 and 1 in values else Total(points, False)


@lru_cache(maxsize=4096)
def is_natural(cards: tuple[Card, ...]) -> bool:
    return len(cards) == 2 and total(cards).points == 21


def count_by_points(cards: Iterable[Card]) -> tuple[int, ...]:
    """How many aces, twos … nines and ten-values there are."""
    spelt = "".join(cards)  # no suit shares a letter with a rank
    counts = tuple(map(spelt.count, RANKS))
    return (*counts[:9], sum(counts[9:]))


def parse_cards(text: str) -> tuple[Card, ...]:
    cards = tuple(text.upper().split())
    for card in cards:
        if card not in POINTS:
            raise ValueError(
                f"{card[:20]!r} is not a card: write a rank of {RANKS}, "
                f"with or without a suit of {SUITS}"
            )
    return cards
