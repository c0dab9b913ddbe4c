"""The solver's calls, run here and not in its process."""

import pytest

from bot.coach import solver_calls
from bot.game.chips import CHIP
from bot.game.hand import Action
from bot.game.record import Record
from bot.game.round import Move
from bot.game.rules import Rules
from bot.history.round_log import RoundLog
from bot.strategy.position import fresh_position


def test_two_aces_that_cannot_be_split_for_want_of_chips_are_hit():
    advice = solver_calls.advise(
        fresh_position(Rules(), ("A", "A"), "6"), (Action.HIT, Action.STAND)
    )

    assert (advice.best, advice.usual) == (Action.HIT, Action.HIT)


@pytest.mark.parametrize(("seconds", "best"), [(0, ["hit"]), (60, ["hit", "stand"])])
def test_a_review_judges_one_round_and_then_as_many_as_there_is_time_for(
    monkeypatch, seconds, best
):
    monkeypatch.setattr(solver_calls, "JUDGING_SECONDS", seconds)
    six_decks, stand = (24,) * 9 + (96,), (Move(0, Action.STAND),)
    rounds = [
        (RoundLog(Record(Rules(), (CHIP,), (card, "9", card, "9"), stand), "", six_decks), 0)
        for card in ("3", "K")
    ]

    assert [verdict.advice.best for [verdict] in solver_calls.judge_some(rounds)] == best
