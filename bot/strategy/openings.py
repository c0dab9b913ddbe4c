"""Every deal off the top of a full shoe, solved: the source of the house edge and the chart."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from bot.game.cards import POINTS, Card, is_natural
from bot.game.hand import Action
from bot.game.rules import Rules
from bot.strategy.arrays import np
from bot.strategy.counting import CARD_OF, VALUES, Score
from bot.strategy.dealer import Dealer
from bot.strategy.position import fresh_position, full_shoe
from bot.strategy.solver import split_value
from bot.strategy.tree import ROOT, tree_from
from bot.strategy.values import solve


class Opening(NamedTuple):
    hand: tuple[Card, ...]
    up: Card
    chance: float
    dealer_blackjack: float
    """The chance before any peek."""
    ev: dict[Action, float]
    """After the peek, if there is one. Empty for a blackjack."""


def openings(rules: Rules) -> tuple[Opening, ...]:
    return _solve_all(_essentials(rules))


def openings_against(rules: Rules, up: Card) -> tuple[Opening, ...]:
    return _solve(_essentials(rules), POINTS[up])


def _essentials(rules: Rules) -> Rules:
    """Rules that differ only in what cannot change these values share one solution."""
    usual = Rules()
    return replace(
        rules,
        penetration=usual.penetration,
        blackjack_pays=usual.blackjack_pays,
        insurance=usual.insurance,
        even_money=usual.even_money,
        peek_on_ten=rules.peek_on_ten and rules.hole_card,
        split_by=usual.split_by,  # tens are never worth splitting off the top
    )


@lru_cache(maxsize=64)
def _solve_all(rules: Rules) -> tuple[Opening, ...]:
    return tuple(opening for up in VALUES for opening in _solve(rules, up))


@lru_cache(maxsize=64 * len(VALUES))
def _solve(rules: Rules, up: int) -> tuple[Opening, ...]:
    return tuple(_against(Dealer.showing(rules, up)))


def _against(dealer: Dealer) -> Iterator[Opening]:
    rules, up = dealer.rules, CARD_OF[dealer.up]
    shoe = np.array(fresh_position(rules, (), up).unseen)
    # One tree, grown from no cards, holds every opening hand.
    tree = tree_from(Score.of(()))
    values = solve(dealer, tree, shoe)

    for first, second in combinations_with_replacement(VALUES, 2):
        position = fresh_position(rules, (CARD_OF[first], CARD_OF[second]), up)
        hand = tree.after[tree.after[ROOT, first - 1], second - 1]
        ev = {
            move: split_value(dealer, position) if move is Action.SPLIT else values.of(hand, move)
            for move in position.actions
        }
        blackjack_cards = sum(
            count
            for card, count in zip(CARD_OF.values(), position.unseen, strict=True)
            if is_natural((up, card))
        )
        chance = _chance(rules.decks, dealer.up, first, second) * (1 if first == second else 2)
        yield Opening(position.hand, up, chance, blackjack_cards / sum(position.unseen), ev)


def _chance(decks: int, *values: int) -> float:
    """That a full shoe begins with these values, in this order."""
    shoe = list(full_shoe(decks))
    chance = 1.0
    for value in values:
        chance *= shoe[value - 1] / sum(shoe)
        shoe[value - 1] -= 1
    return chance
