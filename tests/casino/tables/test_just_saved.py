from dataclasses import is_dataclass
from enum import Enum

import pytest

from bot.casino.tables import just_saved
from bot.casino.tables.storage import find_table, save_table
from bot.casino.tables.table import LeftOut, LeftOutReason, Phrase, Player, Timeouts
from bot.casino.tables.tournament import Leader, Stack, TournamentState
from tests.support.casino import ANN, BOB, HERE


def changeable_parts(value):
    if value is None or isinstance(value, str | int | float | Enum | frozenset):
        return
    if is_dataclass(value):
        names = getattr(value, "__slots__", None) or vars(value)
        parts, is_frozen = [getattr(value, n) for n in names], value.__dataclass_params__.frozen
    else:
        parts = value.values() if isinstance(value, dict) else value
        is_frozen = isinstance(value, tuple)
    if not is_frozen:
        yield value
    for part in parts:
        yield from changeable_parts(part)


@pytest.fixture
async def table(casino):
    return await casino.deal("T T 6 7")


async def test_a_copy_is_equal_and_shares_nothing_that_can_change(table):
    table.has_moved, table.left_behind = False, None
    table.bets, table.left = [Player(*BOB, bet=100)], [ANN.id]
    table.phrases, table.timeouts = [Phrase(ANN.id, "luck")], {ANN.id: Timeouts(1, 0)}
    table.left_out = [LeftOut(*BOB, LeftOutReason.FULL)]
    table.tournament = TournamentState(1, 1, 1, 3, [Stack(*ANN, 100)], leaders=[Leader(1, "", 1)])

    just_saved.keep("state", table)
    copy = just_saved.take("state")

    assert copy == table
    theirs = set(map(id, changeable_parts(table)))
    assert len(theirs) > 12
    assert [part for part in changeable_parts(copy) if id(part) in theirs] == []


async def test_the_first_reader_gets_the_round_as_played_and_the_next_replays_it(casino, table):
    first = await casino.tables.find(HERE)
    first.players[0].name = "Changed"
    second = await casino.tables.find(HERE)

    assert first.open_round is table.open_round
    assert second.open_round is not table.open_round
    assert (second.open_round, second.players) == (table.open_round, table.players)


async def test_a_save_that_was_rolled_back_is_not_read(casino, table):
    async def fail(tx):
        found = await find_table(tx, table.key)
        found.number = 99
        await save_table(tx, found)
        raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        await casino.db.write(HERE.guild_id, fail)

    assert (await casino.tables.find(HERE)).number == table.number


async def test_what_another_process_has_stored_is_read(casino, table):
    rename = "UPDATE tables SET state = replace(state, 'Ann', 'Amy'), message_id = 5"
    await casino.db.write(HERE.guild_id, lambda tx: tx.run(rename))

    found = await casino.tables.find(HERE)

    assert (found.players[0].name, found.message_id) == ("Amy", 5)


async def test_only_so_many_are_kept(table):
    states = [str(number) for number in range(just_saved.TABLES_KEPT + 1)]
    for state in states:
        just_saved.keep(state, table)

    assert just_saved.take(states[0]) is None
    assert just_saved.take(states[-1]).number == table.number
