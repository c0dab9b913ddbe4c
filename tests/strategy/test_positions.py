import pickle
import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.game.cards import DECK, count_by_points, parse_cards
from bot.game.hand import Action
from bot.game.round import Move, deal, play
from bot.game.rules import CHOICES, Rules
from bot.game.shoe import Shoe
from bot.strategy.position import Position, fresh_position, full_shoe, position_of
from bot.strategy.solver import analyze


def round_of(cards, *actions, seats=1):
    draw = parse_cards(cards).__getitem__
    state = deal(Rules(), [100] * seats, draw)
    for action in actions:
        state = play(state, Move(state.to_move[0], action), draw)
    return state


def test_the_hole_card_makes_no_difference():
    five, nine = (position_of(round_of(f"T 7 6 {hole}"), 0, full_shoe(6)) for hole in "59")
    assert five == nine == fresh_position(Rules(), ("T", "6"), "7")


def test_other_seats_cards_are_seen():
    position = position_of(round_of("T 2 7 6 2 9", seats=2), 0, full_shoe(6))
    assert position.unseen == (24, 22, 24, 24, 24, 23, 23, 24, 24, 95)


def test_a_split_hand_knows_of_the_others():
    position = position_of(round_of("8 7 8 9 8 3", Action.SPLIT, Action.SPLIT), 0, full_shoe(6))
    assert (position.hand, position.from_split) == (("8", "3"), True)
    assert (position.hands_held, position.hands_waiting) == (3, 2)


def test_a_round_past_the_end_of_the_shoe_counts_the_fresh_set():
    position = position_of(round_of("2 7 3 9 4", Action.HIT), 0, count_by_points("2739"))
    assert position.unseen == (24, 24, 24, 23, 24, 24, 24, 24, 25, 96)


def test_the_chances_that_explain_a_move():
    # The peek shows that the hole card is the six, so the next card is an ace and not a six.
    peeked = Position(Rules(), ("T", "6"), "T", count_by_points("A6"))
    open_ = replace(peeked, rules=Rules(peek_on_ten=False))

    assert (analyze(peeked).hit_bust, analyze(peeked).dealer_blackjack) == (0, 0)
    assert (analyze(open_).hit_bust, analyze(open_).dealer_blackjack) == pytest.approx((0.5, 0.5))
    assert analyze(replace(peeked, unseen=count_by_points("666"))).dealer_bust == pytest.approx(1)


def test_positions_and_analyses_pickle():
    position = fresh_position(Rules(), ("8", "8"), "T")
    both = position, analyze(position)
    assert pickle.loads(pickle.dumps(both)) == both


def test_numpy_is_not_loaded_until_it_is_needed():
    check = "import sys, bot.cli.odds, bot.strategy.position; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0


any_rules = st.builds(
    Rules, **{name: st.sampled_from(values) for name, values in (CHOICES | {"decks": [1]}).items()}
)


@settings(max_examples=150)
@given(any_rules, st.binary(min_size=32, max_size=32), st.integers(1, 12), st.integers(1, 3))
def test_best_play_at_the_very_end_of_a_shoe_has_sane_values(rules, secret, left, seats):
    shoe = Shoe(secret.hex(), "", decks=1, position=len(DECK) - left)
    unseen = count_by_points(map(shoe.draw, range(left)))
    state = deal(rules, [100] * seats, shoe.draw)
    while not state.is_over:
        seat = state.to_move[0]
        analysis = analyze(position_of(state, seat, unseen))

        assert set(analysis.ev) == set(state.actions(seat))
        for action, value in analysis.ev.items():
            assert abs(value) <= (8 if action is Action.SPLIT else 2) + 1e-9
        assert 0 <= analysis.dealer_bust + analysis.dealer_blackjack <= 1 + 1e-9
        insurance = 50 if analysis.best is Action.INSURE else 0
        state = play(state, Move(seat, analysis.best, insurance), shoe.draw)
