"""The rules that no published figure covers, checked by brute force through the real engine."""

from dataclasses import replace

import pytest

from bot.game.hand import Action
from bot.game.rules import Rules
from bot.strategy.solver import analyze
from tests.strategy.brute_force import BruteForce

QUIET = Rules(decks=1, insurance=False, even_money=False)
DEALERS = {
    "peek": QUIET,
    "no peek on ten": replace(QUIET, peek_on_ten=False),
    "no hole card": replace(QUIET, hole_card=False),
    "hits soft 17": replace(QUIET, dealer_hits_soft_17=True),
}
any_dealer = pytest.mark.parametrize("rules", DEALERS.values(), ids=DEALERS)


def assert_exact(brute):
    assert analyze(brute.position()).ev == pytest.approx(brute.ev(), abs=1e-10)


@any_dealer
@pytest.mark.parametrize("up", "AT6")
@pytest.mark.parametrize("hand", ["6 5", "T 6", "A 7"])
def test_stand_hit_double_and_surrender(rules, hand, up):
    assert_exact(BruteForce(rules, hand, up, {"A": 2, "5": 2, "6": 2, "T": 5}))


@any_dealer
def test_after_a_hit(rules):
    assert_exact(
        BruteForce(rules, "2 3", "T", {"A": 2, "4": 3, "7": 2, "T": 4}).after(Action.HIT, "7")
    )


@any_dealer
@pytest.mark.parametrize("up", "AT2")
def test_a_dealer_who_empties_the_shoe_goes_on_from_a_fresh_set(rules, up):
    assert_exact(BruteForce(rules, "T 9", up, {"A": 1, "2": 2, "3": 1}))


def test_with_no_hole_card_a_player_who_empties_the_shoe_does_too():
    assert_exact(BruteForce(DEALERS["no hole card"], "T 6", "T", {"A": 1, "2": 1}))


@any_dealer
@pytest.mark.parametrize("up", "AT")
@pytest.mark.parametrize("max_hands", [2, 3, 4])
def test_resplit_aces(rules, up, max_hands):
    rules = replace(rules, resplit_aces=True, max_hands=max_hands)
    assert_exact(BruteForce(rules, "A A", up, {"A": 4, "9": 6, "T": 30}))


@any_dealer
@pytest.mark.parametrize("max_hands", [2, 3, 4])
def test_resplit_eights(rules, max_hands):
    rules = replace(rules, max_hands=max_hands, double_after_split=False)
    assert_exact(BruteForce(rules, "8 8", "7", {"8": 4, "T": 20}))


@pytest.mark.parametrize("double_after_split", [True, False])
@pytest.mark.parametrize("rules", [DEALERS["peek"], DEALERS["no peek on ten"]])
def test_a_split_hand_doubles_only_if_allowed(rules, double_after_split):
    rules = replace(rules, max_hands=2, double_after_split=double_after_split)
    brute = BruteForce(rules, "9 9", "T", {"A": 1, "2": 2, "7": 6, "T": 30})
    # Perfect play gains a trifle by watching the other hand's cards.
    assert analyze(brute.position()).ev == pytest.approx(brute.ev(), abs=1e-5)


@pytest.mark.parametrize("max_hands", [3, 4])
def test_a_resplit_is_charged_for_the_place_it_takes_from_a_waiting_hand(max_hands):
    rules = replace(QUIET, max_hands=max_hands, double_after_split=False)
    brute = BruteForce(rules, "8 8", "7", {"8": 5, "T": 20}).after(Action.SPLIT, "8")
    seat, hand = brute.ev(), analyze(brute.position()).ev

    assert brute.position().hands_waiting == 1
    for action in (Action.SPLIT, Action.HIT):
        gain = seat[action] - seat[Action.STAND]
        assert hand[action] - hand[Action.STAND] == pytest.approx(gain, abs=1e-10)


def test_tens_split_by_rank_resplit_less_often():
    # With only tens left, the dealer's 6 always busts and every extra hand is an extra win.
    # The queens stand for all three other ranks.
    rules = replace(QUIET, decks=8, split_by="rank", max_hands=3, double_after_split=False)
    brute = BruteForce(rules, "K K", "6", {"K": 30, "Q": 96})
    by_value = replace(brute.position(), rules=replace(rules, split_by="value"))

    split = analyze(brute.position()).ev[Action.SPLIT]
    assert split == pytest.approx(brute.ev()[Action.SPLIT], abs=2e-3)
    assert split < analyze(by_value).ev[Action.SPLIT] - 0.5


def test_a_split_is_never_valued_above_perfect_play():
    brute = BruteForce(replace(QUIET, max_hands=2), "7 7", "6", {"4": 3, "6": 3, "T": 8})
    perfect = brute.ev()[Action.SPLIT]
    assert perfect - 1e-4 < analyze(brute.position()).ev[Action.SPLIT] <= perfect + 1e-10


@pytest.mark.parametrize("hole_card", [True, False])
@pytest.mark.parametrize("tens", [2, 7])
def test_insurance_is_worth_what_it_adds_to_the_hand(hole_card, tens):
    brute = BruteForce(Rules(hole_card=hole_card), "T 9", "A", {"7": 4, "9": 4, "T": tens})
    seat, analysis = brute.ev(), analyze(brute.position())

    gain = seat[Action.INSURE] - seat[Action.DECLINE]
    assert analysis.ev == pytest.approx({Action.INSURE: gain, Action.DECLINE: 0})
    assert analysis.best is (Action.INSURE if tens == 7 else Action.DECLINE)


@pytest.mark.parametrize("hole_card", [True, False])
@pytest.mark.parametrize("pays", ["3:2", "6:5", "1:1", "2:1"])
def test_even_money(hole_card, pays):
    rules = Rules(hole_card=hole_card, blackjack_pays=pays)
    assert_exact(BruteForce(rules, "A K", "A", {"7": 4, "9": 5, "T": 4}))
