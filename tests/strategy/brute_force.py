"""A second solver that shares nothing with the first: try every card and move in the real engine.

It is slow, so it needs a shoe with few kinds of card. It plays perfectly, which includes letting
one split hand learn from the cards of another.
"""

from collections import Counter, defaultdict
from itertools import chain

from bot.game.cards import count_by_points, parse_cards
from bot.game.chips import CHIP
from bot.game.hand import Action
from bot.game.payout import settle
from bot.game.round import Move, deal, play
from bot.strategy.position import position_of

FRESH_DECK = Counter("A23456789TTTT" * 4)
"""What follows an empty shoe, so a test that empties one sets `decks` to 1."""


class NeedsCardError(Exception):
    pass


class BruteForce:
    """One seat's round. A world is a `Round` that the player cannot rule out, and its chance."""

    def __init__(self, rules, hand, up, shoe):
        first, second = parse_cards(hand)
        self.rules = rules
        self.shoe = Counter((first, up, second)) + Counter(shoe)
        dealt = self._every_way(lambda draw: deal(rules, [CHIP], draw), (first, up, second), 1.0)
        self.worlds = [(state, chance) for state, chance in dealt if not state.is_over]

    def after(self, action, cards=""):
        """Go on to the decision that follows this move and these cards."""
        cards = parse_cards(cards)
        self.worlds = [
            (state, chance)
            for before in self.worlds
            for state, chance in self._play(*before, action)
            if not state.is_over and state.cards[len(before[0].cards) :] == cards
        ]
        return self

    def position(self):
        return position_of(self.worlds[0][0], 0, count_by_points(self.shoe.elements()))

    def ev(self):
        """By move, what the whole seat expects."""
        whole = sum(chance for _, chance in self.worlds)
        return {action: worth / whole for action, worth in self._worths(self.worlds).items()}

    def _worths(self, worlds):
        return {action: self._worth(worlds, action) for action in worlds[0][0].actions(0)}

    def _worth(self, worlds, action):
        settled, by_sight = 0.0, defaultdict(list)
        for state, chance in chain.from_iterable(self._play(*world, action) for world in worlds):
            if state.is_over:
                settled += chance * settle(state)[0].net / CHIP
            else:
                by_sight[state.seats].append((state, chance))
        return settled + sum(max(self._worths(alike).values()) for alike in by_sight.values())

    def _play(self, state, chance, action):
        move = Move(0, action, CHIP // 2 if action is Action.INSURE else 0)
        return self._every_way(lambda draw: play(state, move, draw), state.cards, chance)

    def _every_way(self, step, cards, chance):
        def draw(nth):
            if nth == len(cards):
                raise NeedsCardError
            return cards[nth]

        try:
            return [(step(draw), chance)]
        except NeedsCardError:
            pass
        left = self.shoe - Counter(cards) or self.shoe + FRESH_DECK - Counter(cards)
        return [
            world
            for card, count in left.items()
            for world in self._every_way(step, (*cards, card), chance * count / left.total())
        ]
