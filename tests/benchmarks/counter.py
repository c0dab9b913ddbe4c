"""What a card counter expects on the big bets: `python -m tests.benchmarks.counter`.

The table's engine deals whole shoes to one player, who keeps the Hi-Lo count. Results vary too
much to show the edge in minutes, so the solver values a sample of the shoes that met a big bet.
"""

import statistics
from dataclasses import replace
from itertools import combinations_with_replacement
from random import Random

from bot.game.cards import POINTS, is_natural
from bot.game.chips import CHIP
from bot.game.hand import Action
from bot.game.payout import settle
from bot.game.round import Move, deal, play
from bot.game.rules import PRESETS, Rules
from bot.game.shoe import Shoe
from bot.strategy.arrays import np
from bot.strategy.chart import chart
from bot.strategy.counting import CARD_OF, VALUES, Counts, Score
from bot.strategy.dealer import Dealer
from bot.strategy.position import fresh_position, full_shoe
from bot.strategy.simulation import chart_action
from bot.strategy.solver import blackjack_value, split_value
from bot.strategy.tree import ROOT, tree_from
from bot.strategy.values import solve

ROUNDS = 200_000
SHOES_VALUED = 70
HI_LO = (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1)
BIG_FROM = 1
"""The true count from which the bet is big."""


def true_count(unseen: Counts) -> float:
    return -52 * sum(tag * left for tag, left in zip(HI_LO, unseen, strict=True)) / sum(unseen)


def big_bets(rules: Rules, random: Random) -> list[tuple[Counts, float]]:
    """The cards that were left at each, and what it won by the chart."""
    moves, shoe, found = chart(rules), None, []
    for _ in range(ROUNDS):
        if shoe is None or shoe.is_spent(rules.penetration, seats=1):
            shoe = Shoe(random.randbytes(32).hex(), "", rules.decks)
            unseen = list(full_shoe(rules.decks))
        draw = shoe.remaining().__getitem__
        state = deal(rules, (CHIP,), draw)
        while not state.is_over:
            state = play(state, Move(0, chart_action(moves, state)), draw)
        if true_count(unseen) >= BIG_FROM:
            found.append((tuple(unseen), settle(state)[0].net / CHIP))
        shoe.position += len(state.cards)
        for card in state.cards:
            unseen[POINTS[card] - 1] -= 1
    return found


def best_play(rules: Rules, unseen: Counts) -> float:
    """What a round from these cards is worth, insuring when that pays. The dealer must peek."""
    tree, total = tree_from(Score.of(())), 0.0
    for up in (value for value in VALUES if unseen[value - 1]):
        dealer, shoe = Dealer.showing(rules, up), np.array(unseen)
        shoe[up - 1] -= 1
        values = solve(dealer, tree, shoe)
        for pair in combinations_with_replacement(VALUES, 2):
            left, chance = shoe.tolist(), unseen[up - 1] / sum(unseen) * len(set(pair))
            for value in pair:
                chance *= left[value - 1] / sum(left)
                left[value - 1] -= 1
            if chance <= 0:
                continue
            position = fresh_position(rules, tuple(map(CARD_OF.get, pair)), CARD_OF[up])
            position = replace(position, unseen=tuple(left))
            hand = tree.after[tree.after[ROOT, pair[0] - 1], pair[1] - 1]
            blackjack = left[10 - up] / sum(left) if up in (1, 10) else 0
            if is_natural(position.hand):
                worth = blackjack_value(rules, blackjack)
            else:
                best = max(
                    split_value(dealer, position) if move is Action.SPLIT else values.of(hand, move)
                    for move in position.actions
                )
                worth = (1 - blackjack) * best - blackjack
            total += chance * (worth + (max(0, 3 * blackjack - 1) / 2 if up == 1 else 0))
    return total


def report(name: str) -> None:
    rules, random = PRESETS[name], Random(1)
    shoes, nets = zip(*big_bets(rules, random), strict=True)
    sample = random.sample(shoes, SHOES_VALUED)
    counts, worths = list(map(true_count, sample)), [best_play(rules, shoe) for shoe in sample]
    # The count explains most of a shoe's worth, and its mean is known from every big bet.
    slope, base = statistics.linear_regression(counts, worths)
    edge = base + slope * statistics.fmean(map(true_count, shoes))
    misses = [worth - base - slope * count for count, worth in zip(counts, worths, strict=True)]
    print(
        f"{name}: {len(shoes) / ROUNDS:.1%} of bets are big."
        f" Best play {edge:+.2%} ± {statistics.stdev(misses) / len(misses) ** 0.5:.2%}."
        f" Dealt by the chart {statistics.fmean(nets):+.2%}"
        f" ± {statistics.stdev(nets) / len(nets) ** 0.5:.2%}."
        f" Off the top {best_play(rules, full_shoe(rules.decks)):+.3%}.",
        flush=True,
    )


if __name__ == "__main__":
    report("standard")
    report("single_deck")
