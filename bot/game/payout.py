"""What each seat of a finished round gets back."""

from enum import StrEnum
from typing import NamedTuple

from bot.game.cards import is_natural, total
from bot.game.hand import Action, Hand, Seat
from bot.game.round import Round
from bot.game.rules import BLACKJACK_ODDS


class Outcome(StrEnum):
    BLACKJACK = "blackjack"
    EVEN_MONEY = "even_money"
    WIN = "win"
    PUSH = "push"
    LOSE = "lose"
    BUST = "bust"
    SURRENDER = "surrender"


class HandResult(NamedTuple):
    outcome: Outcome
    net: int


class SeatResult(NamedTuple):
    hands: tuple[HandResult, ...]
    insurance_net: int
    net: int
    """Everything won less everything lost. `Seat.staked + net` goes back to the wallet."""


def settle(state: Round) -> tuple[SeatResult, ...]:
    assert state.is_over
    return tuple(_settle_seat(state, seat) for seat in state.seats)


def _settle_seat(state: Round, seat: Seat) -> SeatResult:
    hands = tuple(_settle_hand(state, hand) for hand in seat.hands)
    insurance_net = 2 * seat.insurance if is_natural(state.dealer) else -seat.insurance
    return SeatResult(hands, insurance_net, insurance_net + sum(hand.net for hand in hands))


def _settle_hand(state: Round, hand: Hand) -> HandResult:
    if hand.ended_by is Action.SURRENDER:
        return HandResult(Outcome.SURRENDER, -hand.stake)
    if hand.ended_by is Action.EVEN_MONEY:
        return HandResult(Outcome.EVEN_MONEY, hand.stake)
    if hand.is_bust:
        return HandResult(Outcome.BUST, -hand.stake)

    dealer_blackjack = is_natural(state.dealer)
    if hand.is_blackjack:
        if dealer_blackjack:
            return HandResult(Outcome.PUSH, 0)
        won, per = BLACKJACK_ODDS[state.rules.blackjack_pays]
        return HandResult(Outcome.BLACKJACK, hand.stake * won // per)

    mine, dealers = hand.total.points, total(state.dealer).points
    if dealer_blackjack or mine < dealers <= 21:
        return HandResult(Outcome.LOSE, -hand.stake)
    if mine == dealers:
        return HandResult(Outcome.PUSH, 0)
    return HandResult(Outcome.WIN, hand.stake)
