import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.game.cards import DECK, total
from bot.game.chips import CHIP, to_json
from bot.game.hand import Action
from bot.game.payout import settle
from bot.game.record import Record, replay_line
from bot.game.round import Move, deal, play
from bot.game.rules import CHOICES, Rules
from bot.refusal import Refusal
from tests.support.paths import DATA

WORKED = [
    json.loads(line)
    for name in ("rounds.jsonl", "rounds_any_order.jsonl")
    for line in (DATA / name).read_text().splitlines()
]


@pytest.mark.parametrize("line", WORKED, ids=lambda line: line["name"])
def test_worked_round(line):
    if line["expect"] == "error":
        with pytest.raises(ValueError, match=r"illegal|too many moves"):
            replay_line(line)
        return
    state = replay_line(line)
    assert [to_json(seat.net) for seat in settle(state)] == line["expect"]["net"]
    assert " ".join(state.dealer) == line["expect"]["dealer"]


@pytest.mark.parametrize(
    ("cards", "expected"),
    [("AAA6", (19, True)), ("AAT", (12, False)), ("A6", (17, True)), ("A6T", (17, False))],
)
def test_aces_count_eleven_only_when_they_fit(cards, expected):
    assert total(cards) == expected


def test_dealer_stands_on_soft_18_behind_a_20_even_at_an_h17_table():
    state = replay_line(
        {"rules": {"dealer_hits_soft_17": True}, "bets": [1], "cards": "T 7 T A", "moves": "stand"}
    )
    assert state.dealer == ("7", "A")


def test_cards_stay_in_the_order_dealt():
    state = replay_line({"bets": [1], "cards": "5 T 2 9 A 3", "moves": "hit hit"})
    assert state.seats[0].hands[0].cards == ("5", "2", "A", "3")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"cards": "T 3 6 T"}, "too few cards"),
        ({"cards": "T 3 6 T 9 9"}, "too many cards"),
        ({"cards": "T 3 6 T X"}, "'X' is not a card"),
        ({"moves": ""}, "too few moves"),
        ({"moves": "stand stand"}, "too many moves"),
        ({"moves": "fold"}, "not a move"),
        ({"moves": "insure:lots"}, "not an amount"),
        ({"moves": "insure:1e999999999"}, "not an amount"),
        ({"moves": "insure:0.015"}, "finer than a hundredth"),
        ({"bets": []}, "1 to 7"),
        ({"bets": [1] * 8}, "1 to 7"),
        *(({"bets": [bet]}, "whole number") for bet in (0, -1, 2.5, True, "10", float("nan"))),
        ({"rules": {"decks": 9}}, "decks must be one of"),
        ({"rules": {"surrender": 1}}, "surrender must be one of"),
        ({"rules": {"penetration": 0.9}}, "penetration"),
        ({"rules": {"surender": False}}, "no rule called 'surender'"),
    ],
)
def test_a_bad_line_names_its_cause(change, cause):
    with pytest.raises(ValueError, match=cause):
        replay_line({"bets": [10], "cards": "T 3 6 T 9", "moves": "stand"} | change)


@settings(max_examples=300)
@given(
    rules=st.builds(Rules, **{name: st.sampled_from(values) for name, values in CHOICES.items()}),
    bets=st.lists(st.integers(1, 999).map(lambda chips: chips * CHIP), min_size=1, max_size=7),
    # Few ranks make pairs, aces and long hands common.
    pool=st.sampled_from([DECK, ("AS", "8D", "KH", "TC"), ("AS", "2D", "3H")]),
    rng=st.randoms(use_true_random=True),
)
def test_any_round_takes_only_offered_moves_ends_and_conserves_chips(rules, bets, pool, rng):
    draw = rng.choices(pool, k=700).__getitem__
    state = deal(rules, bets, draw)
    paid_in = list(bets)
    while not state.is_over:
        assert len(state.moves) < 700
        for seat in range(len(bets)):
            for action in set(Action) - set(state.actions(seat)):
                with pytest.raises(Refusal):
                    play(state, Move(seat, action, 1), draw)
        seat = rng.choice(state.to_move)
        action = rng.choice(state.actions(seat))
        amount = rng.randint(1, bets[seat] // 2) if action is Action.INSURE else 0
        move = Move(seat, action, amount)
        paid_in[seat] += -bets[seat] // 2 if action is Action.SURRENDER else state.cost(move)
        state = play(state, move, draw)

    assert [seat.staked for seat in state.seats] == paid_in
    for seat, result in zip(state.seats, settle(state), strict=True):
        assert -seat.staked <= result.net <= 2 * seat.staked
        assert len(seat.hands) <= rules.max_hands
    assert sorted(state.face_up) == sorted(state.cards)
    assert Record.of(state).replay() == state
    assert settle(replay_line(json.loads(json.dumps(Record.of(state).as_line())))) == settle(state)


@settings(max_examples=150)
@given(st.randoms(use_true_random=True), st.integers(2, 7), st.booleans())
def test_a_round_in_any_order_replays_from_its_line(random, seats, in_seat_order):
    """Few ranks, so that splits and aces are common."""
    cards = random.choices("A8T2", k=400)
    rules = Rules(resplit_aces=random.random() < 0.5, hole_card=random.random() < 0.5)
    state = deal(rules, [10 * CHIP] * seats, cards.__getitem__, at_once=True)
    while not state.is_over:
        seat = state.to_move[0] if in_seat_order else random.choice(state.to_move)
        action = random.choice(state.actions(seat))
        state = play(state, Move(seat, action, CHIP * (action is Action.INSURE)), cards.__getitem__)
    record = Record.of(state)

    line = record.as_line()

    assert record.replay() == state
    assert replay_line(line)[:4] == state[:4]
    if in_seat_order:
        assert not any(word[0].isdigit() for word in line["moves"].split())
        assert replace(record, at_once=False).replay()[:6] == state[:6]


def test_a_round_is_in_seat_order_unless_asked_otherwise():
    draw = "TT7567".__getitem__

    assert deal(Rules(), [CHIP] * 2, draw).to_move == (0,)
    assert deal(Rules(), [CHIP] * 2, draw, at_once=True).to_move == (0, 1)
