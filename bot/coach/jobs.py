"""What the solver's process does. Each job imports the solver itself, so that the bot's own
process, which only names these functions, never loads NumPy."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.coach.findings import Advice, Verdict
from bot.game.hand import Action
from bot.game.rules import Rules
from bot.strategy.position import Analysis, Chart, Position, fresh_position, position_of
from bot.tables.table import Story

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
    best = usual = _best(analysis, allowed)
    with suppress(ValueError):  # a hand that ran into a second set has no full shoe to compare
        full = fresh_position(position.rules, position.hand, position.up).unseen
        if full != position.unseen:
            usual = _best(analyze(replace(position, unseen=full)), allowed)
    return Advice(position, analysis, best, usual)


def judge(rounds: Sequence[tuple[Story, int]]) -> list[list[Verdict]]:
    """The decisions of one seat in each round."""
    return [_judge_seat(story, seat) for story, seat in rounds]


def _judge_seat(story: Story, seat: int) -> list[Verdict]:
    from bot.strategy.solver import analyze

    verdicts, bet = [], story.record.bets[seat]
    for step, (move, state) in enumerate(
        zip(story.record.moves, story.record.states(), strict=False)
    ):
        if move.seat != seat:
            continue
        position = position_of(state, seat, story.unseen)
        analysis = analyze(position)
        allowed = set(analysis.ev)
        if step in story.short_of_chips:
            allowed -= {Action.DOUBLE, Action.SPLIT, Action.INSURE} - {move.action}
        best, worth = _best(analysis, allowed), analysis.ev[move.action]
        if move.action is Action.INSURE and best is not Action.INSURE:
            worth *= move.amount / state.max_insurance(seat)
        lost = analysis.ev[best] - worth
        best, cost = (best, lost * bet) if lost > SAME_VALUE else (move.action, 0.0)
        verdicts.append(Verdict(position, move.action, best, cost, step in story.timed_out))
    return verdicts


def player_ev(rules: Rules) -> float:
    from bot.strategy import edge

    return edge.player_ev(rules)


def chart(rules: Rules) -> Chart:
    from bot.strategy import chart

    return chart.chart(rules)
