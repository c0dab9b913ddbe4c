"""The strategy charts by which a hand is scored without waiting for the solver."""

from dataclasses import replace
from functools import lru_cache

from bot.game.rules import Rules
from bot.strategy.position import Chart

DEFAULT_RULES = Rules()

_DEFAULT_ROWS = """
    hard 4   H  H  H  H  H  H  H  H  H  H
    hard 5   H  H  H  H  H  H  H  H  H  H
    hard 6   H  H  H  H  H  H  H  H  H  H
    hard 7   H  H  H  H  H  H  H  H  H  H
    hard 8   H  H  H  H  H  H  H  H  H  H
    hard 9   H  Dh Dh Dh Dh H  H  H  H  H
    hard 10  Dh Dh Dh Dh Dh Dh Dh Dh H  H
    hard 11  Dh Dh Dh Dh Dh Dh Dh Dh Dh H
    hard 12  H  H  S  S  S  H  H  H  H  H
    hard 13  S  S  S  S  S  H  H  H  H  H
    hard 14  S  S  S  S  S  H  H  H  H  H
    hard 15  S  S  S  S  S  H  H  H  Rh H
    hard 16  S  S  S  S  S  H  H  Rh Rh Rh
    hard 17  S  S  S  S  S  S  S  S  S  S
    hard 18  S  S  S  S  S  S  S  S  S  S
    hard 19  S  S  S  S  S  S  S  S  S  S
    hard 20  S  S  S  S  S  S  S  S  S  S
    soft 13  H  H  H  Dh Dh H  H  H  H  H
    soft 14  H  H  H  Dh Dh H  H  H  H  H
    soft 15  H  H  Dh Dh Dh H  H  H  H  H
    soft 16  H  H  Dh Dh Dh H  H  H  H  H
    soft 17  H  Dh Dh Dh Dh H  H  H  H  H
    soft 18  S  Ds Ds Ds Ds S  S  H  H  H
    soft 19  S  S  S  S  S  S  S  S  S  S
    soft 20  S  S  S  S  S  S  S  S  S  S
    pair 1   P  P  P  P  P  P  P  P  P  P
    pair 2   P  P  P  P  P  P  H  H  H  H
    pair 3   P  P  P  P  P  P  H  H  H  H
    pair 4   H  H  H  P  P  H  H  H  H  H
    pair 5   Dh Dh Dh Dh Dh Dh Dh Dh H  H
    pair 6   P  P  P  P  P  H  H  H  H  H
    pair 7   P  P  P  P  P  P  H  H  H  H
    pair 8   P  P  P  P  P  P  P  P  P  P
    pair 9   P  P  P  P  P  S  P  P  S  S
    pair 10  S  S  S  S  S  S  S  S  S  S
"""

DEFAULT_CHART: Chart = {
    (kind, int(points)): tuple(cells)
    for kind, points, *cells in map(str.split, _DEFAULT_ROWS.strip().splitlines())
}
"""The solver's chart for the default rules, so that the first hand after a start has one too."""


@lru_cache(maxsize=1024)
def chart_rules(rules: Rules) -> Rules:
    """Reset the rules that cannot change a chart, so that more tables share one."""
    return replace(
        rules,
        penetration=DEFAULT_RULES.penetration,
        blackjack_pays=DEFAULT_RULES.blackjack_pays,
        insurance=DEFAULT_RULES.insurance,
        even_money=DEFAULT_RULES.even_money,
    )
