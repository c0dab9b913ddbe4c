"""What the dealer will deal and end with. A shoe here is a row of counts of the unseen cards."""

from dataclasses import dataclass

from bot.game.rules import Rules
from bot.strategy.arrays import Flags, Floats, Ints, np
from bot.strategy.counting import VALUES, Score
from bot.strategy.endings import BLACKJACK, OUTCOMES, TWENTY_ONE, endings
from bot.strategy.position import full_shoe

_NEGLIGIBLE = 1e-12

_PAYOFFS = np.array(
    [[*np.sign(points - np.arange(17, 22)), 1, -1] for points in range(22)], dtype=float
)
"""The player's totals by the dealer's outcomes."""


@dataclass(frozen=True, slots=True)
class Dealer:
    rules: Rules
    up: int
    peeked: bool
    """The hole card is known not to make a blackjack."""

    @classmethod
    def showing(cls, rules: Rules, up: int) -> "Dealer":
        """The dealer once the players' turns have begun."""
        return cls(rules, up, rules.peeks_under(up))

    def next_card(self, shoes: Ints) -> Floats:
        """Shoes by values: the chance that it is the player's next card."""
        shoes = self._refilled(shoes, at=int(self.rules.hole_card)).clip(min=0)
        if not self.peeked:
            return _shares(shoes)
        # The peek says something of the hole card, and so of the cards that are not it.
        hole = _shares(shoes * (np.array(VALUES) != 11 - self.up))
        return _shares(shoes - hole)

    def outcomes(self, shoes: Ints) -> Floats:
        """Shoes by outcomes: the chance that the dealer ends so."""
        shoes = self._refilled(shoes, at=0)
        possible: Flags = shoes.min(axis=1) >= 0
        odds = np.zeros((len(shoes), OUTCOMES))
        odds[possible] = self._draw(Score(self.up, self.up == 1), shoes[possible])
        runs_out = 1 - odds.sum(axis=1)
        for row in np.flatnonzero(possible & (runs_out > _NEGLIGIBLE)):
            odds[row] += runs_out[row] * self._after_emptying(shoes[row])
        if self.peeked:
            odds[:, BLACKJACK] = 0
        return _shares(odds)

    def against(self, points: Ints, shoes: Ints) -> Floats:
        """What standing on each total is worth, with the shoe beside it."""
        values: Floats = (self.outcomes(shoes) * _PAYOFFS[points]).sum(axis=1)
        return values

    def _draw(self, start: Score, shoes: Ints) -> Floats:
        return endings(start, self.rules.dealer_hits_soft_17).odds(shoes)

    def _after_emptying(self, shoe: Ints) -> Floats:
        """A dealer who empties the shoe holds all of it, and goes on from a fresh set."""
        held = Score(self.up + int(shoe @ VALUES), self.up == 1 or bool(shoe[0]))
        odds: Floats = self._draw(held, np.array([full_shoe(self.rules.decks)]))[0]
        odds[TWENTY_ONE] += odds[BLACKJACK]  # it took three cards or more
        odds[BLACKJACK] = 0
        return odds

    def _refilled(self, shoes: Ints, at: int) -> Ints:
        """With a fresh set in each shoe that is down to `at` cards."""
        spent = shoes.sum(axis=1) <= at
        return shoes + np.outer(spent, full_shoe(self.rules.decks)) if spent.any() else shoes


def _shares(weights: Ints | Floats) -> Floats:
    """Rows scaled to add up to 1. A row of zeros is a shoe that cannot arise, and stays zero."""
    shares: Floats = weights / np.maximum(weights.sum(axis=1, keepdims=True), _NEGLIGIBLE)
    return shares
