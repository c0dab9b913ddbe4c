"""Every set of cards that can end the dealer's hand, scored against many shoes at once.

A set's chance in one order is a ratio of falling products: two fives and a nine, from 20 fives and
24 nines in 300 cards, is 20·19·24 / (300·299·298). In logarithms that is a sum, so one matrix
product scores every set against every shoe.
"""

from collections import Counter
from dataclasses import dataclass
from functools import cache

from bot.strategy.arrays import Floats, Ints, np
from bot.strategy.counting import NO_CARDS, VALUES, Score, one_more

# The outcomes, as columns: totals of 17 to 21 come first.
TWENTY_ONE, BUST, BLACKJACK = 4, 5, 6
OUTCOMES = 7

_ALL_CARDS = 10
_NEVER = 1e-100
"""In place of a count of zero, which has no logarithm."""
_SHOES_AT_ONCE = 48
"""Few enough that their product stays in the processor's cache."""


@dataclass(frozen=True, slots=True)
class Endings:
    pile: Ints
    """For each factor, what it counts: a value's cards, or all cards."""
    gone: Ints
    """For each factor, how many of those the dealer has already drawn."""
    powers: Floats
    """Factors by sets: 1 above the line, -1 below it, and 0 if the set has no such factor."""
    orders: Floats
    """Sets by outcomes: in how many orders the dealer can draw the set."""

    def odds(self, shoes: Ints) -> Floats:
        """Shoes by outcomes. A row falls short of 1 by the chance that its shoe runs out."""
        factors = np.column_stack((shoes, shoes.sum(axis=1)))[:, self.pile] - self.gone
        logs = np.log(np.maximum(factors, np.where(self.pile == _ALL_CARDS, 1, _NEVER)))
        odds = np.empty((len(shoes), OUTCOMES))
        for start in range(0, len(shoes), _SHOES_AT_ONCE):
            rows = slice(start, start + _SHOES_AT_ONCE)
            chances = logs[rows] @ self.powers
            odds[rows] = np.exp(chances, out=chances) @ self.orders
        return odds


@cache
def endings(start: Score, hits_soft_17: bool) -> Endings:
    ended = _draw_out(start, hits_soft_17)
    sets = np.array([(*cards, sum(cards)) for cards, _ in ended])
    factors = [(pile, gone) for pile, most in enumerate(sets.max(axis=0)) for gone in range(most)]
    pile, gone = np.array(factors).T
    powers = (sets[:, pile] > gone) * np.where(pile == _ALL_CARDS, -1.0, 1.0)
    orders = np.zeros((len(ended), OUTCOMES))
    orders[range(len(ended)), [outcome for _, outcome in ended]] = list(ended.values())
    return Endings(pile, gone, np.ascontiguousarray(powers.T), orders)


def _draw_out(start: Score, hits_soft_17: bool) -> Counter[tuple[tuple[int, ...], int]]:
    """The number of orders, for each set of cards and its outcome."""
    ended: Counter[tuple[tuple[int, ...], int]] = Counter()
    drawing = Counter({(NO_CARDS, start): 1})
    while drawing:
        hands, drawing = drawing, Counter()
        for (cards, score), orders in hands.items():
            if score.points < 17 or (hits_soft_17 and score == Score(7, has_ace=True)):
                for value in VALUES:
                    drawing[one_more(cards, value), score.plus(value)] += orders
            elif sum(cards) == 1 and score == Score(11, has_ace=True):
                ended[cards, BLACKJACK] += orders
            else:
                ended[cards, min(score.points - 17, BUST)] += orders
    return ended
