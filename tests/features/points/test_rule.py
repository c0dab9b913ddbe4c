from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.casino.history.round_log import RoundLog
from bot.casino.tables.points import Play
from bot.features.coach.solver_calls import judge
from bot.features.leaderboard.best_days import points_in, score_of
from bot.features.points.charts import DEFAULT_CHART, chart_rules
from bot.features.points.rule import play_by_chart, points_for_result
from bot.game.cards import DECK
from bot.game.hand import Action
from bot.game.record import Record
from bot.game.round import Move, deal, play
from bot.game.rules import Rules
from bot.strategy.chart import chart
from bot.strategy.position import full_shoe


def played(cards: str, moves: str) -> RoundLog:
    draw = [f"{rank}S" for rank in cards.split()].__getitem__
    state = deal(Rules(), [1000], draw)
    for move in moves.split():
        state = play(state, Move(0, Action(move), 500 * (move == "insure")), draw)
    return RoundLog(Record.of(state), "", full_shoe(6))


@pytest.mark.parametrize(
    ("cards", "moves", "how", "for_result"),
    [
        ("A 9 K 8", "", Play.RIGHT, 2),
        ("A T K A", "", Play.RIGHT, 0),  # both have a blackjack
        ("A A K 8", "decline", Play.RIGHT, 2),
        ("A A K 8", "even_money", Play.OFF_CHART, 1),
        ("T A T 8", "insure stand", Play.OFF_CHART, 1),
        ("T T T T", "stand", Play.RIGHT, 0),
        ("T T 6 9", "surrender", Play.RIGHT, 0),
        ("6 9 5 8 T", "double", Play.RIGHT, 1),
        ("6 9 5 8 T", "hit", Play.OFF_CHART, 1),
        ("A 9 A 9 K K", "split", Play.RIGHT, 1),  # two 21s are one win, and no blackjack
        ("A 9 A 9 K 2", "split", Play.RIGHT, 0),  # one won and one lost
    ],
)
def test_what_a_hand_scores(cards, moves, how, for_result):
    round_log = played(cards, moves)

    assert play_by_chart(round_log, 0, DEFAULT_CHART)[0] is how
    assert points_for_result(round_log.results[0]) == for_result


def test_a_double_that_the_player_cannot_pay_for_is_not_asked_of_them():
    round_log = replace(played("6 9 5 8 T", "hit"), short_of_chips=(0,))

    assert play_by_chart(round_log, 0, DEFAULT_CHART) == (Play.RIGHT, None)


@pytest.mark.slow
def test_the_chart_that_ships_is_the_solvers():
    others = Rules(penetration=0.5, blackjack_pays="6:5", insurance=False, even_money=False)

    assert chart_rules(others) == Rules()
    assert chart(Rules()) == chart(others) == DEFAULT_CHART


@pytest.mark.slow
def test_the_chart_passes_no_hand_that_the_coach_calls_a_mistake():
    random, seen = Random(1), set()
    for _ in range(80):
        draw = random.sample(DECK, len(DECK)).__getitem__
        state = deal(Rules(), [1000, 1000], draw, at_once=True)
        while not state.is_over:
            seat = random.choice(state.to_move)
            action = random.choice(state.actions(seat))
            state = play(state, Move(seat, action, 500 * (action is Action.INSURE)), draw)
        round_log = RoundLog(Record.of(state), "", full_shoe(6), short_of_chips=(1,))
        for seat in (0, 1):
            is_right = play_by_chart(round_log, seat, DEFAULT_CHART)[0] is Play.RIGHT
            seen.add((is_right, any(verdict.is_mistake for verdict in judge(round_log, seat))))

    assert {(True, False), (False, True)} <= seen
    assert (True, True) not in seen


DAYS = st.lists(st.integers(0, 30), max_size=16)


@given(DAYS, DAYS)
def test_scores_sort_by_the_best_five_days_and_then_by_each_next_day(first, second):
    def key(days):
        best_first = sorted(days, reverse=True)
        return sum(best_first[:5]), best_first[5:]

    for one, other in ((first, second), ([30] * 5 + first[:11], [30] * 5 + second[:11])):
        assert (score_of(one) < score_of(other)) == (key(one) < key(other))
        assert points_in(score_of(one)) == key(one)[0]
        assert score_of(one) < 2**63
