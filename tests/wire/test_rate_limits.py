"""Discord's 429s, which discord.py handles out of the bot's sight, and the bot's own limit."""

import asyncio
import time

import pytest

from bot.clock import HOUR
from bot.runtime.caller import Place
from bot.ui.discord_errors import PATIENCE_SECONDS
from bot.ui.throttle import WINDOW_SECONDS
from tests.process.support import is_finished
from tests.standin.live import LiveBot
from tests.standin.server import until
from tests.support.clock import running_clock

WIN = "T T T 7"
TURN_SECONDS = 300


async def dealt(bot):
    player = bot.player()
    await bot.stack(player, WIN)
    return player, await player.open_round()


async def test_edits_resume_when_a_global_limit_ends(bot, discord):
    ann, _ = await dealt(bot)
    await bot.wait(1)
    bob, _ = await dealt(bot)
    await bot.wait(TURN_SECONDS - 2)
    began, deadlines = time.monotonic(), bot.clock.now() + 5
    discord.rest.limits.pause_everything(pause := PATIENCE_SECONDS + 2)

    # Bob's edit starts only once discord.py has read the 429 for Ann's, so it waits behind hers.
    may_send = bot.client.http._global_over
    while may_send.is_set() and bot.clock.ring_next(deadlines):
        await until(lambda: not may_send.is_set() or not bot.is_busy)
    async with running_clock(clock=bot.clock), asyncio.timeout(60):
        while (await bot.services.tables.find(Place(bob.guild_id, bob.channel_id))).open_round:
            await asyncio.sleep(0.01)
    carol, table = await dealt(bot)
    assert is_finished((await carol.play_on(table)).message)  # answers are exempt
    # On a busy machine, Carol's round may outlast the limit.
    assert not is_finished(discord.table_in(ann.channel_id)) or time.monotonic() - began >= pause
    await bot.settle()

    assert time.monotonic() - began >= pause
    assert is_finished(discord.table_in(ann.channel_id))
    assert is_finished(discord.table_in(bob.channel_id))
    assert discord.rest.rate_limited == ["edit_message"]


async def test_a_table_too_old_to_edit_is_posted_again_with_no_retry(bot, discord):
    ann, old = await dealt(bot)
    too_old = discord.inject("edit_message", status=429, code=30046, retry_after=4)

    await bot.wait(TURN_SECONDS + 1)

    newest = discord.table_in(ann.channel_id)
    assert newest.id > old.id
    assert is_finished(newest)
    assert too_old.hits == 1


async def test_a_routes_limit_is_waited_out(bot, discord):
    _, table = await dealt(bot)
    discord.inject("edit_message", status=429, retry_after=0.2, times=2)

    await bot.wait(TURN_SECONDS + 1)

    assert is_finished(discord.rest.messages[table.id])
    assert discord.rest.calls["edit_message"] == 3


@pytest.mark.parametrize("step", [-HOUR, HOUR])
async def test_a_members_own_limit_takes_no_notice_of_the_system_clock(discord, url, step):
    async with LiveBot(discord, url, rate_limit=1) as bot:
        ann, steady = bot.player(), bot.clock.steady

        async def is_too_fast():
            return (await ann.slash("help")).message.text.startswith("Too fast")

        assert not await is_too_fast()
        bot.clock.now = lambda: steady() + step
        assert await is_too_fast()
        later = steady() + WINDOW_SECONDS + 1
        while bot.clock.ring_next(later):
            pass
        assert not await is_too_fast()
