"""What the solver's process does. Each call imports the solver itself, so that the bot's own
process, which only names these functions, never loads NumPy."""

import os
import time
from collections.abc import Collection, Sequence
from importlib import import_module

from bot.casino.history.round_log import RoundLog
from bot.casino.jobs.process import prepare_child
from bot.features.coach.findings import Advice, Solution, Verdict
from bot.game.cards import Card
from bot.game.hand import Action
from bot.game.round import Round
from bot.game.rules import Rules
from bot.strategy.position import Analysis, Position, position_of

SAME_VALUE = 1e-9
JUDGING_SECONDS = 0.03
"""After this long, a review gives way to whatever else is waiting."""


def prepare() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    prepare_child()


def load() -> None:
    import_module("bot.strategy.solver")


def _best(analysis: Analysis, allowed: Collection[Action]) -> Action:
    return max((action for action in analysis.ev if action in allowed), key=analysis.ev.__getitem__)


def advise(position: Position, allowed: Collection[Action]) -> Advice:
    from bot.strategy.solver import analyze

    analysis = analyze(position)
    best, usual = _best(analysis, allowed), _charted(position, allowed)
    return Advice(position, analysis, best, usual, frozenset(analysis.ev).difference(allowed))


def _charted(position: Position, allowed: Collection[Action]) -> Action:
    from bot.strategy.chart import chart_move

    if position.facing_ace:
        return Action.DECLINE
    return chart_move(position.rules, position.hand, position.up, allowed)


def judge(round_log: RoundLog, seat: int) -> list[Verdict]:
    """A seat's decisions, each by the cards that were face up when it was made.

    Other seats draw while it thinks, and a hint may have been given at any point. So a move that
    was best at one of those points is no mistake.
    """
    verdicts: list[Verdict] = []
    seen: list[Round] = []
    for step, (move, state) in enumerate(
        zip(round_log.record.moves, round_log.record.states(), strict=False)
    ):
        if seat in state.to_move and not (seen and seen[-1].face_up == state.face_up):
            seen.append(state)
        if move.seat != seat:
            continue
        verdict = _verdict(round_log, step, state)
        if verdict.is_mistake:
            earlier = (_verdict(round_log, step, each) for each in seen[:-1])
            verdict = next((each for each in earlier if not each.cost), verdict)
        verdicts.append(verdict)
        seen = []
    return verdicts


def _verdict(round_log: RoundLog, step: int, state: Round) -> Verdict:
    """Judge the move made at `step`, by the cards that were face up in `state`."""
    from bot.strategy.solver import analyze

    move = round_log.record.moves[step]
    position = position_of(state, move.seat, round_log.unseen)
    analysis = analyze(position)
    allowed = round_log.affordable(step, analysis.ev)
    best, worth = _best(analysis, allowed), analysis.ev[move.action]
    if move.action is Action.INSURE and best is not Action.INSURE:
        worth *= move.amount / state.max_insurance(move.seat)
    lost, bet = analysis.ev[best] - worth, round_log.record.bets[move.seat]
    best, cost = (best, lost * bet) if lost > SAME_VALUE else (move.action, 0.0)
    usual = _charted(position, allowed) if cost else best
    advice = Advice(position, analysis, best, usual, frozenset(analysis.ev) - allowed)
    return Verdict(advice, move.action, cost, step in round_log.timed_out)


def judge_some(rounds: Sequence[tuple[RoundLog, int]]) -> list[list[Verdict]]:
    """Judge the first of these rounds, and as many more as fit in `JUDGING_SECONDS`."""
    judged, until = [], time.monotonic() + JUDGING_SECONDS
    for round_log, seat in rounds:
        judged.append(judge(round_log, seat))
        if time.monotonic() >= until:
            break
    return judged


def solve_against(rules: Rules, up: Card) -> None:
    """Do the part of `solve` that is for one up card. This process caches the result."""
    from bot.strategy.openings import openings_against

    openings_against(rules, up)


def solve(rules: Rules) -> Solution:
    from bot.strategy.chart import chart
    from bot.strategy.edge import player_ev

    return Solution(chart(rules), player_ev(rules))
