"""Every hand that a player can reach by drawing, whatever the shoe."""

from dataclasses import dataclass
from functools import cache

from bot.strategy.arrays import Ints, np
from bot.strategy.counting import NO_CARDS, VALUES, Score, one_more

ROOT = 0
BUSTED = -1
"""Every bust hand. An array of values has an extra place at its end for it."""


@dataclass(frozen=True, slots=True)
class Tree:
    """Hands are numbered from `ROOT`. The same cards in any order are one hand."""

    drawn: Ints
    """Hands by values: the cards added to the root."""
    points: Ints
    after: Ints
    """Hands by values: the hand that the card makes. `BUSTED` too for a hand that may not draw."""
    levels: tuple[slice, ...]
    """The hands that have drawn no card, one card, two…"""


@cache
def tree_from(start: Score, most_cards: int = 21) -> Tree:
    numbers = {NO_CARDS: ROOT}
    hands = [(NO_CARDS, start)]
    after = []
    for cards, score in hands:  # which grows, so this is breadth first
        row = [BUSTED] * len(VALUES)
        if score.points < 21 and sum(cards) < most_cards:
            for value in VALUES[: 21 - score.hard]:
                bigger = one_more(cards, value)
                if bigger not in numbers:
                    numbers[bigger] = len(hands)
                    hands.append((bigger, score.plus(value)))
                row[value - 1] = numbers[bigger]
        after.append(row)

    drawn = np.array(list(numbers))
    ends = np.bincount(drawn.sum(axis=1)).cumsum().tolist()
    levels = tuple(map(slice, [0, *ends], ends))
    return Tree(drawn, np.array([score.points for _, score in hands]), np.array(after), levels)
