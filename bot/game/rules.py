"""The house rules."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

MAX_SEATS = 7
MAX_PENETRATION = 0.85

BLACKJACK_ODDS = {"3:2": (3, 2), "6:5": (6, 5), "1:1": (1, 1), "2:1": (2, 1)}
DOUBLE_TOTALS = {"any": None, "9-11": (9, 10, 11), "10-11": (10, 11)}

CHOICES: dict[str, tuple[object, ...]] = {
    "decks": tuple(range(1, 9)),
    "hole_card": (True, False),
    "peek_on_ten": (True, False),
    "dealer_hits_soft_17": (False, True),
    "blackjack_pays": tuple(BLACKJACK_ODDS),
    "double_on": tuple(DOUBLE_TOTALS),
    "double_after_split": (True, False),
    "split_by": ("value", "rank"),
    "max_hands": (1, 2, 3, 4),
    "resplit_aces": (False, True),
    "surrender": (True, False),
    "insurance": (True, False),
    "even_money": (True, False),
}
"""What each rule may be, but for `penetration`, which is a range."""


@dataclass(frozen=True, slots=True)
class Rules:
    """Stored rounds leave out what is default, so these defaults can never change."""

    decks: int = 6
    penetration: float = 0.75
    hole_card: bool = True
    peek_on_ten: bool = True
    dealer_hits_soft_17: bool = False
    blackjack_pays: str = "3:2"
    double_on: str = "any"
    double_after_split: bool = True
    split_by: str = "value"
    max_hands: int = 4
    resplit_aces: bool = False
    surrender: bool = True
    insurance: bool = True
    even_money: bool = True

    @classmethod
    def parse(cls, changes: object) -> "Rules":
        """Rules from untrusted JSON, or a `ValueError` that names the rule at fault."""
        if not isinstance(changes, Mapping):
            raise ValueError('rules must be an object, such as {"decks": 8}')
        for name, value in changes.items():
            _check(name, value)
        return cls(**changes)

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)

    def peeks_under(self, up_points: int) -> bool:
        """Whether the dealer looks for a blackjack before anyone plays."""
        return self.hole_card and (up_points == 1 or (up_points == 10 and self.peek_on_ten))


def _check(name: str, value: Any) -> None:
    if name == "penetration":
        if type(value) not in (int, float) or not 0 <= value <= MAX_PENETRATION:
            raise ValueError(f"penetration must be a number from 0 to {MAX_PENETRATION}")
    elif name not in CHOICES:
        # Ignoring a misspelt rule would quietly settle a different game.
        raise ValueError(f"there is no rule called {name[:40]!r}")
    elif type(value) is not type(CHOICES[name][0]) or value not in CHOICES[name]:
        choices = ", ".join(map(json.dumps, CHOICES[name]))
        quoted = isinstance(value, str) and not isinstance(CHOICES[name][0], str)
        raise ValueError(f"{name} must be one of {choices}{', without quotes' if quoted else ''}")


PRESETS = {
    "standard": Rules(),
    "vegas_strip": Rules(dealer_hits_soft_17=True),
    "european": Rules(hole_card=False, surrender=False, double_on="9-11", max_hands=2),
    "single_deck": Rules(
        decks=1,
        penetration=0.5,
        dealer_hits_soft_17=True,
        double_after_split=False,
        surrender=False,
    ),
}
