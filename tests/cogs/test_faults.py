"""Each of Discord's errors, at each place where the bot talks to it."""

import re
import sqlite3

import pytest

from bot.tables.window import MOVE_EVERY_SECONDS
from bot.ui.presenter import RETRY_SECONDS
from tests.cogs.room import Room, private, text_of

WIN = "T T T 7"
CALLBACK = ("POST", "/interactions/*/callback")
EDIT = ("PATCH", "/channels/*/messages/*")
POST = ("POST", "/channels/*/messages")

PASSING = [(429, 0), (500, 0), (503, 0)]
EXPIRED = [(404, 10062), (401, 50027), (404, 10015)]
GONE = [(404, 10008), (400, 30046)]
NO_ACCESS = [(404, 10003), (403, 50001), (403, 50013), (400, 50083), (403, 160005)]
OUR_BUG = [(400, 50035), (400, 40094)]
EVERY_ERROR = [*PASSING, *EXPIRED, (400, 40060), *GONE, *NO_ACCESS, *OUR_BUG]
FINAL = [*NO_ACCESS, *OUR_BUG]
AN_HOUR = 3600


def fail(room, route, error, times=1):
    room.env.inject_error(*route, status=error[0], code=error[1], times=times)


async def expect_settled_and_shown(room, error):
    """After a final refusal nothing is sent until a member asks for the table."""
    await room.wait(AN_HOUR)
    assert await room.chips(room.bob) == (1010, 0)
    assert len(room.services.presenter) == 0
    if error in FINAL:
        await room.type(room.bob, "blackjack table")
    assert "Won 10 chips" in room.shown


def each(errors, room):
    """A new channel and a new Bob for each error, which is far cheaper than a new bot."""
    for error in errors:
        print("Trying", error)
        room.channel, room.bob = room.guild.create_text_channel("next"), room.member("Bob")
        yield error


async def test_a_failed_answer_to_a_bet_still_deals_one_round(room):
    for error in each(EVERY_ERROR, room):
        fail(room, CALLBACK, error)

        await room.bet(room.bob, 10, WIN)

        assert await room.chips(room.bob) == (990, 10)
        await expect_settled_and_shown(room, error)


async def test_a_failed_answer_to_a_move_leaves_the_move_standing(room):
    for error in each(EVERY_ERROR, room):
        await room.bet(room.bob, 10, "T T 8 7 2")
        fail(room, CALLBACK, error)

        await room.press(room.bob, "Hit")

        assert error in FINAL or "Bob · 20" in room.shown
        await expect_settled_and_shown(room, error)


@pytest.mark.parametrize("route", [EDIT, POST], ids=["edit", "post again"])
async def test_a_timeout_is_settled_whatever_becomes_of_its_message(room, route):
    for error in each(EVERY_ERROR, room):
        await room.bet(room.bob, 10, WIN)
        if route is POST:
            await room.table.delete()
        fail(room, route, error)

        await expect_settled_and_shown(room, error)


async def test_no_error_from_a_private_answer_or_a_form_disturbs_the_table(room):
    await room.bet(room.alice, 10, WIN)
    for amount, error in enumerate(EVERY_ERROR, 1):
        fail(room, CALLBACK, error, times=3)
        await room.bet(room.bob, amount)
        await room.press(room.carol, "Join")
        await room.type(room.carol, "help")
        await room.wait(1)

        assert f"Bob {amount}" in room.shown
        assert await room.chips(room.bob) == (1000 - amount, amount)


async def test_no_error_from_retiring_a_message_disturbs_the_new_one(room):
    await room.configure(solo_seconds=AN_HOUR)
    await room.bet(room.bob, 10, WIN)
    for error in EVERY_ERROR:
        await room.wait(MOVE_EVERY_SECONDS)
        old, messages = room.table, len(room.channel.history())
        fail(room, EDIT, error)
        await room.type(room.bob, "blackjack table")
        assert len(room.channel.history()) == messages + 1

    await room.press(room.bob, "Stand", old)

    assert "moved further down" in text_of(room.channel.history()[-2])
    assert "Won 10" in room.shown


async def test_a_refusal_is_not_retried(room):
    for error in each(FINAL, room):
        await room.seat("T T T T T 7", room.carol, room.bob)
        fail(room, ("*", f"/channels/{room.channel.id}/*"), error, times=None)
        before = room.calls

        await room.wait(AN_HOUR)

        assert len(room.calls_since(before)) == 1
        assert await room.chips(room.bob) == (1010, 0)
        assert len(room.services.presenter) == 0


async def test_an_outage_is_retried_a_few_times_ever_more_slowly(room):
    await room.bet(room.bob, 10, WIN)
    fail(room, EDIT, (500, 0), times=None)
    before = room.calls

    await room.wait(AN_HOUR)

    assert len(room.calls_since(before)) == 2 + len(RETRY_SECONDS)
    assert len(room.services.presenter) == 0


async def test_our_own_mistake_is_logged_as_an_error(room, caplog):
    fail(room, CALLBACK, (400, 50035))
    await room.bet(room.bob, 10, WIN)

    assert [record.levelname for record in caplog.records if "50035" in record.message] == ["ERROR"]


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
    assert len(room.services.tables) == len(room.services.presenter) == 0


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
    stored.components[0]["components"][-2]["components"][1]["custom_id"] = "bj:move:1:zero:hit"

    assert "does not know that button" in private(await room.press(room.bob, "Hint"))


async def test_a_result_that_is_still_to_be_shown_is_not_lost_to_the_next_bet(room):
    await room.bet(room.bob, 10, WIN)
    fail(room, EDIT, (500, 0), times=2)
    await room.wait(300)

    await room.bet(room.bob, 20, WIN)

    assert "Won 10 chips" in text_of(room.channel.history()[0])


async def test_a_message_found_gone_at_the_last_retry_ends_the_retries(room):
    await room.bet(room.bob, 10, WIN)
    fail(room, EDIT, (500, 0), times=1 + len(RETRY_SECONDS))
    fail(room, EDIT, (404, 10008))

    await room.wait(AN_HOUR)

    assert len(room.services.presenter) == 0
