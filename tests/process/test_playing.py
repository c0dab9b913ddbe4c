import asyncio
import json
import re
import signal
from dataclasses import replace

from tests.process.support import Crowd, is_finished, problems_in, rows
from tests.standin.payloads import snowflake
from tests.standin.player import Player
from tests.support.systems import posix_only

KANA = re.compile("[ぁ-んァ-ン]")


async def at_once(bot, requests):
    """The process is frozen while they are sent, so that it reads them all in one go."""
    bot.send(signal.SIGSTOP)
    replies = asyncio.gather(*requests)
    await asyncio.sleep(0.05)
    bot.send(signal.SIGCONT)
    return [reply.message for reply in await replies]


@posix_only
async def test_simultaneous_clicks_make_one_move_and_one_wallet_pays_once(discord, start, file):
    bot = await start().connected()
    ann = Player(discord, discord.guild_ids[0])
    table = await ann.open_round()
    ((played,),) = await rows(file, "SELECT COUNT(*) FROM rounds")

    await at_once(bot, [ann.click(table, table.button(":stand")) for _ in range(20)])

    assert await rows(file, "SELECT COUNT(*) FROM rounds") == [(played + 1,)]
    await bot.until(lambda: is_finished(discord.table_in(ann.channel_id)))

    bob = Player(discord, ann.guild_id)
    everywhere = [replace(bob, channel_id=snowflake()) for _ in range(10)]
    for seat in everywhere:
        await seat.slash("blackjack table")  # a window, so that no blackjack pays him meanwhile
    await at_once(bot, [seat.slash("blackjack bet", amount="600") for seat in everywhere])

    wallet = await rows(file, "SELECT balance, held FROM wallets WHERE user_id = ?", bob.user_id)
    assert wallet == [(400_00, 600_00)]
    assert await problems_in(file) == []


async def test_clicks_made_while_the_gateway_was_dropped_arrive_on_resuming(discord, start, file):
    bot = await start().connected()
    crowd = Crowd(discord, discord.guild_ids[0])
    async with crowd.playing():
        await crowd.each_finishes()
        discord.gateway.drop()
        await bot.until(lambda: discord.gateway.sessions[0].resumes)
        await crowd.each_finishes()
    await bot.stop()
    assert len(discord.gateway.sessions) == 1
    assert not crowd.refusals
    await crowd.check_books(file)


async def test_a_call_that_hangs_delays_no_other_channel(discord, start, file):
    bot = await start().connected()
    ann, crowd = Player(discord, discord.guild_ids[0]), Crowd(discord, discord.guild_ids[0])
    table = await ann.open_round()
    routes = ("callback", "edit_message", "post_message")
    stuck = [discord.inject(route, channel_id=ann.channel_id) for route in routes]
    click = asyncio.create_task(ann.click(table, table.button(":stand")))
    await bot.until(lambda: stuck[0].hits)

    async with crowd.playing():
        await crowd.each_finishes()

    assert "WARNING" not in bot.log  # the bot has not yet given up on her call
    assert not click.done()
    for fault in stuck:
        fault.released.set()
    assert is_finished((await click).message)
    await bot.stop()
    await crowd.check_books(file)


async def test_a_japanese_member_is_answered_in_japanese_at_an_english_table(discord, start):
    await start().connected()
    ann = Player(discord, discord.guild_ids[0])
    ken = Player(discord, ann.guild_id, ann.channel_id, name="ken", locale="ja")
    table = await ann.open_round()

    answers = [
        await ken.click(table, table.button(":stand")),
        await ken.slash("blackjack bet", amount="たくさん"),
        await ken.slash("balance"),
        await ken.slash("blackjack bet", amount="１０"),
    ]

    assert all(answer.message.is_private and KANA.search(answer.message.text) for answer in answers)
    assert not KANA.search((await ann.slash("balance")).message.text)
    assert not KANA.search((await ann.play_on(table)).message.text)


async def test_even_the_debug_log_holds_no_token_and_no_secret(discord, start, file):
    bot = await start(LOG_LEVEL="debug").connected()
    ann = Player(discord, discord.guild_ids[0], name="ann\n2026-01-01T00:00:00Z FORGED")
    table = await ann.open_round()
    ((state,),) = await rows(file, "SELECT state FROM tables")
    refused = discord.inject("callback", status=400, code=50035)
    click = asyncio.create_task(ann.click(table, table.button(":stand")))
    await bot.until(lambda: refused.hits and "50035" in bot.log)
    click.cancel()
    await bot.stop()

    stored = json.loads(state)
    secrets = [stored["next_secret"], stored["shoe"]["secret"], *discord.rest.interactions]
    assert not [secret for secret in secrets if secret in bot.log]
    assert "\n2026-01-01T00:00:00Z FORGED" not in bot.log
