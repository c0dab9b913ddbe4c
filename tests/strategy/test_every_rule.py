"""The solver against the engine, under each value of each house rule, new ones included."""

from dataclasses import fields, replace
from functools import cache
from itertools import combinations

import pytest

from bot.game.hand import Action
from bot.game.rules import CHOICES, Rules
from bot.strategy.solver import analyze
from tests.strategy.brute_force import BruteForce

ONLY_THE_SHOE = {"decks", "penetration"}
"""Each deal below has a shoe of its own."""
RULES = [field.name for field in fields(Rules) if field.name not in ONLY_THE_SHOE]
DEALS = [
    ("6 5", "T", {"A": 2, "5": 2, "6": 2, "T": 5}),
    ("A 7", "6", {"A": 2, "5": 2, "6": 2, "T": 5}),
    ("5 4", "6", {"A": 2, "T": 8}),
    ("9 9", "7", {"9": 2, "T": 20}),
    ("A A", "T", {"A": 4, "T": 30}),
    ("9 9", "8", {"2": 1, "T": 20}),
    ("K Q", "6", {"T": 20}),
    ("T 9", "A", {"7": 4, "9": 4, "T": 7}),
    ("A K", "A", {"7": 4, "9": 5, "T": 4}),
]
"""A hand, the dealer's card, and the rest of the shoe."""
CLOSE = 1e-4
"""The solver does not let one split hand learn from the cards of another."""


@cache
def by_engine(rules):
    """For each deal that leaves a decision, its position and what each move is worth."""
    found = {}
    for hand, up, shoe in DEALS:
        if (brute := BruteForce(rules, hand, up, shoe)).worlds:
            ev = brute.ev()
            if Action.INSURE in ev:  # the solver values the side bet alone
                ev = {action: worth - ev[Action.DECLINE] for action, worth in ev.items()}
            found[hand, up] = brute.position(), ev
    return found


def under(name, value):
    return by_engine(replace(Rules(decks=1), **{name: value}))


@pytest.mark.parametrize(("name", "value"), [(n, value) for n in RULES for value in CHOICES[n]])
def test_the_solver_values_each_move_as_the_engine_pays_it(name, value):
    for deal, (position, ev) in under(name, value).items():
        assert analyze(position).ev == pytest.approx(ev, abs=CLOSE), deal


@pytest.mark.parametrize("name", RULES)
def test_the_deals_tell_each_value_of_a_rule_from_the_others(name):
    """Or the test above would pass with a solver that ignores the rule."""

    def worths(value):
        return {
            (deal, action): worth
            for deal, (_, ev) in under(name, value).items()
            for action, worth in ev.items()
        }

    for one, other in combinations(CHOICES[name], 2):
        is_same = worths(one) == pytest.approx(worths(other), abs=10 * CLOSE)
        assert not is_same, f"add to DEALS one in which {name} {one} and {other} differ"
