"""What the coach finds. These cross from the solver's process, and need no NumPy."""

from typing import NamedTuple

from bot.game.hand import Action
from bot.strategy.position import Analysis, Position


class Advice(NamedTuple):
    position: Position
    analysis: Analysis
    best: Action
    """Of the moves that the player can pay for."""
    usual: Action
    """Of those moves, the one to make without counting cards."""


class Verdict(NamedTuple):
    """One decision in a round that is over."""

    position: Position
    chosen: Action
    best: Action
    cost: float
    """In hundredths of a chip; 0 if nothing was better."""
    timed_out: bool
    was_usual: bool = False
    """It cost something, though the chart gives it."""
