"""Seven members who act at the same moment, with Discord's delays and rate limits, in real time."""

import asyncio
import re
from random import Random

import pytest

from bot.game.rules import MAX_SEATS
from bot.runtime.caller import Place
from bot.ui.components import walk
from bot.ui.views.table import table_screen
from tests.standin.live import LiveBot
from tests.standin.payloads import snowflake
from tests.standin.server import until
from tests.support.casino import problems_of
from tests.support.clock import running_clock

NO_BLACKJACK = "[2-9] " * MAX_SEATS + "7"
SPREADS = (0, 0.3, 1)
"""For each round, the seconds within which all seven act."""


def without_times(content):
    return re.sub(r"<t:\d+", "", content)


async def test_seven_at_once_draw_no_429_lose_no_click_and_end_on_the_newest_state(discord, url):
    async with running_clock() as clock, LiveBot(discord, url, clock) as bot:
        channel_id, services, random = snowflake(), bot.services, Random(1)
        seven = [bot.player(channel_id=channel_id, name=f"p{n}") for n in range(MAX_SEATS)]
        by_id = {player.user_id: player for player in seven}

        async def within(spread, request):
            await asyncio.sleep(random.uniform(0, spread))
            sent_at = clock.now()
            reply = await request
            assert clock.now() - sent_at < 3
            return reply

        async def all_at_once(spread, requests):
            """Gives the stored table and its message, which must by then show it."""
            replies = await asyncio.gather(*(within(spread, each) for each in requests))
            await bot.settle()
            table = await services.tables.find(Place(seven[0].guild_id, channel_id))
            parts = walk(table_screen(table, services.card_emoji, bot.clock).to_components())
            newest = "\n".join(part["content"] for part in parts if "content" in part)
            message = discord.table_in(channel_id)
            assert without_times(message.text) == without_times(newest)
            return table, message, replies

        discord.be_realistic()
        await seven[0].slash("blackjack table")
        for number, spread in enumerate(SPREADS, 1):
            await bot.stack(seven[0], NO_BLACKJACK)
            table, message, _ = await all_at_once(
                spread, [p.slash("bj", amount="10") for p in seven]
            )
            assert (table.number, len(table.open_round.to_move)) == (number, MAX_SEATS)

            clicks = 0
            for label in ("Hit", "Stand"):
                to_move = table.open_round.to_move if table.open_round else ()
                deciding = [by_id[table.players[seat].user_id] for seat in to_move]
                table, message, replies = await all_at_once(
                    spread, [p.press(message, label) for p in deciding]
                )
                clicks += len(deciding)
                assert not [reply for reply in replies if reply.message.is_private]
                assert len(table.round_log.round.moves) == clicks
            assert table.open_round is None

        assert discord.rest.rate_limited == discord.failed_clicks == []
        assert all(each.is_acknowledged for each in discord.rest.interactions.values())
        assert await problems_of(bot.db) == []


@pytest.mark.parametrize("company", [0, 1], ids=["alone", "in a group"])
async def test_clicks_that_arrive_before_their_messages_id_leave_it_the_table(
    bot, discord, company
):
    ann = bot.player()
    await bot.stack(ann, "T T T 5 5 7 2" if company else "T T 5 7 2")
    if company:
        await ann.slash("blackjack table")
        for player in (ann, bot.player(channel_id=ann.channel_id)):
            await player.slash("bj", amount="10")
        await bot.settle()
    slow = discord.inject("callback", after_effect=True, times=1)
    window = discord.table_in(ann.channel_id)
    table = (await (ann.press(window, "Deal") if company else ann.slash("bj", amount="10"))).message

    answered = discord.rest.calls["callback"] + 2
    double_click = asyncio.gather(ann.press(table, "Hit"), ann.press(table, "Hit"))
    await until(lambda: discord.rest.calls["callback"] == answered)
    slow.released.set()
    replies = await double_click
    await bot.settle()

    assert all(reply.message.is_private or reply.message.buttons for reply in replies), replies
    newest = discord.table_in(ann.channel_id)
    assert newest.id == table.id
    assert newest.button(":stand"), newest
    assert re.search(r"ann.*\n.* 17", newest.text), newest
