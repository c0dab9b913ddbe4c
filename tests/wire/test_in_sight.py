"""A hand follows the chat when its player bets, and stays put while they move."""

import pytest

from bot.casino.tables.betting import Bet
from bot.clock import MINUTE
from bot.runtime.caller import Caller, Member, Place
from bot.ui.live.hand_message import LONG_WAIT_SECONDS
from tests.benchmarks.in_sight import ChattyChannel
from tests.standin.live import ADMIN
from tests.wire.group import BOTH_WIN, bet, deal, labels, members, press, private, public

WIN = "T T T 7"


@pytest.mark.parametrize("way", ["alone", "solo", "public solo"])
async def test_a_lone_bet_replaces_a_buried_hand_and_a_move_is_one_call(bot, discord, way):
    (ann,), calls, is_solo = members(bot, "Ann"), discord.rest.calls, way != "alone"
    await bot.configure(public_solo=way == "public solo")
    await bot.stack(ann, WIN, solo=is_solo)
    hand = (await ann.slash("blackjack solo" if is_solo else "bj", amount="10")).message

    for _ in range(2):
        ann.chat()
        await bot.wait(LONG_WAIT_SECONDS)
        before = calls.total()
        result = await press(bot, ann, "Stand", hand)
        assert (result.id, calls.total()) == (hand.id, before + 1)

        await bot.stack(ann, WIN, solo=is_solo)
        hand = await press(bot, ann, "Bet again", result)
        assert [message for message in ann.screen if message.parts] == [hand] == ann.screen[-1:]
        assert (hand.is_private, calls.total()) == (way == "solo", before + 3)

    assert calls["delete_message"] == (way != "solo"), "the second deletion has a token"
    result = await press(bot, ann, "Stand", hand)
    assert (await press(bot, ann, "Bet again", result)).id == hand.id, "nothing is under it"


async def test_a_lone_table_that_cannot_be_replaced_shows_the_round_where_it_is(bot, discord):
    (ann,) = members(bot, "Ann")
    await bot.stack(ann, "A 9 T 7")
    result = await bet(bot, ann)
    await bot.stack(ann, WIN)
    ann.chat()
    discord.inject("callback", status=404, code=10062, times=1)
    ann.patience = 0.2

    with pytest.raises(TimeoutError):
        await ann.press(result, "Bet again")
    await bot.settle()

    (table,) = public(ann)
    assert (table.id, "Stand" in labels(table)) == (result.id, True)


@pytest.mark.parametrize(("seconds", "moves"), [(0, False), (LONG_WAIT_SECONDS, True)])
async def test_a_long_rounds_result_comes_down_to_whoever_waited(bot, seconds, moves):
    ann, bob = members(bot, "Ann", "Bob")
    await deal(bot, BOTH_WIN, ann, bob)
    anns, bobs = ann.hand, bob.hand
    await press(bot, ann, "Stand")
    bob.chat()
    await bot.wait(seconds)

    await press(bot, bob, "Stand")

    assert private(ann) == [ann.hand]
    assert "Bet again (10)" in labels(ann.hand)
    assert (ann.hand.id != anns.id, bob.hand.id) == (moves, bobs.id)


@pytest.mark.parametrize("is_chatty", [False, True])
async def test_a_long_wait_under_chat_ends_with_a_line_that_pings_and_the_hand(bot, is_chatty):
    ann, bob = members(bot, "Ann", "Bob")
    await deal(bot, "A A 9 T T", ann, bob)
    await bot.stack(ann, BOTH_WIN)
    bob.chat()
    await press(bot, ann, "Bet again")
    await bot.wait(LONG_WAIT_SECONDS)
    if is_chatty:
        bob.chat()

    await press(bot, bob, "Bet again")

    _, *lines = public(ann)
    assert [(line.pinged, line.controls) for line in lines] == [({ann.user_id}, {})] * is_chatty
    assert private(ann) == [ann.hand] == ann.screen[-1:]
    assert "Stand" in labels(ann.hand)


async def test_a_late_tap_on_a_hand_that_was_left_does_not_take_the_new_one_away(bot, discord):
    (ann,) = members(bot, "Ann")
    await bot.stack(ann, "A 9 T 7", solo=True)
    old = (await ann.slash("blackjack solo", amount="10")).message
    await bot.stack(ann, WIN, solo=True)
    ann.chat()
    deleting = discord.inject("delete_answer", times=1)

    await ann.press(old, "Bet again")
    await ann.press(old, "Bet again")
    deleting.released.set()
    await bot.settle()

    assert private(ann) == [ann.hand]
    assert "Stand" in labels(ann.hand)
    assert await bot.chips(ann) == (1005, 10)


@pytest.mark.parametrize("label", ["Hit", "Hint"])
async def test_whoever_sat_first_has_a_hand_from_their_next_click(bot, label):
    ann, bob = members(bot, "Ann", "Bob")
    await bot.stack(ann, "2 T 3 7 4")
    await bet(bot, ann)
    await bet(bot, bob)

    hand = await press(bot, ann, label, public(ann)[-1])

    assert private(ann) == [hand]
    assert f"<t:{int(bot.clock.now()) + 30}:R>" in hand.text


async def test_whoever_joins_between_rounds_has_a_hand(bot):
    ann, bob = members(bot, "Ann", "Bob")
    await bot.stack(ann, "A 9 T 7")
    table = await bet(bot, ann)
    await bot.stack(ann, BOTH_WIN)

    await bob.submit(await press(bot, bob, "Join", table), amount="10")
    await press(bot, ann, "Bet again", table)

    assert all("Stand" in labels(message) for message in (ann.hand, bob.hand, *public(ann)))
    assert len(public(ann)) == 1


@pytest.mark.parametrize("thought", [0, MINUTE])
async def test_a_lone_player_whose_time_is_cut_is_pinged_once(bot, thought):
    ann, bob = members(bot, "Ann", "Bob")
    await bot.stack(ann, WIN)
    await bet(bot, ann)
    await bot.wait(thought)

    await bet(bot, bob)
    await bot.wait(0 if thought else 10)
    _, ping = public(ann)
    await press(bot, bob, "Leave")
    await bet(bot, bob)
    await bot.wait(10)

    assert (ping.pinged, "30 seconds" in ping.text) == ({ann.user_id}, True)
    assert len(public(ann)) == 2
    assert "Stand" in labels(await press(bot, ann, "My table", ping))
    await bot.wait(21)
    assert ping.id not in {message.id for message in public(ann)}


async def test_a_lone_player_who_plays_on_is_not_pinged(bot):
    ann, bob = members(bot, "Ann", "Bob")
    await bot.stack(ann, "2 T 3 7 4")
    table = await bet(bot, ann)
    await bet(bot, bob)

    await bot.wait(5)
    await press(bot, ann, "Hit", table)
    await bot.wait(20)

    assert len(public(ann)) == 1


async def test_a_second_onlooker_is_told_why_the_table_stays_and_given_a_link(bot):
    ann, bob, cat = members(bot, "Ann", "Bob", "Cat")
    await bot.stack(ann, WIN)
    await bet(bot, ann)
    table = (await bob.slash("blackjack table")).message
    await bot.settle()

    told = (await cat.slash("blackjack table")).message

    assert "a moment ago" in told.text
    assert f"https://discord.com/channels/{cat.guild_id}/{cat.channel_id}/{table.id})" in told.text


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("bj", {"amount": "10"}),
        ("blackjack solo", {"amount": "10"}),
        ("casino tournament", {"fee": "0", "rounds": 1}),
        ("blackjack leave", {}),
    ],
    ids=["table", "hand", "lobby", "refusal"],
)
async def test_an_answer_that_landed_before_a_5xx_is_not_sent_twice(bot, discord, command, options):
    (ann,) = members(bot, "Ann", permissions=ADMIN)
    discord.inject("callback", status=502, after_effect=True, times=1)

    answer = (await ann.slash(command, **options)).message
    await bot.wait(5)

    assert [message.id for message in ann.screen] == [answer.id]


async def test_a_tournament_hand_explains_sealed_bets_only_before_its_first_result(bot):
    ann, bob = members(bot, "Ann", "Bob", permissions=ADMIN)
    lobby = (await ann.slash("casino tournament", fee="0", rounds=2)).message
    for player, label in ((ann, "Enter"), (bob, "Enter"), (ann, "Start")):
        await press(bot, player, label, lobby)
    assert "Bets are sealed" in ann.hand.text

    for _ in range(100):
        await bot.wait(1)
        if "2 of 2" in ann.hand.text:
            break

    assert "place your bets" in ann.hand.text
    assert "Bets are sealed" not in ann.hand.text


@pytest.mark.parametrize("way", ["shared", "tournament"])
async def test_a_group_that_chats_keeps_its_hands_in_sight(bot, way):
    sight = await ChattyChannel(bot, way, 3).play(taps=25)

    assert sight.share >= 0.9


async def test_late_word_of_a_commit_does_not_send_a_table_back_to_its_old_message(bot):
    ann, bob = members(bot, "Ann", "Bob")
    await bot.stack(ann, "A 9 T 7")
    old = await bet(bot, ann)
    await bot.wait(5)
    await bot.stack(ann, WIN)
    place, tables = Place(ann.guild_id, ann.channel_id), bot.services.tables
    anns, bobs = (Caller(place, Member(p.user_id, p.name), "en", p.name) for p in (ann, bob))
    await tables.bet(bobs, Bet(1000))  # With no interaction, he has no hand: the table is reposted.
    table, _ = await tables.leave(anns)
    await bot.settle()
    new = public(ann)[-1]
    assert table.display.message_id == old.id != new.id

    await bot.wait(5)

    assert bot.services.live.presenter.link_to(table).endswith(f"/{new.id}")
