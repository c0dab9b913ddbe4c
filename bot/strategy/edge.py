"""The house edge."""

from functools import lru_cache

from bot.game.cards import POINTS, is_natural
from bot.game.rules import Rules
from bot.strategy.openings import Opening, openings
from bot.strategy.solver import blackjack_value


@lru_cache(maxsize=1024)
def player_ev(rules: Rules) -> float:
    """What best play expects off the top of a full shoe, per unit bet.

    As in published figures, the player takes neither insurance nor even money.
    """
    return sum(opening.chance * _value(rules, opening) for opening in openings(rules))


def _value(rules: Rules, opening: Opening) -> float:
    if is_natural(opening.hand):
        return blackjack_value(rules, opening.dealer_blackjack)
    lost_at_peek = opening.dealer_blackjack if rules.peeks_under(POINTS[opening.up]) else 0
    return (1 - lost_at_peek) * max(opening.ev.values()) - lost_at_peek
