"""The independent figures in `tests/data/odds`, as the solver's own types."""

import csv

from bot.game.cards import POINTS, parse_cards
from bot.game.hand import Action
from bot.game.rules import Rules
from bot.strategy.position import Position, fresh_position
from tests.support.paths import DATA

FOLDER = DATA / "odds"


def rows(name):
    with (FOLDER / f"{name}.csv").open(newline="") as file:
        return list(csv.DictReader(file))


def rules_of(row):
    return Rules(
        decks=int(row.get("decks", 6)),
        dealer_hits_soft_17=row.get("soft17") == "H17",
        double_after_split=row.get("das") != "0",
        surrender=row.get("surrender") != "none",
        double_on=row.get("double_on", "any"),
        max_hands=int(row.get("max_hands", 4)),
        resplit_aces=row.get("resplit_aces") == "1",
        blackjack_pays=row.get("blackjack_pays", "3:2"),
        hole_card=row.get("hole_card") != "enhc",
    )


def fresh_positions():
    return [
        (fresh_position(rules_of(row), (row["card1"], row["card2"]), row["up"]), row)
        for row in rows("action_ev")
    ]


def depleted_positions():
    return [
        (Position(Rules(), parse_cards(row["hand"]), row["up"], _unseen(row)), row)
        for row in rows("depleted")
    ]


def _unseen(row):
    return tuple(int(row[f"n_{card}"]) for card in "A23456789T")


def values_of(row):
    columns = {action: "split_max4" if action is Action.SPLIT else action for action in Action}
    return {action: float(row[column]) for action, column in columns.items() if row.get(column)}


def house_edges():
    """By rule set, the value of best play."""
    return {
        rules_of(row): float(row["player_ev"])
        for row in rows("house_edge")
        if row["method"] == "CDP1"
    }


def published_chart(soft17):
    chart = {}
    for row in rows("td_chart"):
        kind, name = row["hand"].split()
        if row["soft17"] == soft17:
            points = POINTS[name] if kind == "pair" else int(name)
            chart[kind, points] = tuple(row[f"up_{up}"] for up in "23456789TA")
    return chart
