"""Cards are in the order dealt: player, up card, player, hole card, then the draws."""

import re

import discord
import pytest

from bot.game.chips import CHIP
from bot.ui.i18n import translator_for
from tests.cogs.room import Room, answer_of, buttons_of, private, text_of
from tests.support.casino import problems_of

WIN = "T T T 7"


async def test_a_bet_and_a_move_each_cost_one_call(room):
    await room.stack(WIN)
    before = room.calls

    dealt = await room.bet(room.bob)
    stood = await room.press(room.bob, "Stand")
    await room.wait(5)

    assert [call.path.split("/")[-1] for call in room.calls_since(before)] == ["callback"] * 2
    assert not dealt.deferred
    assert not stood.deferred
    assert room.shown.splitlines()[:-1] == [
        *("## 🟢 Won 10 chips", "20 beats the dealer's 17."),
        *("Dealer", "# [J][7] 17", "Bob · bet 10", "# [K][T] 20"),
        "Balance 1,010",
        *(f"🟩{'⬜' * 9} 2 pts", "-# Daily ten: right play +1 · win +1"),
        translator_for("en")("points.rule"),
    ]
    assert "You have 1,010 chips." in private(await room.type(room.bob, "balance"))


async def test_the_table_shows_the_hand_and_hides_the_hole_card(room):
    await room.bet(room.bob, 10, "A 9 6 7")
    table = await room.services.tables.find(room.place)

    assert "Dealer\n# [9][X]" in room.shown
    assert "⏳ Bob · bet 10\n# [A][6] soft 17" in room.shown
    assert f"<t:{int(room.clock.now()) + 300}:R>" in room.shown
    assert table.shoe.commitment[:16] in room.shown
    assert table.shoe.secret[:16] not in room.shown
    assert "In play at the tables: 10 chips" in private(await room.type(room.bob, "balance"))


@pytest.mark.parametrize(
    ("cards", "moves", "told", "balance"),
    [
        ("T T 6 7 T", ["Hit"], "Lost 10 chips\nWent over 21.", 990),
        ("T T 7 7", ["Stand"], "Broke even\nA tie, so the bet came back.", 1000),
        (
            "6 T 5 7 T",
            ["Double"],
            "Bob · doubled to 20\n# [6][5][T] 21",
            1020,
        ),
        ("T T 6 7", ["Surrender"], "Lost 5 chips\nSurrendered: 5 came back.", 995),
        ("8 T 8 7 T T", ["Split", "Stand", "Stand"], "hand 2 · bet 10 · +10\n# [8][K] 18", 1020),
        ("A T A 7 T T", ["Split"], "one card each. After a split, 21 is no blackjack", 1020),
        ("A 9 T 7", [], "Blackjack!\n## Won 15 chips\nA blackjack pays 3:2.", 1015),
        ("T A 9 T", ["Insure"], "The dealer has blackjack. Insurance of 5 won 10.", 1000),
        ("T A 9 7", ["Insure", "Stand"], "Insurance of 5 was lost.", 1005),
        ("T A 9 T", ["No thanks"], "Lost 10 chips\nThe dealer has blackjack.", 990),
        ("A A T T", ["Even money"], "Won 10 chips\nEven money pays a sure 1:1.", 1010),
    ],
)
async def test_every_move_is_played_and_paid(room, cards, moves, told, balance):
    await room.bet(room.bob, 10, cards)
    for move in moves:
        await room.press(room.bob, move)

    assert told in room.shown
    assert await room.chips(room.bob) == (balance, 0)
    assert buttons_of(room.table) == [
        "Bet again (10)",
        "Change bet",
        "Bet 5",
        "Bet 20",
        "Join",
    ]


async def test_a_one_card_dealer_takes_the_second_card_last(room):
    await room.configure(hole_card=False)
    await room.bet(room.bob, 10, "6 T 5 T A")
    assert "[X]" not in room.shown

    await room.press(room.bob, "Double")

    assert "Dealer · blackjack" in room.shown
    assert await room.chips(room.bob) == (980, 0)


async def test_cards_stay_in_the_order_dealt(room):
    await room.bet(room.bob, 10, "9 T 5 7 2")
    await room.press(room.bob, "Hit")

    assert "[9][5][2]" in room.shown


async def test_only_affordable_moves_can_be_pressed_until_chips_come(room):
    await room.bet(room.bob, 994, "8 T 8 7")
    assert buttons_of(room.table, enabled=False) == ["Double", "Split"]

    elsewhere = room.guild.create_text_channel("other")
    await room.alice.slash(elsewhere, "give", member=room.bob, amount="988")

    assert buttons_of(room.table, enabled=False) == []


async def test_a_move_whose_chips_have_gone_is_refused_and_the_hand_plays_on(room):
    await room.bet(room.bob, 10, "8 T 8 7")
    old = room.table
    await room.type(room.bob, "give", member=room.carol, amount="984")
    await room.show_again(old)

    assert private(await room.press(room.bob, "Split")) == "That needs 10, and you have 6."
    await room.press(room.bob, "Stand")
    assert await room.chips(room.bob) == (6, 0)


async def test_insurance_can_be_for_any_amount_up_to_half(room):
    await room.bet(room.bob, 10, "T A 9 T")

    assert "at most 5" in private(await room.fill_in(room.bob, "Other amount…", "5.01"))
    await room.fill_in(room.bob, "Other amount…", "2.5")

    assert await room.chips(room.bob) == (995, 0)


async def test_no_example_of_a_bet_is_given_that_the_limits_would_refuse(room, language):
    await room.configure(min_bet=25 * CHIP, max_bet=500 * CHIP)
    await room.type(room.bob, "blackjack table")
    await room.wait(20)

    form = await room.bob.click(room.table, custom_id="bj:join")
    commands = ("help", "blackjack stats", "blackjack history")
    said = [private(await room.type(room.bob, command)) for command in commands]

    assert re.findall(r"\d+", form.modal["components"][0]["description"]) == ["25", "500"]
    assert re.findall(r"(?:bet|ベット) \d+", "".join([room.shown, *said])) == []


async def test_a_percentage_is_no_amount_of_insurance(room):
    await room.bet(room.bob, 100, "T A 9 T")

    assert "Write it as a number" in private(await room.fill_in(room.bob, "Other amount…", "1%"))

    assert await room.chips(room.bob) == (900, 100)


async def test_insure_takes_what_the_wallet_allows(room):
    await room.bet(room.bob, 900, "T A 9 7")
    await room.press(room.bob, "Insure \\(100\\)")

    assert (
        "Insured for 100. The dealer checked: no blackjack, so the insurance is lost." in room.shown
    )


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("0", "Bets here go from 1 to 100,000."),
        ("-1", "Bets here go from 1 to 100,000."),
        ("1m", "Bets here go from 1 to 100,000."),
        ("2.5", "Try 2 or 3."),
        ("1001", "You have 1,000, so you can bet up to 1,000."),
        ("`@everyone` lots", "`ˋ@everyoneˋ lots` is not an amount"),
    ],
)
async def test_a_bad_amount_is_refused_in_private_with_what_would_do(room, typed, told):
    assert told in private(await room.bet(room.bob, typed))
    assert await room.chips(room.bob) == (1000, 0)


async def test_a_typed_bet_posts_a_new_table_and_leaves_the_finished_one(room):
    await room.bet(room.bob, 10, WIN)
    await room.press(room.bob, "Stand")
    finished = room.table

    await room.bet(room.bob, 20, WIN)
    await room.wait(5)

    assert list(map(text_of, room.channel.history())) == [text_of(finished), room.shown]


async def test_bet_again_stakes_what_its_own_message_shows_and_asks_anyone_else(room):
    await room.bet(room.bob, 10, WIN)
    await room.press(room.bob, "Stand")
    first = room.table
    await room.bet(room.bob, 500, "A 9 T 7")
    second = room.table

    assert (await room.press(room.carol, "Bet again")).modal
    await room.stack(WIN)
    await room.press(room.bob, "Bet again", first)

    assert room.table.id > second.id
    assert text_of(room.channel.history()[0]) == text_of(first)
    assert await room.chips(room.bob) == (1010 + 750 - 10, 10)


@pytest.mark.parametrize(("label", "bet"), [("Bet again", 25), ("Bet 12", 12), ("Bet 50", 50)])
async def test_the_next_hand_is_dealt_in_place_and_keeps_a_line_on_the_last(room, label, bet):
    await room.bet(room.bob, 25, WIN)
    await room.press(room.bob, "Stand")
    await room.stack(WIN)
    before = room.calls

    await room.press(room.bob, label)
    await room.wait(5)

    assert (len(room.channel.history()), len(room.calls_since(before))) == (1, 1)
    assert "Last hand +25 · 20 against 17" in room.shown
    assert await room.chips(room.bob) == (1025 - bet, bet)


async def test_no_button_offers_a_bet_that_would_be_refused(room):
    await room.bet(room.bob, 600, "T T 6 7")
    await room.press(room.bob, "Stand")

    assert buttons_of(room.table) == ["Change bet", "Bet 300", "Join"]


async def test_the_bet_form_shows_the_balance_the_limits_and_the_last_bet(room):
    await room.bet(room.bob, 10, "A 9 T 7")

    form = str((await room.press(room.bob, "Change bet")).modal)

    for fact in ("You have 1,015", "from 1 to 100,000", "Your last was 10"):
        assert fact in form


async def test_a_big_win_is_cheered_and_the_next_hand_says_how_it_ended(room):
    await room.bet(room.bob, 500, "T T T 6 T")
    await room.press(room.bob, "Stand")
    assert "🎉 Big win!\n## Won 500 chips" in room.shown

    await room.bet(room.bob, 10, "A 9 T 7")
    assert "Last hand +500 · 20 against 26 (bust)" in room.shown
    await room.bet(room.bob, 10, WIN)
    assert "Last hand +15 · blackjack against 16" in room.shown


async def test_an_offer_that_ran_out_is_not_told_as_a_hand_that_did(room):
    await room.bet(room.bob, 10, "T A 9 7")
    await room.wait(300)

    await room.press(room.bob, "Stand")

    assert "Won 10 chips\nTime ran out on the offer against the ace." in room.shown


async def test_bj_is_short_for_a_bet(room):
    await room.stack(WIN)

    await room.type(room.bob, "bj", amount="25")

    assert await room.chips(room.bob) == (975, 25)


async def test_opening_the_table_between_hands_marks_the_old_one_and_offers_to_deal_now(room):
    await room.bet(room.bob, 10, "A 9 T 7")
    await room.type(room.bob, "blackjack table")
    old = room.channel.history()[0]
    assert buttons_of(old) == []
    assert "Won 15 chips" in text_of(old)
    assert "moved further down" in text_of(old)

    receipt = answer_of(await room.bet(room.bob, 20, WIN))
    await room.press(room.bob, "Deal now", receipt.message)

    assert "⏳ Bob · bet 20" in room.shown


async def test_a_bet_during_ones_own_hand_brings_the_table_down_and_stakes_nothing(room):
    await room.bet(room.bob, 10, WIN)

    await room.bet(room.bob, 500)

    assert "nothing new was staked" in room.shown
    assert "moved further down" in text_of(room.channel.history()[0])
    assert await room.chips(room.bob) == (990, 10)


async def test_a_click_on_an_old_state_changes_nothing_and_brings_it_up_to_date(room):
    await room.bet(room.bob, 10, "2 T 3 7 4")
    old = room.table
    await room.press(room.bob, "Hit")
    await room.show_again(old)

    assert "moved on" in private(await room.press(room.bob, "Hit"))
    assert "[2][3][4] 9\n" in room.shown


async def test_a_hand_left_alone_stands_and_that_is_shown_once(room):
    await room.bet(room.bob, 10, WIN)
    await room.wait(299)
    before = room.calls

    await room.wait(3600)

    assert "Won 10 chips\nTime ran out." in room.shown
    assert len(room.calls_since(before)) == 1
    assert await room.chips(room.bob) == (1010, 0)
    assert len(room.services.live.presenter) == len(room.services.table_timeouts) == 0


async def test_the_same_buttons_go_on_after_a_restart_with_time_afresh(database_url):
    async with Room(database_url) as room:
        await room.bet(room.bob, 10, WIN)
        table = room.table

        await room.restart(after=3600)
        await room.wait(299)
        await room.press(room.bob, "Stand", table)
        await room.restart()

        assert [message.id for message in room.channel.history()] == [table.id]
        assert "You have 1,010 chips." in private(await room.type(room.bob, "balance"))
        assert await problems_of(room.db) == []


async def test_a_missing_permission_is_named_and_nothing_is_staked(room):
    muted = discord.PermissionOverwrite(send_messages=False)
    role = room.guild.create_role("Talker")
    room.env.backend.add_member_role(room.guild.id, room.bob.id, role.id)
    room.channel = room.guild.create_text_channel(
        "quiet",
        overwrites={
            room.guild.default_role: muted,
            role: discord.PermissionOverwrite(send_messages=True),
        },
    )
    for held in list(room.env.backend.get_member(room.guild.id, room.bot.user.id).role_ids):
        room.env.backend.remove_member_role(room.guild.id, room.bot.user.id, held)

    assert "Send Messages" in private(await room.bet(room.bob))
    assert await room.chips(room.bob) == (1000, 0)


async def test_a_table_keeps_the_language_of_whoever_opened_it(room):
    room.services.interactions.language = "ja"
    await room.bet(room.bob, 10, WIN)
    room.services.interactions.language = None

    assert private(await room.press(room.carol, "スタンド")).startswith("You are not in this")
    await room.press(room.bob, "スタンド")
    assert "10チップの勝ち" in room.shown


async def test_names_neither_ping_nor_become_markup(room):
    before = room.calls
    await room.bet(room.member("@everyone **[x](y)"), 10, WIN)
    await room.wait(300)

    assert "@\u200beveryone \\*\\*\\[x\\]\\(y\\)" in room.table.components[0].children[4].content
    assert [
        any(call.json.get("data", call.json)["allowed_mentions"].values())
        for call in room.calls_since(before)
    ] == [False] * 2
