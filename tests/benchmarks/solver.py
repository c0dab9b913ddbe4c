"""The solver's speed and accuracy: `python -m tests.benchmarks.solver`.

Times are CPU time, so that other work on the machine counts for little.
"""

import hashlib
import statistics
import time
from collections import defaultdict
from itertools import count, islice

from bot.game.cards import count_by_points
from bot.game.chips import CHIP
from bot.game.hand import Action
from bot.game.round import Move, deal, play
from bot.game.rules import MAX_PENETRATION, Rules
from bot.game.shoe import Shoe
from bot.strategy.chart import chart
from bot.strategy.edge import player_ev
from bot.strategy.endings import endings
from bot.strategy.position import position_of
from bot.strategy.simulation import chart_action
from bot.strategy.solver import analyze
from bot.strategy.tree import tree_from
from tests.strategy import figures

DECISIONS = 3_000


def decisions(rules):
    """The positions that one player meets, shoe after shoe."""
    for number in count():
        shoe = Shoe(hashlib.sha256(b"%d" % number).hexdigest(), "", rules.decks)
        while not shoe.is_spent(rules.penetration, seats=1):
            unseen = count_by_points(map(shoe.draw, range(shoe.size - shoe.position)))
            state = deal(rules, [CHIP], shoe.draw)
            while not state.is_over:
                yield position_of(state, 0, unseen)
                state = play(state, Move(0, chart_action(chart(rules), state)), shoe.draw)
            shoe.position += len(state.cards)


def forget_tables():
    endings.cache_clear()
    tree_from.cache_clear()


def milliseconds(work, argument, cold=False):
    if cold:
        forget_tables()
    start = time.process_time()
    work(argument)
    return 1000 * (time.process_time() - start)


def report(name, times):
    median, worst = statistics.median(times), max(times)
    print(f"{name:<44}{len(times):>6}  median {median:7.2f} ms  worst {worst:7.1f} ms")


def report_errors():
    errors = defaultdict(list)
    for position, row in figures.fresh_positions() + figures.depleted_positions():
        analysis = analyze(position)
        for action, value in figures.values_of(row).items():
            if action is not Action.SPLIT or analysis.best is Action.SPLIT:
                errors[action].append(analysis.ev[action] - value)
    errors["house edge"] = [player_ev(rules) - ev for rules, ev in figures.house_edges().items()]
    for name, found in errors.items():
        print(f"{name:<44}{len(found):>6}  largest error {max(map(abs, found)):.1e}")


def main():
    edges = [milliseconds(player_ev, rules, cold=True) for rules in figures.house_edges()]
    report("house edge, nothing cached", edges)

    openings = [position for position, _ in figures.fresh_positions()]
    one_deck = Rules(decks=1, penetration=MAX_PENETRATION)
    for name, positions in {
        "decisions in play, default rules": list(islice(decisions(Rules()), DECISIONS)),
        "decisions in play, one deck dealt deep": list(islice(decisions(one_deck), DECISIONS)),
        "every opening hand": openings,
    }.items():
        report(name, [milliseconds(analyze, position) for position in positions])

    pairs = [position for position in openings if Action.SPLIT in position.actions]
    report("every pair, nothing cached", [milliseconds(analyze, pair, cold=True) for pair in pairs])
    report_errors()


if __name__ == "__main__":
    main()
