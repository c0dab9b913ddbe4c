"""Hands and their totals, in words."""

from bot.game.cards import Card, is_natural, total
from bot.game.hand import Action, Hand
from bot.ui.card_emoji import spell
from bot.ui.i18n import Translator


def total_of(tr: Translator, cards: tuple[Card, ...], *, may_be_blackjack: bool = True) -> str:
    points, soft = total(cards)
    if may_be_blackjack and is_natural(cards):
        return tr("total.blackjack")
    if points > 21:
        return tr("total.bust", points=points)
    return tr("total.soft" if soft else "total.hard", points=points)


def hand_for_move(
    tr: Translator, cards: tuple[Card, ...], move: Action, *, from_split: bool
) -> str:
    """What advice calls a hand: a split is about the pair, and any other move about the total."""
    if move is Action.SPLIT:
        return tr("total.pair", cards="-".join(spell(card[0]) for card in cards))
    return total_of(tr, cards, may_be_blackjack=not from_split)


def hand_total(tr: Translator, hand: Hand) -> str:
    return total_of(tr, hand.cards, may_be_blackjack=not hand.from_split)


def net_of(tr: Translator, net: int, *, of_stack: bool = False) -> str:
    """A tournament's stack is not the wallet's chips, so it goes without their name."""
    if not net:
        return tr("net.even")
    result = "won" if net > 0 else "lost"
    return tr(f"net.stack_{result}" if of_stack else f"net.{result}", amount=abs(net))
