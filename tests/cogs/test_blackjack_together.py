"""With several seats, cards go: one to each, the up card, a second to each, the hole card."""

from tests.cogs.room import buttons_of, private, text_of


async def test_three_players_take_turns_and_each_sees_a_result(room):
    await room.seat("T T T T T 7 6 7", room.alice, room.bob, room.carol)

    assert private(await room.press(room.bob, "Stand")) == "It is not your turn."
    for player in (room.alice, room.bob, room.carol):
        assert f"Your move, {player.name}." in room.shown
        await room.press(player, "Stand")

    results = [line for line in room.shown.splitlines() if "balance" in line]
    assert [result.split()[-1] for result in results] == ["1,010", "1,000", "990"]


async def test_a_bet_during_a_round_waits_in_private_and_the_results_stay_up(room):
    await room.bet(room.alice, 10, "T T T 7")

    assert "seat in the next one" in private(await room.bet(room.bob, 20))
    assert f"<t:{int(room.clock.now()) + 30}:R>" in room.shown
    await room.press(room.alice, "Stand")

    for line in ("Won 10 chips", "Place your bets", "Bob 20", "Waiting for Alice"):
        assert line in room.shown
    await room.stack("T T T T T 7")
    await room.press(room.alice, "Bet again")
    assert "Your move, Bob" in room.shown
    assert len(room.channel.history(viewer=room.carol)) == 1


async def test_a_window_is_joined_changed_left_and_dealt_by_its_clock(room):
    await room.stack("T T T 7")
    await room.type(room.alice, "blackjack table")
    assert buttons_of(room.table, enabled=False) == ["Deal"]

    await room.fill_in(room.bob, "Join", "10")
    await room.bet(room.bob, 30)
    await room.bet(room.carol, 40)
    assert "(2 of 7 seats): Bob 30, Carol 40" in room.shown
    assert "Only someone who has bet" in private(await room.press(room.alice, "Deal"))
    assert "40 chips came back" in private(await room.type(room.carol, "blackjack leave"))
    await room.wait(15)

    assert "Bob · hard 20 · stake 30" in room.shown
    assert await room.chips(room.carol) == (1000, 0)


async def test_a_window_closes_when_the_last_player_waited_for_leaves(room):
    await room.seat("T T T T T 7", room.alice, room.bob)
    await room.press(room.alice, "Stand")
    await room.press(room.bob, "Stand")
    await room.stack("T T T 7")
    await room.press(room.alice, "Bet again")
    assert "Waiting for Bob" in room.shown

    await room.press(room.bob, "Leave")

    assert "Your move, Alice" in room.shown


async def test_a_full_table_says_so_and_takes_nothing(room):
    await room.configure(seats=1)
    await room.bet(room.alice, 10, "T T T 7")
    await room.bet(room.bob)

    assert "The table is full" in private(await room.bet(room.carol))
    assert await room.chips(room.carol) == (1000, 0)


async def test_everyone_decides_against_an_ace_at_once(room):
    await room.seat("T A A 9 T 7", room.alice, room.bob)

    assert "cannot do that" in private(await room.press(room.alice, "Even money"))
    assert "cannot do that" in private(await room.press(room.bob, "Other amount…"))
    assert "not in this round" in private(await room.press(room.carol, "Insure"))
    form = await room.press(room.alice, "Other amount…")
    await room.press(room.bob, "Even money")
    assert "nothing left to decide" in private(await room.press(room.bob, "No thanks"))
    await room.alice.submit_modal(form, {"amount": "1"})

    assert "Alice · hard 19 · stake 10 · insured 1" in room.shown
    assert "Your move, Alice" in room.shown


async def test_whoever_runs_out_of_time_declines_or_stands(room):
    await room.seat("T T A 9 9 7", room.alice, room.bob)
    await room.press(room.alice, "No thanks")

    await room.wait(30)
    await room.press(room.alice, "Stand")
    await room.wait(30)

    assert "Time ran out for Bob." in room.shown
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

    await room.bet(room.alice, 20)

    assert "stake 20" in room.shown
