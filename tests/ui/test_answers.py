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
from bot.ui.live.answers import Answer, Origin, PublicState, choose_answer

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
    "watching": lambda: table_of(OTHER, THIRD),
    "out-of-tournament": lambda: table_of(
        OTHER, slot=-1, tournament=TournamentState(1, 1, 1, 5, [Stack(ME, "", 0, is_out=True)])
    ),
}

CASES = """
    solo               stays  COMMAND        TO_BE_POSTED    POST_TABLE
    solo               stays  HAND           TO_BE_POSTED    POST_TABLE
    solo               stays  COMMAND        IN_PLACE        SHOW_HAND
    solo               stays  TABLE          IN_PLACE        EDIT_TABLE
    alone              moved  COMMAND        TO_BE_POSTED    POST_TABLE
    alone              stays  COMMAND        IN_PLACE        SHOW_HAND
    alone              moved  HAND           TO_BE_POSTED    POST_TABLE
    alone              stays  HAND           TO_BE_POSTED    SHOW_HAND
    alone              stays  TABLE          IN_PLACE        EDIT_TABLE
    alone              moved  OTHER_MESSAGE  TO_BE_POSTED    POST_TABLE
    group              moved  COMMAND        TO_BE_POSTED    SHOW_HAND
    group              moved  HAND           TO_BE_POSTED    SHOW_HAND
    group              stays  HAND           BEING_ANSWERED  SHOW_HAND
    group              stays  TABLE          TO_BE_POSTED    POST_TABLE
    group              stays  TABLE          IN_PLACE        EDIT_TABLE
    group              stays  TABLE          BEING_ANSWERED  DEFER
    group              stays  OTHER_MESSAGE  TO_BE_POSTED    POST_TABLE
    group              stays  OTHER_MESSAGE  IN_PLACE        SHOW_HAND_AND_CATCH_UP
    group              moved  OTHER_MESSAGE  BEING_ANSWERED  SHOW_HAND
    group-at-rest      stays  OTHER_MESSAGE  IN_PLACE        SHOW_HAND
    group-at-rest      stays  COMMAND        TO_BE_POSTED    SHOW_HAND
    watching           moved  COMMAND        TO_BE_POSTED    POST_TABLE
    watching           stays  COMMAND        IN_PLACE        SHOW_HAND
    out-of-tournament  moved  COMMAND        TO_BE_POSTED    SHOW_HAND
"""


@pytest.mark.parametrize("case", [" ".join(line.split()) for line in CASES.strip().splitlines()])
def test_how_an_interaction_is_answered(case):
    kind, move, origin, public, answer = case.split()
    table = TABLES[kind]()
    table.display.has_moved = move == "moved"

    assert choose_answer(table, ME, Origin[origin], PublicState[public]) is Answer[answer]
