"""Judges the daily ten in the tests' own process.

Any test that plays a hand off the chart would otherwise start a process for the solver, which takes
most of a second, and answers in real time, so that no seed could repeat a run.
"""

from bot.features.coach import solver_calls
from bot.refusal import Refusal


class InProcessCoach:
    def __init__(self) -> None:
        self.is_down = False

    async def mistakes(self, user_id, round_log, seat):
        if self.is_down:
            raise Refusal("coach_down")
        return [verdict for verdict in solver_calls.judge(round_log, seat) if verdict.is_mistake]

    async def solve(self, rules):
        """A whole chart is too dear for each test's rules, so their hands are judged afterwards."""
        raise Refusal("coach_busy")
