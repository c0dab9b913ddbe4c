import json

import pytest
import typer
from typer.testing import CliRunner

from bot.cli import odds

app = typer.Typer()
for command in (odds.analyze, odds.edge, odds.simulate):
    app.command()(command)


def run(*arguments, lines=()):
    result = CliRunner().invoke(app, arguments, input="\n".join(map(json.dumps, lines)))
    return result, [json.loads(line) for line in result.stdout.splitlines()]


def analyze(**line):
    return run("analyze", "-", lines=[line])[1][0]


def test_analyze_values_the_legal_moves():
    answer = analyze(hand="T 6", up="T", unseen=[24, 24, 24, 24, 24, 23, 24, 24, 24, 94])
    expected = {"stand": -0.541, "hit": -0.535, "double": -1.069, "surrender": -0.5}
    assert answer["ev"] == pytest.approx(expected, abs=1e-3)
    assert answer["best"] == "surrender"
    assert answer == analyze(hand="kh 6s", up="Q")


def test_analyze_takes_split_hands_insurance_and_blackjacks():
    assert analyze(hand="8 8", up="6", from_split=True, hands_held=4)["best"] == "stand"
    assert analyze(hand="T 9", up="A", facing_ace=True)["ev"].keys() == {"insure", "decline"}
    assert analyze(hand="A K", up="9")["ev"] == {"stand": 1.5}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"hand": None}, "hand: Input should be a valid string"),
        ({"hand": "T"}, "two cards or more"),
        ({"hand": "T X"}, "'X' is not a card"),
        ({"hand": "A " * 20_000}, "bust"),
        ({"up": "T 5"}, "up must be one card"),
        ({"rules": {"deks": 2}}, "no rule called 'deks'"),
        ({"hand": "A A A A A", "rules": {"decks": 1}}, "does not hold"),
        ({"unseen": [4] * 9}, "unseen: List should have at least 10"),
        ({"unseen": [0] * 10}, "at least one card"),
        ({"unseen": [4] * 9 + [-1]}, "count of T must be"),
        ({"unseen": [10**30] + [4] * 9}, "count of A must be"),
        ({"unseen": [1.5] + [4] * 9}, "unseen: Input should be a valid integer"),
        ({"unseen": [3] + [0] * 9}, "gives the dealer blackjack"),
        ({"from_split": "yes"}, "from_split: Input should be a valid boolean"),
        ({"from_split": True, "rules": {"max_hands": 1}}, "allow a split"),
        ({"from_split": True, "hands_held": 5}, "hands_held must be"),
        ({"from_split": True, "hands_waiting": 2}, "hands_waiting must be"),
        ({"hands_held": 2}, "need from_split"),
        ({"facing_ace": True}, "needs an ace up"),
        ({"facing_ace": True, "up": "A", "rules": {"insurance": False}}, "the rule insurance"),
    ],
)
def test_a_bad_position_names_its_fault_and_the_next_is_still_answered(change, cause):
    good = {"hand": "T 6", "up": "T"}
    result, (bad, answered) = run("analyze", "-", lines=[good | change, good])
    assert cause in bad["error"]
    assert answered["best"] == "surrender"
    assert result.exit_code == 1


def test_edge():
    assert run("edge")[1] == [{"player_ev": pytest.approx(-0.003302621)}]
    assert run("edge", "--rules", '{"decks": 8}')[1] == [{"player_ev": pytest.approx(-0.003547628)}]


def test_simulate_prints_the_seed_that_repeats_it():
    _, [first] = run("simulate", "--rounds", "200")
    assert first["rounds"] == 200
    assert run("simulate", "--rounds", "200", "--seed", str(first["seed"]))[1] == [first]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["edge", "--rules", "decks=8"], "not JSON"),
        (["edge", "--rules", "[]"], "must be an object"),
        (["edge", "--rules", '{"decks": 9}'], "decks must be one of"),
        (["edge", "--rules", "[" * 100_000], "longer than"),
        (["simulate", "--rounds", "9", "--rules", '{"deks": 1}'], "no rule called"),
        (["simulate", "--rounds", "0"], "--rounds"),
        (["simulate", "--rounds", str(10**12)], "--rounds"),
    ],
)
def test_bad_options_are_refused(arguments, cause):
    result, printed = run(*arguments)
    assert result.exit_code != 0
    assert cause in result.stderr
    assert not printed
