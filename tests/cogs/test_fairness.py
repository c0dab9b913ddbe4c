import json

from bot.casino.tables.phrases import MAX_PHRASE, MAX_PHRASES
from bot.ui.components import MAX_TEXT, length
from tests.cogs.room import answer_of, parts_of, private, text_of
from tests.support.paths import ROOT

UNTIL_A_SHOE_ENDS = 3600


async def test_a_proof_says_which_shoe_a_phrase_went_into_and_whose_was_last(room):
    async def verify(member):
        return private(await room.type(member, "blackjack verify"))

    await room.bet(room.bob, 10, "A 9 T 7")
    await room.type(room.bob, "blackjack phrase", text="mine")
    await room.type(room.carol, "blackjack phrase", text="hers")
    await room.wait(UNTIL_A_SHOE_ENDS)

    proof = await verify(room.bob)
    assert "Your phrase `mine` is in the next shoe" in proof
    assert f"The last phrase is `hers`, from {room.carol.mention}" in proof
    assert "Add a phrase" not in proof
    assert "Add a phrase" in await verify(room.alice)
    barred = room.member("Dev")
    await room.type(room.alice, "casino bar", member=barred)
    assert "Add a phrase" not in await verify(barred)

    await room.bet(room.bob)
    assert "The shoe in use" in await verify(room.bob)
    assert "The last phrase is yours, `hers`" in await verify(room.carol)

    await room.wait(UNTIL_A_SHOE_ENDS)
    assert f"The last phrase was from {room.carol.mention}" in await verify(room.bob)
    assert "The last phrase was yours" in await verify(room.carol)

    asked = answer_of(await room.type(room.carol, "privacy delete"))
    await room.press(room.carol, "Delete my data", asked)
    assert "If the last phrase was yours, or from someone" in await verify(room.bob)


async def test_a_solo_player_is_shown_their_own_shoe_and_not_a_later_strangers(room):
    shoes = {}
    for member in (room.bob, room.carol):
        await room.type(member, "blackjack solo", amount="10")
        shoes[member] = (
            await room.services.tables.find(room.place, member.id)
        ).round_log.commitment
        await room.wait(UNTIL_A_SHOE_ENDS)

    for member, shoe in (*shoes.items(), (room.alice, shoes[room.carol])):
        (file,) = answer_of(await room.type(member, "blackjack verify")).attachments
        assert json.loads(await file.read())["commitment"] == shoe


async def test_a_proof_with_all_the_phrases_that_fit_is_shown(room):
    await room.bet(room.bob, 10, "A 9 T 7")
    members = [room.member(f"Member {number}") for number in range(MAX_PHRASES)]

    for shoe in range(3):  # a finished one, the one in use, and the next
        for member in members:
            await room.type(member, "blackjack phrase", text="🃏" * MAX_PHRASE)
        if shoe < 2:
            await room.wait(UNTIL_A_SHOE_ENDS)
            await room.bet(room.bob)

    answer = answer_of(await room.type(members[0], "blackjack verify"))
    assert "Your phrase" in text_of(answer)
    assert sum(length(part.get("content", "")) for part in parts_of(answer)) <= MAX_TEXT


async def test_a_proof_leads_to_the_manuals_script(room):
    await room.bet(room.bob, 10, "A 9 T 7")
    await room.wait(UNTIL_A_SHOE_ENDS)
    proof = answer_of(await room.type(room.bob, "blackjack verify"))

    (file,) = answer_of(await room.press(room.bob, "Check it yourself", proof)).attachments

    manual = (ROOT / "docs" / "fairness.md").read_text("utf-8")
    script = manual.partition("```python\n")[2].partition("```")[0]
    assert (await file.read()).decode().splitlines() == script.splitlines()
