import statistics

import pytest

from bot.game.cards import parse_cards
from bot.game.hand import Action
from bot.game.round import Move, deal, play
from bot.game.rules import PRESETS, Rules
from bot.strategy import simulation
from bot.strategy.chart import chart
from bot.strategy.edge import player_ev
from bot.strategy.simulation import Tally, chart_action, play_rounds, simulate


@pytest.mark.parametrize(
    ("cards", "moves", "expected"),
    [
        ("T A 9 5", "", "decline"),
        ("T T 6 5", "", "surrender"),
        ("T T 2 5 4", "hit", "hit"),
        ("A 4 7 5", "", "double"),
        ("A 4 2 5 5", "hit", "stand"),
        ("8 6 8 5 8 8", "split split", "split"),
        ("8 6 8 5 8 8 8", "split split split", "stand"),
    ],
)
def test_the_chart_falls_back_when_a_move_is_not_allowed(cards, moves, expected):
    draw = parse_cards(cards).__getitem__
    state = deal(Rules(), [100], draw)
    for move in moves.split():
        state = play(state, Move(0, Action(move)), draw)
    assert chart_action(chart(Rules()), state) == expected


def test_a_seed_gives_one_result_however_the_work_is_divided(monkeypatch):
    monkeypatch.setattr(simulation, "BATCH_ROUNDS", 70)
    monkeypatch.setattr(simulation, "BATCHES_QUEUED", 3)
    *_, shared = simulate(Rules(), chart(Rules()), 300, seed=5, workers=2)

    assert shared == play_rounds(Rules(), chart(Rules()), 5, range(300))
    assert shared != play_rounds(Rules(), chart(Rules()), 6, range(300))


def test_the_tally_gives_the_mean_and_its_standard_error():
    nets = [1.5, -1, -1, 2, -0.5]
    tally = sum((Tally(1, int(100 * net), int(100 * net) ** 2) for net in nets), Tally())
    assert tally.player_ev == pytest.approx(statistics.mean(nets))
    assert tally.std_error == pytest.approx(statistics.stdev(nets) / len(nets) ** 0.5)


def test_play_comes_near_the_exact_figure():
    rules = PRESETS["single_deck"]
    tally = play_rounds(rules, chart(rules), 1, range(10_000))
    assert abs(tally.player_ev - player_ev(rules)) < 3 * tally.std_error < 0.04
