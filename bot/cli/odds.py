"""`analyze`, `edge` and `simulate`. Each imports the solver as it runs, since that loads NumPy."""

import json
import secrets
from collections.abc import Mapping
from typing import Annotated, Any

import typer

from bot.cli.console import fail, progress_bar
from bot.cli.lines import LinesFile, answer_lines
from bot.game.rules import Rules

MAX_ROUNDS = 10**9
MAX_RULES_CHARACTERS = 2_000

RulesJson = Annotated[
    str,
    typer.Option(
        metavar="JSON", help='The house rules that differ from the default: {"decks": 8}.'
    ),
]


def analyze(file: LinesFile) -> None:
    """Value each legal move: a position a line in, expected values a line out."""
    answer_lines(file, _analysis)


def edge(rules: RulesJson = "{}") -> None:
    """Work out what perfect play expects from a full shoe, per chip bet."""
    from bot.strategy.edge import player_ev

    print(json.dumps({"player_ev": player_ev(_read_rules(rules))}))


def simulate(
    rounds: Annotated[int, typer.Option(min=1, max=MAX_ROUNDS, help="How many to play.")],
    rules: RulesJson = "{}",
    seed: Annotated[
        int | None, typer.Option(help="The same seed gives the same result. Random if absent.")
    ] = None,
) -> None:
    """Play the chart with the table's own engine and shuffle, from a fresh shoe every round."""
    from bot.strategy import simulation
    from bot.strategy.chart import chart

    house = _read_rules(rules)
    seed = secrets.randbits(32) if seed is None else seed
    with progress_bar() as bar:
        task = bar.add_task("Playing", total=rounds)
        for tally in simulation.simulate(house, chart(house), rounds, seed):
            bar.update(task, completed=tally.rounds)
    result = {"rounds": tally.rounds, "player_ev": tally.player_ev, "std_error": tally.std_error}
    print(json.dumps(result | {"seed": seed}))


def _analysis(line: Mapping[str, Any]) -> dict[str, object]:
    from bot.strategy import solver
    from bot.strategy.reading import read_position

    analysis = solver.analyze(read_position(line))
    return {
        "ev": analysis.ev,
        "best": analysis.best,
        "dealer_bust": analysis.dealer_bust,
        "dealer_blackjack": analysis.dealer_blackjack,
        "hit_bust": analysis.hit_bust,
    }


def _read_rules(text: str) -> Rules:
    if len(text) > MAX_RULES_CHARACTERS:
        fail(f"--rules is longer than {MAX_RULES_CHARACTERS:,} characters.")
    try:
        return Rules.parse(json.loads(text))
    except json.JSONDecodeError as error:
        fail(f"--rules is not JSON: {error.msg} at column {error.colno}.")
    except RecursionError:
        fail("--rules is nested too deeply.")
    except ValueError as error:
        fail(f"--rules: {error}.")
