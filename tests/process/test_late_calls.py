"""Calls to Discord that never come back, or that land out of order."""

import asyncio

from tests.process.support import is_finished, problems_in
from tests.standin.player import Player


async def test_a_table_is_drawn_in_the_end_wherever_a_call_hangs(discord, start, file):
    bot = await start().connected()

    async def stand_while_hanging(*routes, deleted=False):
        ann = Player(discord, discord.guild_ids[0])
        table = await ann.open_round()
        faults = [discord.inject(route, channel_id=ann.channel_id) for route in routes]
        click = asyncio.create_task(ann.click(table, table.button(":stand")))
        for fault in faults:
            await bot.until(lambda fault=fault: fault.hits)
            discord.rest.faults.remove(fault)  # that call stays hung, and the next gets through
            if deleted:
                discord.rest.messages.pop(table.id, None)

        def shows_this_result():
            newest = discord.table_in(ann.channel_id)  # an earlier one may have ended in blackjack
            return newest and newest.id >= table.id and is_finished(newest)

        await bot.until(shows_this_result)
        click.cancel()
        return discord.table_in(ann.channel_id).id > table.id

    posted_again = await asyncio.gather(
        stand_while_hanging("callback"),
        stand_while_hanging("callback", "edit_message"),
        stand_while_hanging("callback", "post_message", deleted=True),
    )

    assert posted_again == [False, False, True]
    assert await problems_in(file) == []


async def test_an_older_picture_that_lands_last_is_drawn_over(discord, start):
    bot = await start().connected()
    ann = Player(discord, discord.guild_ids[0])
    bob = Player(discord, ann.guild_id, ann.channel_id, name="bob")
    table = await ann.open_round()
    slow = discord.inject("edit_message", channel_id=ann.channel_id)
    await bob.slash("blackjack bet", amount="10")
    await bot.until(lambda: slow.hits)
    discord.rest.faults.remove(slow)
    await ann.press(table, "Hint")  # With company, her first click is answered by her hand.

    assert is_finished((await ann.click(table, table.button(":stand"))).message)
    calls = discord.rest.calls.total()
    slow.released.set()

    await bot.until(lambda: discord.rest.calls.total() > calls)
    await bot.until(lambda: is_finished(discord.table_in(ann.channel_id)))
