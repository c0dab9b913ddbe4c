from dataclasses import replace

import pytest

from bot.casino.history.round_log import RoundLog
from bot.casino.tables.display import Display
from bot.casino.tables.table import SHARED, Player, Table
from bot.casino.tables.timers import Timers
from bot.casino.tables.tournament import Stack, TournamentState
from bot.game.cards import DECK, count_by_points
from bot.game.record import Record
from bot.game.round import deal
from bot.game.rules import Rules
from bot.runtime.caller import Place
from bot.ui.live.answers import Answer, Origin, PublicState, Request, choose_answer

ME, OTHER, THIRD = 1, 2, 3


def table_of(*user_ids, slot=SHARED, is_dealt=True, tournament=None):
    table = Table(Place(1, 1), Display("en"), "00" * 32, slot=slot, tournament=tournament)
    table.players = [Player(user_id, "", 1000) for user_id in user_ids]
    if is_dealt:
        fives = [card for card in DECK if card.startswith("5")] * 2
        state = deal(Rules(), [1000] * len(user_ids), fives.__getitem__)
        table.round_log = RoundLog(Record.of(state), "", count_by_points(DECK))
        table.timers = Timers(deadline=1)
    return table


TABLES = {
    "solo": lambda: table_of(ME, slot=ME),
    "alone": lambda: table_of(ME),
    "group": lambda: table_of(ME, OTHER),
    "group-at-rest": lambda: table_of(ME, OTHER, is_dealt=False),
    "waited-for": lambda: replace(table_of(ME), bets=[Player(OTHER, "", 1000)]),
    "waiting": lambda: replace(table_of(OTHER, is_dealt=False), bets=[Player(ME, "", 1000)]),
    "watching": lambda: table_of(OTHER, THIRD),
    "out-of-tournament": lambda: table_of(
        OTHER, slot=-1, tournament=TournamentState(1, 1, 1, 5, [Stack(ME, "", 0, is_out=True)])
    ),
}

# After the answer come whichever are true of: moved, bet, buried, hand.
CASES = """
    solo               COMMAND        TO_BE_POSTED    POST_TABLE
    solo               HAND           TO_BE_POSTED    POST_TABLE
    solo               COMMAND        IN_PLACE        SHOW_HAND
    solo               TABLE          IN_PLACE        EDIT_TABLE
    solo               TABLE          IN_PLACE        REPLACE_TABLE           bet buried
    solo               HAND           IN_PLACE        REPLACE_HAND            bet buried hand
    solo               HAND           IN_PLACE        SHOW_HAND               bet hand
    solo               HAND           IN_PLACE        SHOW_HAND               buried hand
    alone              COMMAND        TO_BE_POSTED    POST_TABLE              moved
    alone              COMMAND        IN_PLACE        SHOW_HAND
    alone              HAND           TO_BE_POSTED    POST_TABLE              moved
    alone              HAND           TO_BE_POSTED    SHOW_HAND
    alone              TABLE          IN_PLACE        EDIT_TABLE              buried
    alone              TABLE          IN_PLACE        EDIT_TABLE              bet
    alone              TABLE          IN_PLACE        REPLACE_TABLE           bet buried
    alone              TABLE          BEING_ANSWERED  DEFER                   bet buried
    alone              OTHER_MESSAGE  TO_BE_POSTED    POST_TABLE              moved
    waited-for         TABLE          IN_PLACE        SHOW_HAND
    waiting            TABLE          IN_PLACE        SHOW_HAND               bet
    waiting            TABLE          IN_PLACE        EDIT_TABLE              hand
    group              COMMAND        TO_BE_POSTED    SHOW_HAND               moved
    group              HAND           TO_BE_POSTED    SHOW_HAND               moved hand
    group              HAND           BEING_ANSWERED  SHOW_HAND               buried hand
    group              HAND           TO_BE_POSTED    REPLACE_HAND            bet buried hand
    group              TABLE          TO_BE_POSTED    POST_TABLE              hand
    group              TABLE          TO_BE_POSTED    SHOW_HAND
    group              TABLE          IN_PLACE        EDIT_TABLE              buried hand
    group              TABLE          IN_PLACE        SHOW_HAND
    group              TABLE          IN_PLACE        SHOW_HAND               bet buried hand
    group              TABLE          BEING_ANSWERED  DEFER                   hand
    group              TABLE          BEING_ANSWERED  SHOW_HAND
    group              OTHER_MESSAGE  TO_BE_POSTED    POST_TABLE              hand
    group              OTHER_MESSAGE  IN_PLACE        SHOW_HAND_AND_CATCH_UP
    group              OTHER_MESSAGE  BEING_ANSWERED  SHOW_HAND               moved
    group-at-rest      OTHER_MESSAGE  IN_PLACE        SHOW_HAND
    group-at-rest      COMMAND        TO_BE_POSTED    SHOW_HAND
    watching           COMMAND        TO_BE_POSTED    POST_TABLE              moved
    watching           COMMAND        IN_PLACE        SHOW_HAND
    out-of-tournament  COMMAND        TO_BE_POSTED    SHOW_HAND               moved
"""


@pytest.mark.parametrize("case", [" ".join(line.split()) for line in CASES.strip().splitlines()])
def test_how_an_interaction_is_answered(case):
    kind, origin, public, answer, *facts = case.split()
    table = TABLES[kind]()
    table.display.has_moved = "moved" in facts
    request = Request(ME, Origin[origin], "bet" in facts, "buried" in facts, "hand" in facts)

    assert choose_answer(table, request, PublicState[public]) is Answer[answer]
