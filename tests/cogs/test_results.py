"""What a player reads on a hand and on its result."""

import re

import discord
import pytest

from bot.features.coach.drills import Question
from bot.features.coach.service import Drill
from bot.ui.card_emoji import CardEmoji
from bot.ui.i18n import translator_for
from bot.ui.views.coach import drill_screen
from tests.cogs.room import answer_of, buttons_of, parts_of, private, text_of

BOTH_WIN = "T T T T T 7"


def hand_of(room, member):
    return [m for m in room.channel.history(viewer=member) if m.flags.ephemeral][-1]


def rows_of(message):
    rows = [part for part in parts_of(message) if part["type"] == 1]
    return [[each["label"] for each in row["components"]] for row in rows]


@pytest.mark.parametrize(
    ("cards", "draw"),
    [
        ("T 6 T T ?", r"Dealer · 16 → \d\d.*\n# \[6\]\[.\] \[.\] \d\d"),
        ("T 5 T A T 4", r"Dealer · soft 16 → 16 → 20\n# \[5\]\[A\] \[.\]\[4\] 20"),
    ],
)
async def test_the_dealers_draw_is_shown_total_by_total(room, cards, draw):
    await room.bet(room.bob, 10, cards)

    await room.press(room.bob, "Stand")

    assert re.search(draw, room.shown)


async def test_a_group_cheers_its_blackjacks_first(room):
    await room.seat("A A 9 T T", room.alice, room.bob)

    assert room.shown.startswith("### 🌟 Blackjack! Alice, Bob\n")


async def test_whoever_sits_out_is_still_shown_their_result_after_the_next_deal(room):
    await room.bet(room.alice, 300, "T T 6 7")
    await room.bet(room.bob, 10)
    await room.wait(30)
    await room.stack("T T T 7")

    await room.wait(3)

    assert "⏳ Bob" in room.shown
    assert "Last round: Alice\xa0−300" in room.shown
    await room.press(room.bob, "Stand")
    assert "Last round: Alice\xa0−300" in room.shown
    asked = answer_of(await room.type(room.alice, "privacy delete"))
    await room.press(room.alice, "Delete my data", asked)
    assert (await room.services.tables.find(room.place)).display.last_round == []


async def test_a_new_hand_in_a_group_carries_its_players_last_result(room):
    await room.seat("T T T T 6 7", room.alice, room.bob)
    for member in (room.alice, room.bob):
        await room.press(member, "Stand")
    await room.stack(BOTH_WIN)

    for member in (room.alice, room.bob):
        await room.bet(member)

    assert "Last hand +10 · 20 against 17" in text_of(hand_of(room, room.alice))
    assert "Last hand −10 · 16 against 17" in text_of(hand_of(room, room.bob))


async def test_betting_ahead_keeps_the_result_and_a_way_to_change_the_bet(room):
    await room.seat("T T T T 6 7", room.alice, room.bob)
    await room.press(room.alice, "Stand")

    await room.bet(room.alice, 200)
    assert buttons_of(hand_of(room, room.alice)) == ["Refresh", "Change bet", "Leave"]
    form = await room.press(room.alice, "Change bet", hand_of(room, room.alice))
    await room.alice.submit_modal(form, {"amount": "100"})
    await room.press(room.bob, "Stand")

    hand = hand_of(room, room.alice)
    assert text_of(hand).startswith("## 🟢 Won 10 chips\n20 beats the dealer's 17.\nDealer\n# [")
    for line in ("Balance 1,010", "Your bet of 100 chips is in.", "Others: Bob\xa0−10"):
        assert line in text_of(hand)
    assert {"Change bet", "Leave"} <= set(buttons_of(hand))


async def test_a_result_in_a_group_leaves_the_middle_of_a_shoe_to_the_table(room):
    await room.seat("T T T T 6 7", room.alice, room.bob)
    for member in (room.alice, room.bob):
        await room.press(member, "Stand")

    assert text_of(hand_of(room, room.alice)).endswith("\n-# Others: Bob\xa0−10")
    assert (await room.services.tables.find(room.place)).next_commitment[:16] in room.shown


async def test_a_lone_result_counts_cards_by_name_and_does_not_urge_its_player_to_join(room):
    await room.bet(room.bob, 10, "A 9 T 7")

    [join] = [part for part in parts_of(room.table) if part.get("label") == "Join"]
    assert join["style"] == discord.ButtonStyle.secondary.value
    assert re.search(r"\n-# \d+ cards left", room.shown)


async def test_join_is_last_and_hit_keeps_its_place_as_moves_drop_out(room, language):
    tr = translator_for(language)
    await room.bet(room.bob, 10, "2 T 2 T 2 2 2")
    with_a_pair = rows_of(room.table)

    await room.press(room.bob, tr("move.hit"))

    for first, second in (with_a_pair, rows_of(room.table)):
        assert first[:3] == [tr("move.hit"), tr("move.stand"), tr("move.double")]
        assert second[-1] == tr("button.join")


async def test_a_solo_hand_keeps_two_rows_as_moves_drop_out(room):
    await room.stack("2 T 3 7 4", owner=room.bob)
    await room.type(room.bob, "blackjack solo", amount="10")

    await room.press(room.bob, "Hit", hand_of(room, room.bob))

    assert rows_of(hand_of(room, room.bob)) == [["Hit", "Stand", "Double"], ["Hint"]]


@pytest.mark.parametrize("command", ["bet", "solo"])
@pytest.mark.parametrize(("cards", "greyed"), [("8 T 8 7", "Double, Split"), ("T A 9 7", "Insure")])
async def test_moves_that_are_greyed_out_for_lack_of_chips_say_so(room, command, cards, greyed):
    await room.stack(cards, owner=room.bob if command == "solo" else None)

    hand = answer_of(await room.type(room.bob, f"blackjack {command}", amount="all"))

    assert f"Too few chips left for: {greyed}\n" in text_of(hand)


async def test_no_thanks_is_explained_to_one_with_a_blackjack(room):
    await room.configure(blackjack_pays="6:5")

    await room.bet(room.bob, 10, "A A T T")

    assert "No thanks wins 6:5, or ties if the dealer has one too." in room.shown


async def test_the_insurance_form_suggests_no_amount_that_it_cannot_read(room):
    await room.bet(room.bob, 10, "T A 9 7")

    refusal = private(await room.fill_in(room.bob, "Other amount…", "lots"))

    _, *examples = re.findall("`(.+?)`", refusal)
    assert examples
    for example in examples:
        assert "at most 5" in private(await room.fill_in(room.bob, "Other amount…", example))


async def test_the_coach_says_where_a_lone_player_finds_its_marks(room):
    said = private(await room.type(room.bob, "blackjack coach"))

    assert "Alone at the channel's table your result is public" in said
    assert "`/blackjack history`" in said


def test_a_drill_speaks_of_no_hidden_card_since_some_tables_have_none():
    tr, drill = translator_for("en"), Drill(Question.parse("9TAi"), (), 0)

    shown = str(drill_screen(tr, CardEmoji(), drill).to_components())

    assert "may yet have blackjack" in shown
    assert "under" not in shown
