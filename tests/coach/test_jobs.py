"""The solver's jobs, run here and not in its process."""

from bot.coach import jobs
from bot.game.hand import Action
from bot.game.rules import Rules
from bot.strategy.position import fresh_position


def test_two_aces_that_cannot_be_split_for_want_of_chips_are_hit():
    advice = jobs.advise(fresh_position(Rules(), ("A", "A"), "6"), (Action.HIT, Action.STAND))

    assert (advice.best, advice.usual) == (Action.HIT, Action.HIT)
