from bot.ui.card_emoji import ALL_FACES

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
    room.env.inject_error("POST", EMOJI, status=500, times=1)
    await room.restart()

    await room.bet(room.bob, 10, "A 9 6 7")
    assert "`??`" in room.shown
    before = room.calls
    await room.wait(60)
    await room.press(room.bob, "Stand")

    assert writes(room.calls_since(before)).count(("POST", "emojis")) == 2
    assert "[A][6]" in room.shown
