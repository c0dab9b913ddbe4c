"""What the solver's process does. Each job imports the solver itself, so that the bot's own
process, which only names these functions, never loads NumPy."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.coach.findings import Advice, Verdict
from bot.game.hand import Action
from bot.game.rules import Rules
from bot.history.round_log import RoundLog
from bot.strategy.position import Analysis, Chart, Position, fresh_position, position_of, read_chart

SAME_VALUE = 1e-9


def prepare() -> None:
    """Give way to the tables, and never outlive the bot, even if it is killed."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)

    def follow_parent() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        os._exit(0)

    threading.Thread(target=follow_parent, daemon=True).start()


def _best(analysis: Analysis, allowed: Collection[Action]) -> Action:
    return max((action for action in analysis.ev if action in allowed), key=analysis.ev.__getitem__)


def advise(position: Position, allowed: Collection[Action]) -> Advice:
    from bot.strategy.solver import analyze

    analysis = analyze(position)
    best = _best(analysis, allowed)
    return Advice(position, analysis, best, _off_the_top(position, allowed) or best)


def _off_the_top(position: Position, allowed: Collection[Action]) -> Action | None:
    """The best move if no other card had been seen; None if there is nothing to compare."""
    from bot.strategy.solver import analyze

    try:
        full = fresh_position(position.rules, position.hand, position.up).unseen
    except ValueError:
        return None  # a hand that ran into a second set has no full shoe to compare
    if full == position.unseen:
        return None
    return _best(analyze(replace(position, unseen=full)), allowed)


def _charted(position: Position, allowed: Collection[Action]) -> Action:
    if position.facing_ace:
        return Action.DECLINE
    return read_chart(chart(position.rules), position.hand, position.up, allowed)


def advise_drill(position: Position) -> Advice:
    """The usual move is the chart's, which speaks for a total and not for two exact cards."""
    from bot.strategy.solver import analyze

    analysis = analyze(position)
    return Advice(position, analysis, analysis.best, _charted(position, position.actions))


def judge(rounds: Sequence[tuple[RoundLog, int]]) -> list[list[Verdict]]:
    """The decisions of one seat in each round."""
    return [_judge_seat(round_log, seat) for round_log, seat in rounds]


def _judge_seat(round_log: RoundLog, seat: int) -> list[Verdict]:
    from bot.strategy.solver import analyze

    verdicts, bet = [], round_log.record.bets[seat]
    for step, (move, state) in enumerate(
        zip(round_log.record.moves, round_log.record.states(), strict=False)
    ):
        if move.seat != seat:
            continue
        position = position_of(state, seat, round_log.unseen)
        analysis = analyze(position)
        allowed = set(analysis.ev)
        if step in round_log.short_of_chips:
            allowed -= {Action.DOUBLE, Action.SPLIT, Action.INSURE} - {move.action}
        best, worth = _best(analysis, allowed), analysis.ev[move.action]
        if move.action is Action.INSURE and best is not Action.INSURE:
            worth *= move.amount / state.max_insurance(seat)
        lost = analysis.ev[best] - worth
        best, cost = (best, lost * bet) if lost > SAME_VALUE else (move.action, 0.0)
        was_usual = bool(cost) and move.action is _charted(position, allowed)
        timed_out = step in round_log.timed_out
        verdicts.append(Verdict(position, move.action, best, cost, timed_out, was_usual))
    return verdicts


def player_ev(rules: Rules) -> float:
    from bot.strategy import edge

    return edge.player_ev(rules)


def chart(rules: Rules) -> Chart:
    from bot.strategy import chart

    return chart.chart(rules)
