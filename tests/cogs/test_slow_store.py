"""When the store is so slow that Discord's three seconds are at risk, a visit defers."""

import asyncio
import threading

from bot.ui.context import DEFER_AFTER_SECONDS
from tests.cogs.room import private
from tests.cogs.test_faults import WIN
from tests.standin.server import until


async def while_the_store_is_busy(room, action):
    may_finish = threading.Event()

    async def long_transaction(tx):
        may_finish.wait()

    await room.wait(5)
    timers, calls = room.clock.timers_set, room.calls
    blocker = asyncio.create_task(room.db.write(room.guild.id, long_transaction))
    acting = asyncio.create_task(action)
    try:
        await until(lambda: room.clock.timers_set > timers)
        room.clock.ring_next(room.clock.now() + DEFER_AFTER_SECONDS)
        await until(lambda: room.calls > calls)
    finally:
        may_finish.set()
    await blocker
    return await acting


async def test_a_slow_bet_still_posts_its_table_in_public(room):
    await room.stack(WIN)

    result = await while_the_store_is_busy(room, room.bet(room.bob))

    assert result.response.ephemeral
    assert [message.id for message in room.channel.history(viewer=room.carol)] == [room.table.id]
    await room.wait(300)
    assert "Won 10 chips" in room.shown


async def test_a_slow_move_is_drawn_and_a_slow_refusal_is_private(room):
    await room.bet(room.bob, 10, WIN)

    refused = await while_the_store_is_busy(room, room.press(room.carol, "Stand"))
    unaffordable = await while_the_store_is_busy(room, room.bet(room.carol, 5000))
    moved = await while_the_store_is_busy(room, room.press(room.bob, "Stand"))

    assert "not in this round" in private(refused)
    assert "you can bet up to" in private(unaffordable)
    assert moved.deferred
    assert "Won 10 chips" in room.shown
