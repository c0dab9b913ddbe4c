"""What each legal move is worth, for the cards that are really left."""

from bot.game.cards import POINTS, is_natural
from bot.game.hand import Action
from bot.game.rules import BLACKJACK_ODDS, Rules
from bot.strategy.arrays import np
from bot.strategy.counting import Score
from bot.strategy.dealer import Dealer
from bot.strategy.endings import BLACKJACK, BUST
from bot.strategy.position import Analysis, Position
from bot.strategy.split import SplitHands
from bot.strategy.tree import ROOT, tree_from
from bot.strategy.values import solve


def analyze(position: Position) -> Analysis:
    """The values are this hand's alone. A hand that stands by itself has one, for standing."""
    rules, up = position.rules, POINTS[position.up]
    dealer = Dealer(rules, up, peeked=rules.peeks_under(up) and not position.facing_ace)
    shoe = np.array([position.unseen])
    outcomes = dealer.outcomes(shoe)[0]
    blackjack = float(outcomes[BLACKJACK])

    if is_natural(position.hand) and not position.from_split:
        paid = blackjack_value(rules, blackjack)
        even_money = {Action.DECLINE: paid, Action.EVEN_MONEY: 1.0}
        ev = even_money if position.facing_ace else {Action.STAND: paid}
    elif position.facing_ace:
        ev = {Action.DECLINE: 0.0, Action.INSURE: (3 * blackjack - 1) / 2}
    else:
        ev = _turn_values(dealer, position)

    busting = dealer.next_card(shoe)[0, 21 - Score.of(position.hand).hard :]
    return Analysis(ev, float(outcomes[BUST]), blackjack, float(busting.sum()))


def blackjack_value(rules: Rules, dealer_blackjack: float) -> float:
    won, per = BLACKJACK_ODDS[rules.blackjack_pays]
    return (1 - dealer_blackjack) * won / per


def _turn_values(dealer: Dealer, position: Position) -> dict[Action, float]:
    actions = position.actions or (Action.STAND,)
    values = solve(dealer, tree_from(Score.of(position.hand)), np.array(position.unseen))
    return {
        action: split_value(dealer, position) if action is Action.SPLIT else values.of(ROOT, action)
        for action in actions
    }


def split_value(dealer: Dealer, position: Position) -> float:
    hands = SplitHands(dealer, position.hand[0], np.array(position.unseen))
    waiting, held = position.hands_waiting, position.hands_held
    # A resplit uses up a place that a waiting hand might have wanted, and is charged for it.
    return hands.value(waiting + 2, held + 1) - hands.value(waiting, held)
