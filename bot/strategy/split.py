"""What split hands are worth, resplits included.

Every split hand is played one way: the best for its own cards and the shoe at the split. Under a
fixed plan, the cards that one hand draws change nothing on average for another, so the hands can be
valued one at a time. Only the second cards tie them together, by matching the pair or not.
"""

from bot.game.cards import POINTS, Card
from bot.game.hand import Action, Hand, hand_actions
from bot.strategy.arrays import Floats, Ints, np
from bot.strategy.counting import CARD_OF, NO_CARDS, Score, one_more
from bot.strategy.dealer import Dealer
from bot.strategy.tree import BUSTED, ROOT, tree_from
from bot.strategy.values import Plan, Values, solve

_ANY_CARD, _NO_MATCH = 0, 1


class SplitHands:
    """Hands that each start with `card`. None of those first cards is in `unseen`."""

    def __init__(self, dealer: Dealer, card: Card, unseen: Ints) -> None:
        self._dealer, self._card, self._unseen = dealer, card, unseen
        self._value = POINTS[card]
        score = Score.of((card,))
        self._tree = tree_from(score, most_cards=1) if self._value == 1 else tree_from(score)

        best = solve(dealer, self._tree, unseen)
        self._first_moves = {
            int(hand): self._best_move(best, hand, second)
            for hand, second in zip(self._tree.after[ROOT], CARD_OF.values(), strict=True)
        }
        self._plan = self._plan_from(best)
        self._runs: list[Floats] = []
        self._run_chance = 1.0
        self._add_run(best)

    def value(self, waiting: int, held: int) -> float:
        """Of `waiting` one-card hands, at a seat that holds `held`. It resplits while that pays."""
        rules = self._dealer.rules
        pair = Hand((self._card, self._card), stake=1, from_split=True)
        may_resplit = Action.SPLIT in hand_actions(pair, held, rules)
        most = rules.max_hands - held if may_resplit else 0
        return max(self._deal(waiting, resplits) for resplits in range(most + 1))

    def _deal(self, waiting: int, resplits: int, matches: int = 0, misses: int = 0) -> float:
        """Sum over each way that the second cards can go on to match the pair or miss it."""
        if waiting and resplits:
            match = self._deal(waiting + 1, resplits - 1, matches + 1, misses)
            return match + self._deal(waiting - 1, resplits, matches, misses + 1)
        missed = misses and misses * self._share(matches, misses - 1)[_NO_MATCH]
        undealt = waiting and waiting * self._share(matches, misses)[_ANY_CARD]
        return float(missed + undealt)

    def _share(self, matches: int, misses: int) -> Floats:
        """One hand's value, times the chance that other hands' second cards fall in this way."""
        if misses:
            # A miss is any card, which changes nothing on average, less a match.
            return self._share(matches, misses - 1) - self._share(matches + 1, misses - 1)
        while len(self._runs) <= matches:
            gone = len(self._runs) * np.array(one_more(NO_CARDS, self._value))
            self._add_run(solve(self._dealer, self._tree, self._unseen - gone, self._plan))
        return self._runs[matches]

    def _add_run(self, values: Values) -> None:
        """Record `_share` for a run of matches one longer than the last."""
        by_card = np.array([values.of(hand, move) for hand, move in self._first_moves.items()])
        odds = values.next_card[ROOT]
        match = odds[self._value - 1] * self._same_rank()
        any_card = odds @ by_card
        no_match = any_card - match * by_card[self._value - 1]
        self._runs.append(self._run_chance * np.array([any_card, no_match]))
        self._run_chance *= match

    def _same_rank(self) -> float:
        """The chance that a card of the pair's value may be split from it."""
        rules = self._dealer.rules
        if self._value == 10 and rules.split_by == "rank":
            # `unseen` does not tell kings from queens, so take them as in a full shoe.
            return (4 * rules.decks - 2) / (16 * rules.decks - 2)
        return 1.0

    def _best_move(self, values: Values, hand: int, second: Card) -> Action:
        rules = self._dealer.rules
        two_cards = Hand((self._card, second), stake=1, from_split=True)
        moves = hand_actions(two_cards, rules.max_hands, rules)
        return max(moves, key=lambda move: values.of(hand, move), default=Action.STAND)

    def _plan_from(self, best: Values) -> Plan:
        tree = self._tree
        hits = best.hit > best.stand[:BUSTED]
        reached, doubled_to = np.zeros((2, len(best.stand)), dtype=bool)
        for hand, move in self._first_moves.items():
            reached[hand], hits[hand] = True, move is Action.HIT
            doubled_to[tree.after[hand]] |= move is Action.DOUBLE
        for level in tree.levels:
            reached[tree.after[level][reached[level] & hits[level]]] = True
        return Plan(hits, ends=(reached[:BUSTED] & ~hits) | doubled_to[:BUSTED])
