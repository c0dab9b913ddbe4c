"""The solver's questions and answers. They pickle, and importing them does not load NumPy."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import TypeAlias

from bot.game.cards import DECK, POINTS, Card, count_by_points, total
from bot.game.hand import Action, Hand, hand_actions
from bot.game.round import Phase, Round
from bot.game.rules import Rules

Chart: TypeAlias = dict[tuple[str, int], tuple[str, ...]]
"""A row for each of `("hard", 4..20)`, `("soft", 13..20)` and `("pair", 1..10)`.

A row has a cell for each of `UP_CARDS`. A cell is one of `LETTERS`; a double or a surrender is
followed in lower case by what to do when it is not allowed, as in `"Dh"`.
"""

UP_CARDS = "23456789TA"
LETTERS = {
    "H": Action.HIT,
    "S": Action.STAND,
    "D": Action.DOUBLE,
    "P": Action.SPLIT,
    "R": Action.SURRENDER,
}

_ONE_DECK = count_by_points(DECK)


@dataclass(frozen=True, slots=True)
class Position:
    rules: Rules
    hand: tuple[Card, ...]
    up: Card
    unseen: tuple[int, ...]
    """How many aces, twos … nines and ten-values, the hole card among them."""
    from_split: bool = False
    hands_held: int = 1
    hands_waiting: int = 0
    """Split hands after this one that still await a second card."""
    facing_ace: bool = False
    """The decision is insurance or even money."""

    @property
    def actions(self) -> tuple[Action, ...]:
        """The legal moves; none if the hand stands by itself."""
        hand = Hand(self.hand, stake=1, from_split=self.from_split)
        if self.facing_ace:
            return (Action.EVEN_MONEY if hand.is_blackjack else Action.INSURE, Action.DECLINE)
        return hand_actions(hand, self.hands_held, self.rules)


@dataclass(frozen=True, slots=True)
class Analysis:
    ev: dict[Action, float]
    """What each legal move is worth, per unit of the first bet."""
    dealer_bust: float
    """If the player stands."""
    dealer_blackjack: float
    """The chance that is still open: none after a peek."""
    hit_bust: float
    """The chance that one more card busts the hand."""

    @property
    def best(self) -> Action:
        return max(self.ev, key=self.ev.__getitem__)


def read_chart(chart: Chart, hand: tuple[Card, ...], up: Card, legal: Collection[Action]) -> Action:
    points, soft = total(hand)
    rows = [("soft" if soft else "hard", points)]
    if len(hand) == 2 and POINTS[hand[0]] == POINTS[hand[1]]:
        rows.insert(0, ("pair", POINTS[hand[0]]))
    column = (POINTS[up] - 2) % 10
    # Only two aces that are not split have no row, and no card can harm them.
    cells = (chart[row][column] if row in chart else "H" for row in rows)
    wanted = (LETTERS[letter] for cell in cells for letter in cell.upper())
    return next((action for action in wanted if action in legal), Action.STAND)


def full_shoe(decks: int) -> tuple[int, ...]:
    return tuple(decks * count for count in _ONE_DECK)


def position_of(state: Round, seat: int, unseen_at_deal: tuple[int, ...]) -> Position:
    """What a seat that is to move can see. `unseen_at_deal` is the shoe before this round."""
    assert seat in state.to_move
    while len(state.cards) > sum(unseen_at_deal):
        # The round has run on into a fresh set.
        fresh = full_shoe(state.rules.decks)
        unseen_at_deal = tuple(map(sum, zip(unseen_at_deal, fresh, strict=True)))
    hands = state.seats[seat].hands
    index = state.active_hand(seat) or 0
    return Position(
        state.rules,
        hands[index].cards,
        state.dealer_showing[0],
        _without(unseen_at_deal, state.face_up),
        from_split=hands[index].from_split,
        hands_held=len(hands),
        hands_waiting=len(hands) - index - 1,
        facing_ace=state.phase is Phase.ACE,
    )


def fresh_position(rules: Rules, hand: tuple[Card, ...], up: Card) -> Position:
    """A hand off the top of a full shoe."""
    return Position(rules, hand, up, _without(full_shoe(rules.decks), (*hand, up)))


def _without(counts: tuple[int, ...], cards: tuple[Card, ...]) -> tuple[int, ...]:
    left = tuple(had - gone for had, gone in zip(counts, count_by_points(cards), strict=True))
    if min(left) < 0:
        raise ValueError("the shoe does not hold all of those cards")
    return left
