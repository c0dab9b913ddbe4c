"""Faults other than Discord's errors, which are in `tests/wire`."""

import re
import sqlite3

import pytest

from tests.cogs.room import Room, private

WIN = "T T T 7"
AN_HOUR = 3600


@pytest.mark.parametrize("loss", ["channel", "server", "member"])
async def test_stakes_settle_and_memory_is_freed_when_something_is_gone(room, loss):
    await room.bet(room.bob, 10, WIN)
    backend = room.env.backend
    if loss == "channel":
        backend.delete_channel(room.channel.id)
    elif loss == "server":
        backend.remove_guild(room.guild.id)
    else:
        room.guild.remove_member(room.bob)
    await room.env.settle()

    await room.wait(AN_HOUR if loss == "member" else 2)

    assert await room.chips(room.bob) == (1010, 0)
    await room.wait(AN_HOUR)
    assert len(room.services.table_timeouts) == len(room.services.live.presenter) == 0


async def test_a_member_past_the_rate_limit_is_refused_for_a_while(tmp_path):
    async with Room(str(tmp_path / "blackjack.db"), rate_limit=2) as room:
        answers = [private(await room.type(room.bob, "balance")) for _ in range(3)]
        answers.append(private(await room.type(room.carol, "balance")))
        await room.wait(10)
        answers.append(private(await room.type(room.bob, "balance")))

    assert [answer.startswith("Too fast") for answer in answers] == [0, 0, 1, 0, 0]


async def test_a_locked_database_gets_an_apology_and_play_goes_on(room, tmp_path):
    await room.bet(room.bob, 10, WIN)
    intruder = sqlite3.connect(tmp_path / "blackjack.db")
    intruder.execute("BEGIN IMMEDIATE")

    assert "Nothing was changed" in private(await room.press(room.bob, "Stand"))
    intruder.close()
    await room.press(room.bob, "Stand")

    assert await room.chips(room.bob) == (1010, 0)


async def test_an_unexpected_error_gives_a_reference_that_is_in_the_log(tmp_path, caplog):
    async with Room(str(tmp_path / "blackjack.db")) as room:
        shoe = await room.stack(WIN)
        spoil = """UPDATE tables SET state = replace(state, '"decks":6', '"decks":"six"')"""
        await room.db.write(room.guild.id, lambda tx: tx.run(spoil))

        (reference,) = re.findall("`([0-9a-f]{8})`", private(await room.bet(room.bob)))

    assert reference in caplog.text
    assert shoe.secret not in caplog.text


async def test_a_button_from_no_known_release_is_answered(room):
    await room.bet(room.bob, 10, WIN)
    stored = room.env.backend.get_message(room.channel.id, room.table.id)
    stored.components[1]["components"][0]["custom_id"] = "bj:move:1:zero:hit"

    assert "does not know that button" in private(await room.press(room.bob, "Hit"))
