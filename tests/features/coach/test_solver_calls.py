"""The solver's calls, run here and not in its process."""

import pytest

from bot.casino.history.round_log import RoundLog
from bot.features.coach import solver_calls
from bot.game.chips import CHIP
from bot.game.hand import Action
from bot.game.record import Record
from bot.game.round import Move, deal, play
from bot.game.rules import Rules
from bot.strategy.position import fresh_position, full_shoe, position_of
from bot.ui.i18n import translator_for
from bot.ui.views.coach import reason_for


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


def test_following_a_hint_is_no_mistake_although_another_seat_draws_first():
    rules, draw = Rules(decks=1), "TT4239775T".__getitem__
    states = [deal(rules, [CHIP, CHIP], draw, at_once=True)]
    for move in ((1, Action.HIT), (1, Action.HIT), (0, Action.HIT)):
        states.append(play(states[-1], Move(*move), draw))
    hinted, later = (
        solver_calls.advise(position_of(state, 0, full_shoe(1)), state.actions(0))
        for state in (states[0], states[2])
    )
    assert (hinted.best, hinted.usual, later.best) == (Action.HIT, Action.STAND, Action.STAND)

    [verdict] = solver_calls.judge(RoundLog(Record.of(states[-1]), "", full_shoe(1)), 0)

    assert (verdict.is_mistake, verdict.cost) == (False, 0)


@pytest.mark.parametrize(
    ("rules", "hand", "up", "chosen", "reason"),
    [
        ({}, "KQ", "6", "split", "These cards do better together than apart."),
        ({}, "55", "6", "split", "These cards do better together than apart."),
        ({}, "KQ", "6", "hit", "A card is more likely to spoil"),
        ({}, "A9", "6", "double", "One more card does not improve this hand enough"),
        ({}, "53", "T", "double", "allows only one more card."),
        ({"hole_card": False}, "65", "T", "double", "blackjack 8% of the time"),
        ({"hole_card": False}, "88", "T", "split", "take the extra stake too."),
        ({}, "T3", "4", "surrender", "Playing on loses less than half"),
        ({}, "65", "6", "hit", "One card leaves you ahead often enough"),
    ],
)
def test_the_reason_fits_the_move_that_was_made(rules, hand, up, chosen, reason):
    position = fresh_position(Rules(**rules), tuple(hand), up)
    advice = solver_calls.advise(position, position.actions)

    assert reason in reason_for(translator_for("en"), advice, Action(chosen))
