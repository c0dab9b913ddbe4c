"""Every way that the dealer's hand can end, scored against many shoes at once.

The chance of some cards in one order is a ratio of falling products: two threes and a nine, from
20 threes and 24 nines in 300 cards, is 20·19·24 / (300·299·298). In logarithms that is a sum, so
one matrix product scores every set of cards against every shoe. The sets stop short of the dealer's
last card, which makes them five times fewer; a second product adds that card.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from bot.strategy.arrays import Floats, Ints, np
from bot.strategy.counting import NO_CARDS, VALUES, Counts, Score, one_more

# The outcomes, as columns: totals of 17 to 21 come first.
TWENTY_ONE, BUST, BLACKJACK = 4, 5, 6
OUTCOMES = 7

_ALL_CARDS = 10
_NEVER = 1e-100
"""In place of a count of zero, which has no logarithm."""
_SHOES_AT_ONCE = 128
"""Few enough that their products stay in the processor's cache."""


@dataclass(frozen=True, slots=True)
class Endings:
    pile: Ints
    """For each factor, what it counts: the cards of one value, or `_ALL_CARDS`."""
    gone: Ints
    """For each factor, how many of those the dealer has already drawn."""
    powers: Floats
    """Factors by sets: 1 above the line, -1 below it, and 0 if the set has no such factor."""
    last_card: Floats
    """Sets by values and outcomes: in how many orders the set and then such a card end so."""
    in_set: Floats
    """Sets by outcomes: what `last_card` overcounts, as a card of the set cannot come again."""

    def odds(self, shoes: Ints) -> Floats:
        """Shoes by outcomes. A row falls short of 1 by the chance that its shoe runs out."""
        factors = np.column_stack((shoes, shoes.sum(axis=1)))[:, self.pile] - self.gone
        logs = np.log(np.maximum(factors, np.where(self.pile == _ALL_CARDS, 1, _NEVER)))
        odds = np.empty((len(shoes), OUTCOMES))
        for start in range(0, len(shoes), _SHOES_AT_ONCE):
            rows = slice(start, start + _SHOES_AT_ONCE)
            sets = np.exp(logs[rows] @ self.powers)
            per_card = (sets @ self.last_card).reshape(-1, len(VALUES), OUTCOMES)
            odds[rows] = (shoes[rows, None] @ per_card)[:, 0] - sets @ self.in_set
        return odds.clip(min=0)


@cache
def endings(start: Score, hits_soft_17: bool) -> Endings:
    hands = list(_unfinished_hands(start, hits_soft_17))
    last_card = np.zeros((len(hands), len(VALUES), OUTCOMES))
    for row, (cards, score, orders) in enumerate(hands):
        for value in VALUES:
            if not _hits(final := score.plus(value), hits_soft_17):
                natural = cards == NO_CARDS and final == Score(11, has_ace=True)
                outcome = BLACKJACK if natural else min(final.points - 17, BUST)
                last_card[row, value - 1, outcome] = orders

    # The last card's divisor goes with the set, so there is one more of those than cards.
    sets = np.array([(*cards, sum(cards) + 1) for cards, _, _ in hands])
    factors = [(pile, gone) for pile, most in enumerate(sets.max(axis=0)) for gone in range(most)]
    pile, gone = np.array(factors).T
    powers = (sets[:, pile] > gone) * np.where(pile == _ALL_CARDS, -1.0, 1.0)
    in_set = np.einsum("sv,svo->so", sets[:, :_ALL_CARDS], last_card)
    return Endings(pile, gone, powers.T.copy(), last_card.reshape(len(hands), -1), in_set)


def _unfinished_hands(start: Score, hits_soft_17: bool) -> Iterator[tuple[Counts, Score, int]]:
    """Each set of cards that leaves the dealer drawing, and in how many orders it can come."""
    hands = Counter({(NO_CARDS, start): 1})
    while hands:
        smaller, hands = hands, Counter()
        for (cards, score), orders in smaller.items():
            yield cards, score, orders
            for value in VALUES:
                if _hits(bigger := score.plus(value), hits_soft_17):
                    hands[one_more(cards, value), bigger] += orders


def _hits(score: Score, hits_soft_17: bool) -> bool:
    return score.points < 17 or (hits_soft_17 and score == Score(7, has_ace=True))
