"""Where the public table goes, and what a slip of the finger does to any table."""

import re

import pytest

from tests.benchmarks.busy_channel import BusyChannel
from tests.standin.live import LiveBot
from tests.standin.server import until
from tests.wire.group import BOTH_WIN, bet, deal, labels, members, press, private, public


async def finish_round(bot, *players):
    for player in players:
        await press(bot, player, "Stand")
    await bot.stack(players[0], BOTH_WIN)


@pytest.mark.parametrize("is_cached", [False, True], ids=["unknown channel", "cached channel"])
async def test_the_table_moves_only_for_a_player_with_no_hand_and_then_shrinks(
    bot, discord, is_cached
):
    channel = await discord.add_channel(discord.guild_ids[0]) if is_cached else None
    both = ann, bob = members(bot, "Ann", "Bob", channel_id=channel and channel.id)
    await deal(bot, "T T T T 6 7", *both)
    await finish_round(bot, *both)

    for player in both:
        await bet(bot, player)
    (table,) = public(ann)
    assert "Last round: Ann\xa0+10, Bob\xa0−10" in table.text
    await finish_round(bot, *both)
    bob.chat()
    for player in both:
        await press(bot, player, "Bet again")
    assert [message.id for message in public(ann)] == [table.id]

    await finish_round(bot, *both)
    await press(bot, ann, "Bet again")
    bot.services.live.presenter.hands.remove(ann.channel_id, ann.user_id)
    await bot.wait(11)
    await press(bot, bob, "Bet again")

    left, moved = public(ann)
    assert moved.pinged == {ann.user_id}
    assert (left.id, left.controls, "Stand" in labels(moved)) == (table.id, {}, True)
    assert re.sub("[JQK]", "10", left.text).splitlines()[:3] == [
        "-# Dealer `10 7`",
        "-# Ann `10 10` · Won 10 chips",
        "-# Bob `10 10` · Won 10 chips",
    ]


@pytest.mark.parametrize("code", [50001, 50013], ids=["private thread", "voice chat"])
async def test_where_nothing_can_be_posted_the_round_is_shown_all_the_same(bot, discord, code):
    for route in ("post_message", "edit_message"):
        discord.inject(route, status=403, code=code)
    ann, bob = members(bot, "Ann", "Bob")
    await bot.stack(ann, BOTH_WIN)
    window = (await ann.slash("blackjack table")).message
    ann.chat()
    await ann.submit(await press(bot, ann, "Join", window), amount="10")
    await bet(bot, bob)

    await bot.wait(15)

    (table,) = public(ann)
    assert "Stand" in labels(table)
    assert "Stand" in labels(bob.hand)


async def test_a_window_in_which_nobody_bets_says_so_and_keeps_bet_again(bot):
    (ann,) = members(bot, "Ann")
    await bot.stack(ann, "A 9 T 7")
    await bet(bot, ann)

    assert "Bet again (10)" in labels((await ann.slash("blackjack table")).message)
    await bot.wait(15)

    table = public(ann)[-1]
    assert ("Nobody bet" in table.text, "Dealer" in table.text) == (True, False)
    await bot.stack(ann, "T T T 7")
    assert "Stand" in labels(await press(bot, ann, "Bet again", table))


@pytest.mark.parametrize("where", ["alone", "solo", "on a hand", "on the group's table"])
async def test_two_taps_make_one_move_and_no_bet(discord, url, where):
    async with LiveBot(discord, url, rate_limit=40) as bot:
        ann, bob = members(bot, "Ann", "Bob")
        if where in ("alone", "solo"):
            await bot.stack(ann, "2 T 3 7 2 T", solo=where == "solo")
            await ann.slash("bj" if where == "alone" else "blackjack solo", amount="10")
        else:
            await deal(bot, "2 T T 3 T 7 2 T", ann, bob)
            await press(bot, bob, "Stand")
        await bot.settle()
        shown = ann.hand if where in ("solo", "on a hand") else public(ann)[-1]
        new_id, tapped_at = discord.rest.new_id, discord.rest.new_id()

        async def tap(label, milliseconds_later):
            """At a time of Discord's that no load on this machine can change."""
            nonlocal tapped_at
            tapped_at += milliseconds_later << 22
            discord.rest.new_id, ann.patience = lambda: tapped_at, 0
            with pytest.raises(TimeoutError):  # an ignored tap gets no picture to wait for
                await ann.press(discord.rest.messages[shown.id], label)
            await until(lambda: all(i.is_acknowledged for i in discord.rest.interactions.values()))
            await bot.settle()
            discord.rest.new_id = new_id

        await tap("Hit", 60_000)
        await tap("Hit", 500)
        await tap("Stand", 1)
        await tap("Bet again", 450)

        assert await bot.chips(ann) == (990, 0)
        assert "beats 7" in (ann.hand or public(ann)[-1]).text
        assert len(private(ann)) <= 1
        await tap("Bet again", 600)
        assert await bot.chips(ann) != (990, 0)


async def test_fifteen_who_type_each_bet_leave_the_channel_quiet_and_see_their_hands(bot):
    figures = await BusyChannel(bot, 15).play(minutes=1.5)

    assert figures.public_a_minute <= 3
    assert figures.share_in_sight >= 0.99
    assert figures.hands_a_minute > 3
