"""What one hand scores."""

from collections.abc import Sequence

from bot.casino.history.round_log import RoundLog
from bot.casino.tables.points import Play, WrongMove
from bot.features.coach.findings import Verdict
from bot.game.hand import Action
from bot.game.payout import Outcome, SeatResult
from bot.strategy.position import Chart, Position, position_of, read_chart


def points_for_result(result: SeatResult) -> int:
    """A split is one hand, so the seat's net decides."""
    if result.net <= 0:
        return 0
    return 2 if result.hands[0].outcome is Outcome.BLACKJACK else 1


def play_by_chart(
    round_log: RoundLog, seat: int, chart: Chart | None
) -> tuple[Play, WrongMove | None]:
    """All that can be said without the solver. The chart's move is never a mistake."""
    if seat in round_log.hinted:
        return Play.HINT, None
    record = round_log.record
    for step, (move, state) in enumerate(zip(record.moves, record.states(), strict=False)):
        if move.seat != seat:
            continue
        position = position_of(state, seat, round_log.unseen)
        if position.facing_ace:
            right = Action.DECLINE
        elif chart is None:
            return Play.UNCHECKED, None
        else:
            allowed = round_log.affordable(step, position.actions)
            right = read_chart(chart, position.hand, position.up, allowed)
        if move.action is not right:
            return Play.OFF_CHART, _wrong_move(position, right)
    return Play.RIGHT, None


def play_by_solver(mistakes: Sequence[Verdict]) -> tuple[Play, WrongMove | None]:
    """Names the chart's move, as `play_by_chart` did, so that a result seldom needs an edit."""
    if not mistakes:
        return Play.RIGHT, None
    first = mistakes[0]
    return Play.MISTAKE, _wrong_move(first.advice.position, first.advice.usual)


def _wrong_move(position: Position, right: Action) -> WrongMove:
    return WrongMove(position.hand, position.from_split, position.up, right)
