"""Why a seat was paid what it was, in words that a beginner can follow."""

from collections.abc import Collection, Iterator

from bot.game.cards import POINTS, is_natural, total
from bot.game.hand import Action, Hand, Seat
from bot.game.payout import Outcome, SeatResult
from bot.game.round import Round
from bot.ui.i18n import Words

BIG_WIN_SHARE = 0.1


def is_big_win(seat: Seat, result: SeatResult, balance: int) -> bool:
    """It won three times its bet, or a large share of all that its player now has."""
    return result.net >= 3 * seat.bet or result.net >= max(1, BIG_WIN_SHARE * balance)


def has_won_blackjack(result: SeatResult) -> bool:
    return result.hands[0].outcome is Outcome.BLACKJACK


def explain(
    words: Words, state: Round, seat: Seat, result: SeatResult, by_clock: Collection[Action]
) -> str:
    """`by_clock` are the moves that were made for the seat when its time ran out."""
    sentences = [_stake(words, seat)]
    if by_clock:
        sentences.append(
            words("result.timed_out" if Action.STAND in by_clock else "result.offer_ran_out")
        )
    if len(seat.hands) == 1:
        sentences.append(_cause(words, state, seat.hands[0], result.hands[0].outcome))
    else:
        sentences += _split(words, state, seat)
    if seat.insurance:
        key = "result.insurance_paid" if result.insurance_net > 0 else "result.insurance_lost"
        sentences.append(words(key, insurance=seat.insurance, amount=result.insurance_net))
    return words("format.gap").join(sentences)


def _stake(words: Words, seat: Seat) -> str:
    if len(seat.hands) > 1:
        return words("result.split", bet=seat.bet, hands=len(seat.hands))
    if seat.hands[0].ended_by is Action.DOUBLE:
        return words("result.doubled", bet=seat.bet, stake=seat.hands[0].stake)
    return words("result.bet", bet=seat.bet)


def _cause(words: Words, state: Round, hand: Hand, outcome: Outcome) -> str:
    dealer, cause = total(state.dealer).points, outcome.value
    if outcome is Outcome.WIN and dealer > 21:
        cause = "dealer_bust"
    elif outcome is Outcome.LOSE and is_natural(state.dealer):
        cause = "dealer_blackjack"
    return words(
        f"cause.{cause}",
        points=hand.total.points,
        dealer=dealer,
        pays=state.rules.blackjack_pays,
        half=hand.stake,
    )


def _split(words: Words, state: Round, seat: Seat) -> Iterator[str]:
    if POINTS[seat.hands[0].cards[0]] == 1:
        yield words("result.split_aces")
    if any(is_natural(hand.cards) for hand in seat.hands):
        yield words("result.split_21")
    if any(hand.ended_by is Action.DOUBLE for hand in seat.hands):
        yield words("result.split_doubled")
    dealer = total(state.dealer).points
    if is_natural(state.dealer):
        yield words("cause.dealer_blackjack")
    elif dealer > 21:
        yield words("cause.dealer_bust")
    else:
        yield words("result.dealer_total", dealer=dealer)
