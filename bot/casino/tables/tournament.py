"""What a tournament's table holds beyond any other. `bot.features.tournaments` deals its rounds.

Such a table takes bets and plays a round by itself, and then waits for the tournament.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot.casino.titles import Title
from bot.clock import NEVER, SteadyTime

KEPT_SECONDS = 30
"""After the end, a typed bet may be meant for a next round, and must not stake a wallet."""


@dataclass(slots=True)
class Stack:
    """An entrant's tournament chips."""

    user_id: int
    name: str
    chips: int
    rank: int = 0
    """Among all entrants, after the last round that every table has finished."""
    sealed_bet: int = 0
    """The bet stays in `chips` until the deal, so that no figure gives it away."""
    sealed_at: SteadyTime = NEVER
    last_bet: int = 0
    has_bet: bool = False
    """They have been dealt a bet of their own, and not only the one made for latecomers."""
    is_away: bool = False
    """Their time ran out, and they have done nothing since, so nobody waits for them."""
    is_out: bool = False
    is_mentioned: bool = False
    """They waited so long for the start that they may have looked away, so it pings them."""
    language: str = ""
    """Known from their first bet on."""


class Leader(NamedTuple):
    rank: int
    name: str
    chips: int


@dataclass(slots=True)
class TournamentState:
    number: int
    table_number: int
    """Counted from 1."""
    tables: int
    rounds: int
    stacks: list[Stack]
    round: int = 1
    """The round that is being bet on or played."""
    opened_in: int = 0
    """The version of the table that first took bets for that round."""
    leaders: list[Leader] = field(default_factory=list)
    is_over: bool = False
    """The table is then kept for `KEPT_SECONDS`, only to turn away late bets."""
    was_cancelled: bool = False
    is_challenge: bool = False

    @property
    def title(self) -> Title:
        return Title(self.number, self.is_challenge)

    @property
    def still_in(self) -> list[Stack]:
        return [stack for stack in self.stacks if not stack.is_out]

    @property
    def awaited(self) -> list[Stack]:
        return [stack for stack in self.still_in if not (stack.sealed_bet or stack.is_away)]

    def stack_of(self, user_id: int) -> Stack | None:
        return next((stack for stack in self.stacks if stack.user_id == user_id), None)
