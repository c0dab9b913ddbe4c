"""One round, from the deal to the dealer's last card. Each move returns the next `Round`."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from bot.game.cards import POINTS, Card, is_natural, total
from bot.game.hand import Action, Hand, Seat, hand_actions
from bot.game.rules import Rules
from bot.refusal import Refusal

Draw: TypeAlias = Callable[[int], Card]
"""Gives the round's nth card, from 0."""


class Phase(Enum):
    ACE = auto()
    """The dealer shows an ace, and every seat decides at once."""
    TURNS = auto()
    OVER = auto()


class Move(NamedTuple):
    seat: int
    action: Action
    amount: int = 0
    """Of insurance."""


class Turn(NamedTuple):
    seat: int
    hand: int


class Round(NamedTuple):
    rules: Rules
    seats: tuple[Seat, ...]
    dealer: tuple[Card, ...]
    """With the hole card. Until the round is over, show only `dealer_showing`."""
    cards: tuple[Card, ...]
    """Every card, in the order dealt."""
    moves: tuple[Move, ...]
    phase: Phase
    turn: Turn | None = None
    """The first hand that has a decision."""
    at_once: bool = False
    """Every seat that has a decision may make it, and not only the first."""

    @property
    def is_over(self) -> bool:
        return self.phase is Phase.OVER

    @property
    def dealer_showing(self) -> tuple[Card, ...]:
        return self.dealer if self.is_over else self.dealer[:1]

    @property
    def face_up(self) -> tuple[Card, ...]:
        """Every card that a player can see."""
        held = (card for seat in self.seats for hand in seat.hands for card in hand.cards)
        return (*self.dealer_showing, *held)

    @property
    def to_move(self) -> tuple[int, ...]:
        """The seats that the round is waiting for."""
        if self.turn is None:
            return tuple(index for index, seat in enumerate(self.seats) if seat.deciding)
        if not self.at_once:
            return (self.turn.seat,)
        later = range(self.turn.seat + 1, len(self.seats))
        return (self.turn.seat, *filter(self.has_play_left, later))

    def active_hand(self, seat: int) -> int | None:
        """Which of a seat's hands it is playing, or will play when its turn comes."""
        hands = self.seats[seat].hands
        for index, hand in enumerate(hands):
            if len(hand.cards) == 1 or hand_actions(hand, len(hands), self.rules):
                return index
        return None

    def actions(self, seat: int) -> tuple[Action, ...]:
        """The legal moves of a seat. Buttons and `play` both ask here."""
        player = self.seats[seat]
        if player.deciding:
            offer = Action.EVEN_MONEY if player.hands[0].is_blackjack else Action.INSURE
            return (offer, Action.DECLINE)
        if self.turn and self.turn.seat == seat:
            return hand_actions(player.hands[self.turn.hand], len(player.hands), self.rules)
        if self.turn and self.at_once and (index := self.active_hand(seat)) is not None:
            return hand_actions(player.hands[index], len(player.hands), self.rules)
        return ()

    def cost(self, move: Move) -> int:
        """The chips that a move adds to the table."""
        if move.action in (Action.DOUBLE, Action.SPLIT):
            return self.seats[move.seat].bet
        return move.amount

    def max_insurance(self, seat: int) -> int:
        return self.seats[seat].bet // 2

    def has_play_left(self, seat: int) -> bool:
        """Whether a seat has, or may yet have, a decision to make."""
        return not self.is_over and (
            self.seats[seat].deciding or self.active_hand(seat) is not None
        )


def deal(rules: Rules, bets: Sequence[int], draw: Draw, *, at_once: bool = False) -> Round:
    count = len(bets)
    cards = tuple(map(draw, range(2 * count + 1 + rules.hole_card)))
    dealer = cards[count :: count + 1]
    ace_up = POINTS[dealer[0]] == 1
    seats = []
    for index, bet in enumerate(bets):
        hand = Hand((cards[index], cards[count + 1 + index]), bet)
        asked = ace_up and (rules.even_money if hand.is_blackjack else rules.insurance)
        seats.append(Seat(bet, (hand,), deciding=asked))
    return _after_ace(Round(rules, tuple(seats), dealer, cards, (), Phase.ACE, None, at_once), draw)


def play(state: Round, move: Move, draw: Draw) -> Round:
    """The round after `move`, or a `Refusal`."""
    if move.seat not in state.to_move:
        raise Refusal("not_your_turn")
    if move.action not in state.actions(move.seat):
        raise Refusal("illegal_move")
    state = state._replace(moves=(*state.moves, move))
    if state.turn is None:
        return _after_ace(_answer_ace(state, move), draw)
    index = state.turn.hand if state.turn.seat == move.seat else state.active_hand(move.seat)
    assert index is not None
    state = _play_hand(state, Turn(move.seat, index), move.action, draw)
    if len(state.seats[move.seat].hands) > 1:
        state = _fill_split_hands(state, move.seat, draw)
    return _next_turn(state, draw)


def _with_seat(state: Round, index: int, seat: Seat) -> Round:
    return state._replace(seats=(*state.seats[:index], seat, *state.seats[index + 1 :]))


def _with_hands(state: Round, turn: Turn, *hands: Hand) -> Round:
    return _with_seat(state, turn.seat, state.seats[turn.seat].with_hands(turn.hand, *hands))


def _with_card(state: Round, turn: Turn, hand: Hand, draw: Draw) -> Round:
    card = draw(len(state.cards))
    return _with_hands(state._replace(cards=(*state.cards, card)), turn, hand.plus(card))


def _answer_ace(state: Round, move: Move) -> Round:
    seat = state.seats[move.seat]._replace(deciding=False)
    if move.action is Action.INSURE:
        most = state.max_insurance(move.seat)
        if not 0 < move.amount <= most:
            raise Refusal("insurance_range", most=most)
        seat = seat._replace(insurance=move.amount)
    elif move.action is Action.EVEN_MONEY:
        seat = seat.with_hands(0, seat.hands[0]._replace(ended_by=move.action))
    return _with_seat(state, move.seat, seat)


def _after_ace(state: Round, draw: Draw) -> Round:
    if any(seat.deciding for seat in state.seats):
        return state
    if state.rules.peeks_under(POINTS[state.dealer[0]]) and is_natural(state.dealer):
        return state._replace(phase=Phase.OVER)
    return _next_turn(state, draw)


def _play_hand(state: Round, turn: Turn, action: Action, draw: Draw) -> Round:
    hand = state.seats[turn.seat].hands[turn.hand]
    match action:
        case Action.HIT:
            return _with_card(state, turn, hand, draw)
        case Action.DOUBLE:
            doubled = hand._replace(stake=2 * hand.stake, ended_by=action)
            return _with_card(state, turn, doubled, draw)
        case Action.SPLIT:
            halves = (Hand((card,), hand.stake, from_split=True) for card in hand.cards)
            return _with_hands(state, turn, *halves)
        case Action.SURRENDER:
            return _with_hands(state, turn, hand._replace(stake=hand.stake // 2, ended_by=action))
        case _:
            return _with_hands(state, turn, hand._replace(ended_by=action))


def _fill_split_hands(state: Round, seat: int, draw: Draw) -> Round:
    """Give split hands their second cards, until one has a decision or all are finished."""
    while (index := state.active_hand(seat)) is not None:
        hand = state.seats[seat].hands[index]
        if len(hand.cards) > 1:
            break
        state = _with_card(state, Turn(seat, index), hand, draw)
    return state


def _next_turn(state: Round, draw: Draw) -> Round:
    """Find the first hand that has a decision, or else play the dealer."""
    for seat in range(state.turn.seat if state.turn else 0, len(state.seats)):
        if (index := state.active_hand(seat)) is not None:
            return state._replace(phase=Phase.TURNS, turn=Turn(seat, index))
    return _play_dealer(state, draw)


def _play_dealer(state: Round, draw: Draw) -> Round:
    total_matters = any(
        not (hand.is_bust or hand.is_blackjack or hand.ended_by is Action.SURRENDER)
        for seat in state.seats
        for hand in seat.hands
    )
    dealer, cards = state.dealer, state.cards
    while len(dealer) < 2 or (total_matters and _dealer_hits(dealer, state.rules)):
        card = draw(len(cards))
        dealer, cards = (*dealer, card), (*cards, card)
    return state._replace(dealer=dealer, cards=cards, phase=Phase.OVER, turn=None)


def _dealer_hits(dealer: tuple[Card, ...], rules: Rules) -> bool:
    points, soft = total(dealer)
    return points < 17 or (points == 17 and soft and rules.dealer_hits_soft_17)
