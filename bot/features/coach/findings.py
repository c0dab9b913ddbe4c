"""What the coach finds. These cross from the solver's process, and need no NumPy."""

from typing import NamedTuple

from bot.game.hand import Action
from bot.strategy.position import Analysis, Chart, Position


class Advice(NamedTuple):
    position: Position
    analysis: Analysis
    best: Action
    """Of the moves that the player can pay for."""
    usual: Action
    """Of those moves, the chart's."""
    unaffordable: frozenset[Action] = frozenset()


class Verdict(NamedTuple):
    """One decision in a round that is over."""

    advice: Advice
    chosen: Action
    cost: float
    """On average, in hundredths of a chip; 0 if nothing was better."""
    timed_out: bool

    @property
    def is_mistake(self) -> bool:
        """The chart's move never is, even where the exact cards favour another."""
        return bool(self.cost) and self.chosen is not self.advice.usual


class Solution(NamedTuple):
    """Of a set of rules."""

    chart: Chart
    player_ev: float
