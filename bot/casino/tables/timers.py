"""The times that a table waits for. All are by `Clock.steady`, which never steps."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot.clock import MINUTE, NEVER, SteadyTime, after

TIMEOUTS_BEFORE_SOLO = 2
SENT_SOLO_SECONDS = 10 * MINUTE


class Timeouts(NamedTuple):
    """How often a member has kept others waiting until their time ran out."""

    in_a_row: int
    last_at: SteadyTime


@dataclass(slots=True)
class Timers:
    deadline: SteadyTime | None = None
    """When the betting window, or the first of the decisions, runs out."""
    hurried_since: SteadyTime = NEVER
    """When somebody began to wait for a lone player."""
    awake_since: SteadyTime = NEVER
    """The start of the unbroken run of the bot in which `deadline` was set."""
    ended_at: SteadyTime = NEVER
    """When the last round ended."""
    changed_at: SteadyTime = NEVER
    """When the table last had something new to show. Closing the table clears this."""
    timeouts: dict[int, Timeouts] = field(default_factory=dict)
    sent_solo_until: SteadyTime = NEVER
    """At a solo table: when its player, who timed out too often, may rejoin the channel's."""

    def sends_solo_until(self, user_id: int, steady: SteadyTime) -> SteadyTime:
        """When the member's bets stop going to a solo table; `NEVER` if they do not go there."""
        in_a_row, last_at = self.timeouts.get(user_id, (0, NEVER))
        until = after(last_at, SENT_SOLO_SECONDS)
        return until if in_a_row >= TIMEOUTS_BEFORE_SOLO and steady < until else NEVER
