"""What a table says of its seats, its results and its shoe."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.casino.history.rounds import find_stats
from bot.runtime.caller import Member
from bot.ui import escape
from bot.ui.card_emoji import CardEmoji
from bot.ui.components import MAX_TEXT
from bot.ui.i18n import translator_for
from bot.ui.views.names import short_names
from bot.ui.views.seats import round_text
from bot.ui.views.shoe import shoe_line
from bot.ui.views.table import table_screen
from tests.support.casino import ANN, BOB, CAT, GUILD

WORDS = translator_for("en")


def seats_of(table, language="en", only=None):
    drawn = round_text(translator_for(language), table, CardEmoji(), MAX_TEXT, only)
    return "\n".join(filter(None, (drawn.headline, drawn.seats, drawn.notes))).replace("**", "")


async def test_a_reason_is_said_once_and_a_bust_before_the_dealers_is_explained(casino):
    await casino.deal("T T T 6 T 9 6 T T T", ANN, BOB, CAT)
    await casino.play(CAT, "hit")
    await casino.clock.advance(30)
    table = casino.shown[-1]

    assert seats_of(table).splitlines()[3:] == [
        "-# A hand that goes over 21 before the dealer does still loses.",
        "-# Ann, Bob: Time ran out.",
        "-# Bets: Ann\xa010, Bob\xa010, Cat\xa010",
        "-# Ann 🟩 2 pts",
        "-# Bob 🟩 2 pts",
        "-# Cat 🟥 0 pts · the chart says Stand",
        WORDS("points.rule"),
    ]
    assert "before the dealer does" in seats_of(table, only=2)
    assert "Ann" not in seats_of(table, only=2)
    assert "26 バースト" in seats_of(table, "ja")


async def test_a_split_that_busts_twice_does_not_play_the_dealer(casino):
    await casino.deal("8 2 8 T 7 T 7 T")

    shown = seats_of(await casino.play(ANN, "split hit hit"))

    assert "Every hand went over 21." in shown
    assert "dealer" not in shown


@pytest.mark.parametrize(
    ("cards", "moves", "word"),
    [
        ("7 T 7 9 7", "hit", "7-7-7!"),
        ("8 T 6 9 7", "hit", "6-7-8!"),
        ("2 T 3 9 4 5 6", "hit hit hit stand", "5 cards, no bust!"),
    ],
)
async def test_a_rare_hand_gets_a_word_and_pays_as_usual(casino, cards, moves, word):
    await casino.deal(cards)

    assert word in seats_of(await casino.play(ANN, moves))
    assert await casino.chips(ANN) == 1010


async def test_a_streak_is_that_of_the_statistics_at_whichever_tables_it_was_won(casino):
    win, push, loss = "T T T 7", "T T T T", "T T 7 T"
    said = []
    for cards in (loss, win, win, push, win, push, win, loss, win):
        await casino.solo(ANN, cards)
        table = await casino.play(ANN, "stand")
        said.append(table.players[0].streak if "wins in a row" in seats_of(table) else 0)
        stats = await casino.db.read(lambda tx: find_stats(tx, GUILD, ANN.id))
        assert table.players[0].streak == max(0, stats.streak)

    assert said == [0, 0, 0, 0, 3, 0, 4, 0, 0]


async def test_following_a_hint_is_no_mistake_although_chips_come_first(casino):
    await casino.set_chips(ANN, 10)
    await casino.deal("6 6 5 T 9 T")
    await casino.set_chips(ANN, 500)

    table = await casino.play(ANN, "hit stand")

    assert table.round_log.short_of_chips == (0,)


@pytest.mark.parametrize("penetration", [0, 0.25])
async def test_every_commitment_is_shown_before_a_phrase_or_a_card_of_its_shoe(casino, penetration):
    await casino.configure(decks=1, penetration=penetration)
    seen, shoes = "", set()
    for _ in range(25):
        table = await casino.bet(ANN, 1)
        dealt_from = table.round_log.commitment[:16]
        assert dealt_from in (seen or shoe_line(WORDS, table))
        shoes.add(dealt_from)
        seen += shoe_line(WORDS, table)
        assert table.next_commitment[:16] in seen
        while state := table.open_round:
            table = await casino.play(ANN, "stand" if "stand" in state.actions(0) else "decline")
        assert table.next_commitment[:16] in shoe_line(WORDS, table)

    assert len(shoes) > 5
    assert "\n" not in seen


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (["Christopher Adams", "Bob"], ("Christopher…", "Bob")),
        (["Christopher Adams", "Christopher Baker"], ("Chri…Adams", "Chri…Baker")),
        (["xXDarkShadowLord1", "xXDarkShadowLord2"], ("xXDa…Lord1", "xXDa…Lord2")),
        (["Alex", "Bob", "Alex"], ("Alex (1)", "Bob", "Alex (2)")),
    ],
)
def test_names_that_would_look_alike_are_told_apart(names, shown):
    assert short_names(WORDS, names) == shown


@given(st.lists(st.text("ab ", max_size=3).map("Christopher{}".format) | st.text(), max_size=7))
def test_no_two_seats_have_the_same_name(names):
    assert len(set(short_names(WORDS, names))) == len(names)


async def test_a_right_to_left_name_is_isolated_and_no_other_is(casino):
    dana = Member(BOB.id, "דנה")
    table = await casino.deal("T T T T T 7", ANN, dana)

    assert "⏳ \u2068דנה\u2069 " in seats_of(table)
    assert "⏳ Ann " in seats_of(table)
    assert WORDS.name("علي") == "\u2068علي\u2069"
    assert escape.quoted("דנה") == "\u2068`דנה`\u2069"


async def test_in_japanese_every_name_has_its_honorific(casino):
    table = await casino.deal("T T T T T 7", ANN, BOB)
    table.display.language = "ja"

    screen = table_screen(table, CardEmoji(), casino.clock)

    assert "**Ann**さん、**Bob**さんの番です" in str(screen.to_components())
