"""Why a seat was paid what it was, in words that a beginner can follow."""

from collections.abc import Collection, Iterator, Sequence

from bot.game.cards import POINTS, is_natural, total
from bot.game.hand import Action, Hand, Seat
from bot.game.payout import Outcome, SeatResult
from bot.game.round import Round
from bot.ui.i18n import Translator

BIG_WIN_SHARE = 0.1
SHORTEST_STREAK = 3
MANY_CARDS = 5

_RARE_RANKS = {"777": "sevens", "678": "run"}
_COMPARED = (Outcome.WIN, Outcome.LOSE, Outcome.PUSH)


def is_big_win(seat: Seat, result: SeatResult, balance: int) -> bool:
    """It won three times its bet, or a large share of all that its player now has."""
    return result.net >= 3 * seat.bet or result.net >= max(1, BIG_WIN_SHARE * balance)


def has_won_blackjack(result: SeatResult) -> bool:
    return result.hands[0].outcome is Outcome.BLACKJACK


def feats(tr: Translator, seat: Seat, result: SeatResult, streak: int) -> list[str]:
    """What earns a word, and nothing else: a rare hand, or a win that adds to a streak."""
    found = []
    for hand in seat.hands:
        if rare := _RARE_RANKS.get("".join(sorted(card[0] for card in hand.cards))):
            found.append(tr(f"cheer.{rare}"))
        elif len(hand.cards) >= MANY_CARDS and not hand.is_bust:
            found.append(tr("cheer.many_cards", count=len(hand.cards)))
    if result.net > 0 and streak >= SHORTEST_STREAK:
        found.append(tr("cheer.streak", count=streak))
    return list(dict.fromkeys(found))


def explain(
    tr: Translator, state: Round, seat: Seat, result: SeatResult, by_clock: Collection[Action]
) -> str:
    """For a seat that is shown alone. `by_clock` are the moves made when its time ran out."""
    if len(seat.hands) == 1:
        causes = [_cause(tr, state, seat.hands[0], result.hands[0].outcome)]
    else:
        causes = [*_split_rules(tr, [seat]), *_against_dealer(tr, state, result)]
    sentences = [*_lateness(tr, by_clock), *causes]
    return tr("format.gap").join([*sentences, *_insurance(tr, seat, result)])


def explain_together(tr: Translator, state: Round, results: Sequence[SeatResult]) -> str:
    """Each rule that the cards do not show, once, however many seats it applies to."""
    outcomes = {hand.outcome for result in results for hand in result.hands}
    has_dealer_bust = total(state.dealer).points > 21
    sentences = [tr("cause.bust_first")] if has_dealer_bust and Outcome.BUST in outcomes else []
    sentences += [
        tr(key, pays=state.rules.blackjack_pays)
        for outcome, key in (
            (Outcome.BLACKJACK, "cause.blackjack"),
            (Outcome.EVEN_MONEY, "cause.even_money"),
            (Outcome.SURRENDER, "result.surrenders"),
        )
        if outcome in outcomes
    ]
    return tr("format.gap").join([*sentences, *_split_rules(tr, state.seats)])


def particulars(
    tr: Translator, seat: Seat, result: SeatResult, by_clock: Collection[Action]
) -> Iterator[str]:
    """What neither a seat's own lines nor `explain_together` tell."""
    yield from _lateness(tr, by_clock)
    yield from _insurance(tr, seat, result)
    if len(seat.hands) > 1:
        yield tr("result.in_all", net=result.net)


def _lateness(tr: Translator, by_clock: Collection[Action]) -> Iterator[str]:
    if by_clock:
        yield tr("result.timed_out" if Action.STAND in by_clock else "result.offer_ran_out")


def _insurance(tr: Translator, seat: Seat, result: SeatResult) -> Iterator[str]:
    if seat.insurance:
        key = "result.insurance_paid" if result.insurance_net > 0 else "result.insurance_lost"
        yield tr(key, insurance=seat.insurance, amount=result.insurance_net)


def _cause(tr: Translator, state: Round, hand: Hand, outcome: Outcome) -> str:
    dealer, cause = total(state.dealer).points, outcome.value
    if outcome is Outcome.WIN and dealer > 21:
        cause = "dealer_bust"
    elif outcome is Outcome.BUST and dealer > 21:
        cause = "bust_first"
    elif outcome is Outcome.LOSE and is_natural(state.dealer):
        cause = "dealer_blackjack"
    return tr(
        f"cause.{cause}",
        points=hand.total.points,
        dealer=dealer,
        pays=state.rules.blackjack_pays,
        half=hand.stake,
    )


def _against_dealer(tr: Translator, state: Round, result: SeatResult) -> Iterator[str]:
    """For split hands. The dealer's total is a reason only if one of them was left to play it."""
    outcomes = {hand.outcome for hand in result.hands}
    dealer = total(state.dealer).points
    if outcomes == {Outcome.BUST}:
        yield tr("result.all_bust")
        return
    if not outcomes.isdisjoint(_COMPARED):
        if is_natural(state.dealer):
            yield tr("cause.dealer_blackjack")
        else:
            yield tr("cause.dealer_bust" if dealer > 21 else "result.to_beat", dealer=dealer)
    if Outcome.BUST in outcomes:
        yield tr("cause.bust_first" if dealer > 21 else "result.bust_loses")


def _split_rules(tr: Translator, seats: Sequence[Seat]) -> Iterator[str]:
    hands = [hand for seat in seats for hand in seat.hands if hand.from_split]
    if any(POINTS[hand.cards[0]] == 1 for hand in hands):
        yield tr("result.split_aces")
    if any(is_natural(hand.cards) for hand in hands):
        yield tr("result.split_21")
