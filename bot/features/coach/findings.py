"""The solver's results. They are sent to the bot's process, so they must not need NumPy."""

from typing import NamedTuple

from bot.game.hand import Action
from bot.strategy.position import Analysis, Chart, Position


class Advice(NamedTuple):
    position: Position
    analysis: Analysis
    best: Action
    """The best move for the exact cards, among those that the player can pay for."""
    usual: Action
    """The strategy chart's move, among those that the player can pay for."""
    unaffordable: frozenset[Action] = frozenset()


class Verdict(NamedTuple):
    """One decision in a round that is over."""

    advice: Advice
    chosen: Action
    cost: float
    """The average loss against the best move, in hundredths of a chip."""
    timed_out: bool

    @property
    def is_mistake(self) -> bool:
        """The chart's move is never a mistake, even where the exact cards favour another."""
        return bool(self.cost) and self.chosen is not self.advice.usual


class Solution(NamedTuple):
    """What the solver works out for one set of rules."""

    chart: Chart
    player_ev: float
