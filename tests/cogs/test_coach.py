import json
import re
from io import BytesIO

import pytest
from PIL import Image

from bot.casino.history.rounds import find_stats
from bot.casino.tables.betting import Bet
from bot.features.coach.service import BATCHES_ON_REQUEST, REVIEW_BATCH
from bot.game.hand import Action
from bot.game.proof import check_proof
from bot.runtime.caller import Caller, Member
from bot.ui.i18n import translator_for
from tests.cogs.room import answer_of, parts_of, private, text_of


def said(language, key, **facts):
    return translator_for(language)(key, **facts).replace("**", "")


async def picture_of(answer):
    return Image.open(BytesIO(await answer.attachments[0].read()))


async def test_the_coach_hints_marks_and_accounts_for_a_hand(room, language):
    await room.bet(room.bob, 100, "T T 6 7")
    table = room.shown

    hint = private(await room.press(room.bob, said(language, "button.hint")))
    assert said(language, "move.surrender") in hint.splitlines()[0]
    assert said(language, "coach.worth", move="surrender", worth=-5000) in hint
    assert re.search(r"2\d%", hint)
    assert room.shown == table
    worths = dict(re.findall(r"- (\w+)[:：] ?−([\d.]+)", hint))
    cost = float(worths[said(language, "move.stand")]) - 50
    await room.press(room.bob, said(language, "move.stand"))

    history = private(await room.type(room.bob, "blackjack history"))
    assert re.search(f"❌.*\n.*{said(language, 'move.surrender')}.*{cost:.2f}".rstrip("0"), history)
    stats = answer_of(await room.type(room.bob, "blackjack stats"))
    lost = 100 * round(cost)  # Averages are in whole chips, so the edge of 0.33 is none.
    parts = {"net": -10000, "edge": 0, "mistakes": -lost, "luck": -10000 + lost}
    assert said(language, "stats.split", **parts) in text_of(stats)
    assert said(language, "stats.accuracy", share=0, best=0, count=1) in text_of(stats)
    assert (await picture_of(stats)).size == (720, 300)

    chart = answer_of(await room.type(room.bob, "blackjack strategy"))
    assert "0.33%" in text_of(chart)
    assert (await picture_of(chart)).format == "PNG"
    assert "0.33%" in private(await room.type(room.bob, "blackjack rules"))


async def test_a_hint_says_when_the_cards_dealt_change_the_usual_play(room):
    await room.configure(decks=1, penetration=0.85, surrender=False)
    await room.seat("T 4 T 6 5 7", room.bob, room.carol)

    hint = private(await room.press(room.bob, "Hint"))

    assert "Stand is best with hard 16 against the dealer's" in hint
    assert "The chart says Hit" in hint


async def test_hints_are_for_the_player_to_move_and_can_be_turned_off(room):
    await room.bet(room.bob, 10, "T T 6 7")
    assert "no move to make" in private(await room.press(room.carol, "Hint"))
    await room.press(room.bob, "Stand")

    await room.configure(hints=False)
    await room.bet(room.bob, 10, "T T 6 7")

    assert "bj:hint" not in str(parts_of(room.table))


async def test_history_is_paged_and_never_shows_an_open_round(room):
    for amount in (1, 2, 3, 4):
        await room.bet(room.bob, amount, "A 9 T 7")
    await room.bet(room.bob, 5, "T T 6 7")

    first = answer_of(await room.type(room.bob, "blackjack history"))
    assert re.findall(r"bet of (\d)", text_of(first)) == ["4", "3", "2"]
    second = (await room.press(room.bob, "Next", first)).response
    assert re.findall(r"bet of (\d)", text_of(second)) == ["1"]


async def test_the_drill_brings_back_a_missed_hand_and_costs_nothing(room, language):
    await room.bet(room.bob, 10, "6 6 5 T")
    await room.press(room.bob, said(language, "move.stand"))
    chips = await room.chips(room.bob)
    drill = answer_of(await room.type(room.bob, "blackjack train"))
    assert said(language, "coach.owed", count=1) in text_of(drill)

    def answers():
        return [part["custom_id"] for part in parts_of(drill) if "custom_id" in part]

    for _ in range(40):  # it comes back six times in ten
        if "bj:drill:566:double" in answers():
            break
        await room.wait(1)
        drill = answer_of(await room.type(room.bob, "blackjack train"))

    marked = await room.bob.click(drill, custom_id="bj:drill:566:double")
    assert text_of(marked.response).startswith("✅")
    stand = next(click for click in answers() if click.endswith("stand"))
    assert stand != "bj:drill:566:stand"
    assert await room.chips(room.bob) == chips


async def test_a_shoe_with_a_phrase_is_proved_once_it_has_ended(room, language):
    await room.type(room.bob, "blackjack table")
    (promised,) = re.findall(r"\b[0-9a-f]{16}\b", room.shown)
    await room.type(room.carol, "blackjack phrase", text="@everyone  運")
    assert "`@everyone 運`" in text_of(room.channel.history(viewer=room.bob)[-1])
    await room.bet(room.bob)
    await room.wait(15)

    for options in ({}, {"shoe": promised}):
        assert answer_of(await room.type(room.bob, "blackjack verify", **options)).attachments == []
    await room.wait(3600)
    answer = answer_of(await room.type(room.bob, "blackjack verify", shoe=promised))

    proof = json.loads(await answer.attachments[0].read())
    assert proof["commitment"].startswith(promised)
    assert proof["salt"] == "@everyone 運"
    assert said(language, "fair.holds", count=check_proof(proof)) in text_of(answer)
    assert said(language, "fair.salted_by", member=room.carol.id) in text_of(answer)


async def test_a_move_from_the_chart_is_not_called_wrong_without_a_word(room):
    """Against a 4, the chart stands on 12, though a ten and a two do better to hit."""
    drill = answer_of(await room.type(room.bob, "blackjack train"))
    stored = room.env.backend.get_message(room.channel.id, drill.id)
    stored.components[0]["components"][3]["components"][1]["custom_id"] = "bj:drill:2T4:stand"

    marked = text_of((await room.press(room.bob, "Stand", drill)).response)

    assert marked.startswith("✅ Right by the chart: Stand. With exactly 2, 10 against 4, Hit")
    assert "to revisit" not in marked

    await room.configure(decks=1, penetration=0.85, surrender=False)
    await room.seat("T 4 T 6 5 7", room.bob, room.carol)
    await room.press(room.bob, "Hit")
    await room.wait(600)
    assert "That is the chart's move" in private(await room.type(room.bob, "blackjack history"))


@pytest.mark.slow
async def test_a_long_record_is_reviewed_in_the_background(room):
    rounds = BATCHES_ON_REQUEST * REVIEW_BATCH + 70
    tables, bob = room.services.tables, Member(room.bob.id, "Bob")
    for number in range(1, rounds + 1):
        caller = Caller(room.place, bob, "en", str(number))
        table, _ = await tables.bet(caller, Bet(100))
        while state := table.open_round:
            action = Action.STAND if state.turn else Action.DECLINE
            table = await tables.move(caller, number, len(state.moves), action)

    assert "yet to review 70 rounds" in private(await room.type(room.bob, "blackjack stats"))
    await room.wait(5)

    stats = await room.db.read(lambda tx: find_stats(tx, room.guild.id, bob.id))
    assert (stats.reviewed_rounds, stats.reviewed_net) == (rounds, stats.net)


async def test_a_hint_marks_every_move_that_the_player_cannot_pay_for(room, language):
    await room.type(room.alice, "casino set", member=room.bob, amount="15", reason="a test")
    await room.bet(room.bob, 10, "T 6 T 7")

    hint = private(await room.press(room.bob, said(language, "button.hint")))

    note = {"en": "you lack the chips", "ja": "チップ不足"}[language]
    marked = {re.match(r"- (\w+)", line)[1] for line in hint.splitlines() if note in line}
    assert marked == {said(language, "move.double"), said(language, "move.split")}
