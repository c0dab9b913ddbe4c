from dataclasses import replace

from bot.game.rules import PRESETS, Rules
from bot.strategy.chart import chart
from bot.strategy.edge import player_ev
from bot.strategy.openings import openings


def test_each_peek_that_the_dealer_skips_costs_the_player():
    peeks = Rules(surrender=False)
    aces_only, never = replace(peeks, peek_on_ten=False), replace(peeks, hole_card=False)
    assert player_ev(never) < player_ev(aces_only) < player_ev(peeks)


def test_surrender_before_any_peek_favours_the_player():
    assert player_ev(Rules(hole_card=False)) > 0


def test_rules_that_cannot_matter_share_one_solution():
    assert openings(Rules(penetration=0.1, insurance=False, split_by="rank")) is openings(Rules())


def test_two_to_one_blackjacks_favour_the_player():
    assert player_ev(Rules(blackjack_pays="2:1")) > 0.01


def test_the_european_chart_risks_no_extra_stake_against_a_ten():
    european = chart(PRESETS["european"])
    ten = 8
    assert european["hard", 11][ten] == european["pair", 8][ten] == "H"
    assert european["pair", 1][ten:] == ("P", "H")


def test_a_chart_names_no_move_that_the_rules_forbid():
    rules = replace(Rules(), max_hands=1, surrender=False, double_on="10-11")
    rows = chart(rules)
    assert {cell for cells in rows.values() for cell in cells} == {"H", "S", "Dh"}
    doubled = {row for row, cells in rows.items() if "Dh" in cells}
    assert doubled == {("hard", 10), ("hard", 11), ("pair", 5)}
