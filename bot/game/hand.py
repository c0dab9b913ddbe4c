"""A hand, a seat, and the moves that the rules allow a hand."""

from enum import StrEnum
from typing import NamedTuple

from bot.game.cards import POINTS, Card, Total, is_natural, total
from bot.game.rules import DOUBLE_TOTALS, Rules


class Action(StrEnum):
    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    INSURE = "insure"
    EVEN_MONEY = "even_money"
    DECLINE = "decline"


ACE_ACTIONS = (Action.INSURE, Action.EVEN_MONEY, Action.DECLINE)


class Hand(NamedTuple):
    cards: tuple[Card, ...]
    stake: int
    from_split: bool = False
    ended_by: Action | None = None
    """The move that closed it, if one did: stand, double, surrender or even money."""

    @property
    def total(self) -> Total:
        return total(self.cards)

    @property
    def is_bust(self) -> bool:
        return total(self.cards).points > 21

    @property
    def is_blackjack(self) -> bool:
        return not self.from_split and is_natural(self.cards)

    def plus(self, card: Card) -> "Hand":
        return Hand((*self.cards, card), self.stake, self.from_split, self.ended_by)


class Seat(NamedTuple):
    bet: int
    hands: tuple[Hand, ...]
    insurance: int = 0
    deciding: bool = False
    """It has yet to answer the dealer's ace."""

    @property
    def staked(self) -> int:
        """The chips that it has on the table. A surrendered hand's stake is the half it left."""
        return sum(hand.stake for hand in self.hands) + self.insurance

    def with_hands(self, index: int, *hands: Hand) -> "Seat":
        """This seat with `hands` in place of the hand at `index`."""
        replaced = (*self.hands[:index], *hands, *self.hands[index + 1 :])
        return Seat(self.bet, replaced, self.insurance, self.deciding)


def hand_actions(hand: Hand, hands_held: int, rules: Rules) -> tuple[Action, ...]:
    """What a hand may do on its turn; nothing, if it is finished or stands by itself."""
    points, soft = total(hand.cards)
    if hand.ended_by or points >= 21:
        return ()
    if len(hand.cards) > 2:
        return (Action.HIT, Action.STAND)

    first, second = hand.cards
    is_pair = first[0] == second[0] if rules.split_by == "rank" else POINTS[first] == POINTS[second]
    may_split = is_pair and hands_held < rules.max_hands
    if hand.from_split and POINTS[first] == 1:
        return (Action.STAND, Action.SPLIT) if may_split and rules.resplit_aces else ()

    actions = [Action.HIT, Action.STAND]
    totals = DOUBLE_TOTALS[rules.double_on]
    total_may_double = totals is None or (not soft and points in totals)
    if total_may_double and (rules.double_after_split or not hand.from_split):
        actions.append(Action.DOUBLE)
    if may_split:
        actions.append(Action.SPLIT)
    if rules.surrender and not hand.from_split:
        actions.append(Action.SURRENDER)
    return tuple(actions)
