"""With several seats, cards go: one to each, the up card, a second to each, the hole card."""

import re

from tests.cogs.room import answer_of, buttons_of, parts_of, private, text_of

BOTH_WIN = "T T T T T 7"


def pinged(room, since):
    sent = [call.json.get("data", call.json) for call in room.calls_since(since) if call.json]
    return [
        int(user) for data in sent for user in data.get("allowed_mentions", {}).get("users", ())
    ]


async def test_three_players_move_in_any_order_and_each_sees_a_result(room):
    await room.seat("T T T T T 7 6 7", room.alice, room.bob, room.carol)
    assert room.shown.count("⏳") == 3

    await room.press(room.carol, "Stand")
    assert "hand is finished" in private(await room.press(room.carol, "Hit"))
    assert "✋ Carol" in room.shown
    assert "Your move, Alice, Bob." in room.shown
    for player in (room.bob, room.alice):
        await room.press(player, "Stand")

    assert re.findall(r"(\w+) \S+ (\d+) · (\S+)", room.shown) == [
        ("Alice", "20", "+10"),
        ("Bob", "17", "±0"),
        ("Carol", "16", "−10"),
    ]


async def test_seat_order_is_a_setting(room):
    await room.configure(seat_order=True)
    await room.seat(BOTH_WIN, room.alice, room.bob)

    assert private(await room.press(room.bob, "Stand")) == "It is not your turn."
    assert room.shown.count("⏳") == 1


async def test_shared_buttons_keep_their_ids_and_a_double_click_draws_one_card(room):
    await room.seat("2 2 T 3 3 T", room.alice, room.bob)
    before = room.table
    await room.press(room.alice, "Hit")
    assert [p.get("custom_id") for p in parts_of(room.table)] == [
        p.get("custom_id") for p in parts_of(before)
    ]

    await room.show_again(before)
    assert "moved on" in private(await room.press(room.alice, "Hit"))
    await room.show_again(before)
    await room.press(room.bob, "Hit")

    state = (await room.services.tables.find(room.place)).open_round
    assert [len(seat.hands[0].cards) for seat in state.seats] == [3, 3]


async def test_a_bet_during_a_lone_round_makes_a_group_whose_table_stays_where_it_is(room):
    await room.bet(room.alice, 10, "T T T 7")

    receipt = answer_of(await room.bet(room.bob, 20))
    assert "seat in the next one" in text_of(receipt)
    assert f"<t:{int(room.clock.now()) + 30}:R>" in room.shown
    await room.press(room.alice, "Stand")
    for line in ("Won 10 chips", "Place your bets", "Bob\xa020", "Waiting for Alice"):
        assert line in room.shown
    await room.stack(BOTH_WIN)
    await room.carol.send(room.channel, "chatter")
    table = room.table
    await room.press(room.alice, "Bet again")

    assert room.table.id == table.id
    assert "Your move, Alice, Bob" in room.shown


async def test_a_typed_bet_that_completes_a_group_is_answered_with_the_cards(room):
    await room.seat("A A 9 T T", room.alice, room.bob)
    await room.stack(BOTH_WIN)
    await room.press(room.alice, "Bet again")

    answer = answer_of(await room.bet(room.bob, 30))

    assert answer.ephemeral
    assert "Bob · bet 30\n# [T][Q] 20" in text_of(answer)


async def test_the_deal_mentions_only_those_who_have_waited_and_only_once(room):
    await room.stack(BOTH_WIN)
    await room.type(room.alice, "blackjack table")
    before = room.calls
    await room.bet(room.alice)
    await room.wait(6)
    await room.carol.send(room.channel, "chatter")
    await room.bet(room.bob)

    await room.wait(9)
    assert f"<@{room.alice.id}>" in room.shown
    await room.type(room.carol, "blackjack table")
    await room.wait(60)

    assert pinged(room, before) == [room.alice.id]


async def test_a_receipt_offers_a_solo_table_that_nobody_else_can_press(room):
    await room.configure(public_solo=True)
    await room.bet(room.alice, 10, "T T T 7")
    shared = room.table
    receipt = answer_of(await room.bet(room.bob, 20))
    await room.stack("T T T 7", owner=room.bob)

    await room.press(room.bob, "Play solo", receipt.message)

    assert "Solo table of Bob" in room.shown
    assert "another member's solo table" in private(await room.press(room.alice, "Stand"))
    assert "Stand is best" in private(await room.press(room.bob, "Hint"))
    before = room.calls
    await room.press(room.bob, "Stand")
    await room.stack("T T T 7", owner=room.bob)
    await room.bet(room.bob, 5)
    assert len(room.calls_since(before)) == 2
    assert await room.chips(room.bob) == (1015, 5)
    await room.press(room.alice, "Stand", shared)
    assert await room.chips(room.alice) == (1010, 0)


async def test_between_group_rounds_play_solo_repeats_the_bet_shown_or_asks(room):
    await room.configure(public_solo=True)
    await room.seat("A A 9 T T", room.alice, room.bob)
    group = room.table
    await room.stack("T T T 7", owner=room.bob)
    await room.stack("T T T 7", owner=room.carol)

    await room.press(room.bob, "Play solo", group)
    form = await room.press(room.carol, "Play solo", group)
    await room.carol.submit_modal(form, {"amount": "7"})

    assert [await room.chips(member) for member in (room.bob, room.carol)] == [(1005, 10), (993, 7)]
    assert "Solo table of Carol" in room.shown


async def test_a_solo_player_comes_back_with_join(room):
    await room.configure(public_solo=True)
    await room.stack("A 9 T", owner=room.bob)
    await room.type(room.bob, "blackjack solo", amount="10")
    await room.stack("T T T 7")

    await room.fill_in(room.bob, "Join", "20")

    solo, shared = map(text_of, room.channel.history())
    assert "Blackjack!" in solo
    assert "Solo" not in shared
    assert "bet 20" in shared


async def test_a_seat_whose_time_ran_out_says_so_while_others_play(room):
    await room.seat("2 T T 3 T T", room.alice, room.bob)
    await room.wait(20)
    await room.press(room.alice, "Hit")

    await room.wait(10)

    assert "✋ Bob · time ran out" in room.shown


async def test_a_turn_that_is_shown_late_runs_from_then(room):
    await room.stack(BOTH_WIN)
    await room.type(room.alice, "blackjack table")
    await room.carol.send(room.channel, "chatter")
    for member in (room.alice, room.bob):
        await room.fill_in(member, "Join", "10")
    await room.restart(after=0)  # which leaves them with no private hands
    room.env.inject_error("POST", "/channels/*/messages", status=500, times=3)

    await room.wait(15 + 2 + 6)

    assert f"<t:{int(room.clock.now()) + 30}:R>" in room.shown


async def test_a_window_is_joined_changed_left_and_dealt_by_its_clock(room):
    await room.stack("T T T 7")
    await room.type(room.alice, "blackjack table")
    assert buttons_of(room.table, enabled=False) == ["Deal"]

    await room.fill_in(room.bob, "Join", "10")
    await room.bet(room.bob, 30)
    await room.bet(room.carol, 40)
    assert "Bets for the next round (2/7): Bob\xa030, Carol\xa040" in room.shown
    assert "Press Join to bet" in private(await room.press(room.alice, "Deal"))
    assert "40 chips came back" in private(await room.type(room.carol, "blackjack leave"))
    await room.wait(15)

    assert "Bob · bet 30\n# [K][T] 20" in room.shown
    assert await room.chips(room.carol) == (1000, 0)


async def test_a_window_closes_when_the_last_player_waited_for_leaves(room):
    await room.seat("T T T T T 7", room.alice, room.bob)
    await room.press(room.alice, "Stand")
    await room.press(room.bob, "Stand")
    await room.stack("T T T 7")
    await room.press(room.alice, "Bet again")
    assert "Waiting for Bob" in room.shown

    await room.press(room.bob, "Leave")

    assert "⏳ Alice" in room.shown


async def test_a_full_table_says_so_and_takes_nothing(room):
    await room.configure(seats=1, solo="off")
    await room.bet(room.alice, 10, "T T T 7")
    await room.bet(room.bob)

    assert "The table is full" in private(await room.bet(room.carol))
    assert await room.chips(room.carol) == (1000, 0)


async def test_everyone_decides_against_an_ace_at_once(room):
    await room.seat("T A A 9 T 7", room.alice, room.bob)

    assert "Insure for any other hand" in private(await room.press(room.alice, "Even money"))
    assert "Even money is for a blackjack" in private(await room.press(room.bob, "Other amount…"))
    assert "not in this round" in private(await room.press(room.carol, "Insure"))
    form = await room.press(room.alice, "Other amount…")
    await room.press(room.bob, "Even money")
    assert "no move to make" in private(await room.press(room.bob, "No thanks"))
    await room.alice.submit_modal(form, {"amount": "1"})

    assert "Alice: Insured for 1. The dealer checked: no blackjack" in room.shown
    assert "Your move, Alice" in room.shown


async def test_whoever_runs_out_of_time_declines_or_stands(room):
    await room.seat("T T A 9 9 7", room.alice, room.bob)
    await room.press(room.alice, "No thanks")

    await room.wait(30)
    await room.press(room.alice, "Stand")
    await room.wait(30)

    assert "Time ran out." in room.shown
    assert await room.chips(room.bob) == (1010, 0)


async def test_a_buried_table_is_brought_back_down(room):
    await room.bet(room.alice, 10, "T T T 7")
    await room.bob.send(room.channel, "chatter")

    await room.type(room.bob, "blackjack table")
    await room.wait(300)

    old, _, new = map(text_of, room.channel.history())
    assert "moved further down" in old
    assert "Won 10 chips" in new


async def test_a_thread_has_a_table_of_its_own_under_its_channels_settings(room):
    await room.bet(room.alice, 10, "T T T 7")
    await room.configure(play_channels=(room.channel.id,))
    await (await room.bot.get_channel(room.channel.id).send("topic")).create_thread(name="side")
    room.channel = room.channel.threads[0]

    await room.bet(room.alice, 20, "T T T 7")

    assert "bet 20" in room.shown


async def test_a_member_whose_bet_is_waiting_is_not_told_to_join(room):
    await room.bet(room.alice, 10, "T T T 7")
    await room.bet(room.bob, 25)

    assert "Your bet of 25 has a seat in the next" in private(await room.press(room.bob, "Hit"))


async def test_a_window_closes_when_its_only_bettor_leaves(room):
    await room.bet(room.alice, 10, "A 9 T 7")
    await room.bet(room.bob, 25)

    await room.press(room.bob, "Leave")

    assert "Place your bets" not in room.shown


async def test_whoever_is_sent_solo_is_told_why_until_when_and_before_staking(room):
    await room.configure(public_solo=True)
    for _ in range(2):
        await room.seat(BOTH_WIN, room.alice, room.bob)
        await room.press(room.alice, "Stand")
        await room.wait(30)
    await room.stack("A 9 T", owner=room.bob)

    form = await room.press(room.bob, "Join")
    await room.bob.submit_modal(form, {"amount": "10"})

    solo = room.channel.history()[-1]
    assert "solo table" in form.modal["title"]
    assert "twice in a row" in text_of(solo)
    assert f"<t:{int(room.clock.now()) + 600}:f>" in text_of(solo)
    assert not any(label.startswith("Join") for label in buttons_of(solo))
