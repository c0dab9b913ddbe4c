from dataclasses import replace

import pytest

from bot.game.cards import POINTS
from bot.game.hand import Action
from bot.game.rules import Rules
from bot.strategy.arrays import np
from bot.strategy.chart import ROWS, chart
from bot.strategy.dealer import Dealer
from bot.strategy.edge import player_ev
from bot.strategy.position import fresh_position
from bot.strategy.solver import analyze
from tests.strategy import figures

CLOSE = 1e-8
"""The figures have nine decimals."""


@pytest.mark.parametrize("positions", [figures.fresh_positions, figures.depleted_positions])
@pytest.mark.slow
def test_the_value_of_every_move(positions):
    for position, row in positions():
        analysis, expected = analyze(position), figures.values_of(row)
        assert analysis.best == row["best"], row
        assert analysis.ev.keys() == expected.keys(), row
        for action, value in expected.items():
            if action is Action.SPLIT and analysis.best is not Action.SPLIT:
                # The figures resplit even when it loses.
                assert analysis.ev[action] > value - CLOSE, row
            else:
                assert analysis.ev[action] == pytest.approx(value, abs=CLOSE), row


def test_two_hand_splits():
    for position, row in figures.fresh_positions() + figures.depleted_positions():
        if row["split_max2"]:
            once = replace(position, rules=replace(position.rules, max_hands=2))
            split = analyze(once).ev[Action.SPLIT]
            assert split == pytest.approx(float(row["split_max2"]), abs=CLOSE), row


def test_the_dealers_totals():
    columns = ("p17", "p18", "p19", "p20", "p21", "p_bust", "p_blackjack")
    for row in figures.rows("dealer"):
        rules, up = figures.rules_of(row), POINTS[row["up"]]
        dealer = Dealer(rules, up, peeked=row["given_no_blackjack"] == "1")
        outcomes = dealer.outcomes(np.array([fresh_position(rules, (), row["up"]).unseen]))[0]
        assert outcomes == pytest.approx([float(row[name]) for name in columns], abs=CLOSE), row


@pytest.mark.parametrize(("rules", "expected"), figures.house_edges().items())
def test_the_house_edge(rules, expected):
    assert player_ev(rules) == pytest.approx(expected, abs=CLOSE)


@pytest.mark.parametrize("soft17", ["S17", "H17"])
def test_the_chart(soft17):
    published = figures.published_chart(soft17)
    assert chart(Rules(dealer_hits_soft_17=soft17 == "H17")) == {
        row: published[row] for row in ROWS
    }
