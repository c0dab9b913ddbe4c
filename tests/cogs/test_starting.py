import pytest

from bot.ui.card_emoji import ALL_FACES
from tests.cogs.test_faults import EVERY_ERROR, PASSING, fail

COMMANDS = "/applications/*/commands"
EMOJI = "/applications/*/emojis"


def writes(calls):
    return [(call.method, call.path.split("/")[-1]) for call in calls if call.method != "GET"]


async def test_commands_and_cards_are_sent_once(room):
    first = writes(room.calls_since(0))
    before = room.calls

    await room.restart()

    assert sorted(first) == [("POST", "emojis")] * len(ALL_FACES) + [("PUT", "commands")]
    assert writes(room.calls_since(before)) == []
    assert room.services.card_emoji.has_art
    assert room.bot.intents.value == 1  # guilds, and nothing privileged


async def test_cards_are_text_until_the_upload_is_finished(room):
    for emoji in (await room.bot.fetch_application_emojis())[:2]:
        await emoji.delete()
    fail(room, ("POST", EMOJI), (500, 0))
    await room.restart()

    await room.bet(room.bob, 10, "A 9 6 7")
    assert "`??`" in room.shown
    before = room.calls
    await room.wait(60)
    await room.press(room.bob, "Stand")

    assert writes(room.calls_since(before)).count(("POST", "emojis")) == 2
    assert "[A][6]" in room.shown


@pytest.mark.parametrize("route", [COMMANDS, EMOJI])
async def test_no_error_at_the_start_stops_play_and_only_passing_ones_are_retried(room, route):
    for error in [e for e in EVERY_ERROR if e in PASSING or e[1] in (50001, 50013, 50035)]:
        fail(room, ("GET", route), error)
        await room.restart()
        before = room.calls

        await room.wait(600)

        assert len(room.calls_since(before)) == (error in PASSING)
        assert (await room.type(room.bob, "balance")).acknowledged
