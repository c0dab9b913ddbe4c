import asyncio
import signal
import sqlite3
from contextlib import closing, suppress
from datetime import datetime

import psutil
import pytest

from tests.process.support import Crowd, is_finished, problems_in, rows
from tests.standin.player import Player
from tests.standin.server import until
from tests.support.systems import posix_only

PROMISED_SECONDS = 5


async def test_kill_9_in_mid_play_undoes_nothing_and_the_same_buttons_go_on(discord, start, file):
    bot = await start().connected()
    ann, crowd = Player(discord, discord.guild_ids[0]), Crowd(discord, discord.guild_ids[0])
    table = await ann.open_round()
    for _ in range(2):
        async with crowd.playing():
            await crowd.each_finishes()
            bot.kill()
        await crowd.check_books(file)
        bot = await start().connected()

    result = (await ann.click(table, table.button(":stand"))).message

    assert (result.id, is_finished(result)) == (table.id, True)
    async with crowd.playing():
        await crowd.each_finishes()
    await bot.stop()
    await crowd.check_books(file)


async def test_a_move_that_was_stored_but_never_shown_is_not_made_twice(discord, start, file):
    bot = await start().connected()
    ann = Player(discord, discord.guild_ids[0])
    table = await ann.open_round()
    stuck = discord.inject("callback")
    click = asyncio.create_task(ann.click(table, table.button(":stand")))
    await bot.until(lambda: stuck.hits)
    bot.kill()
    click.cancel()
    discord.rest.faults.clear()
    settled = await rows(file, "SELECT * FROM ledger")

    bot = await start().connected()
    again = await ann.click(table, table.button(":stand"))

    assert again.message.is_private or is_finished(again.message)
    await bot.until(lambda: is_finished(discord.table_in(ann.channel_id)))
    assert await rows(file, "SELECT * FROM ledger") == settled
    assert await problems_in(file) == []


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT], ids=lambda number: number.name)
@posix_only
async def test_a_signal_lets_the_move_under_way_finish(discord, start, file, number):
    bot = await start().connected()
    ann, bob = (Player(discord, discord.guild_ids[0]) for _ in range(2))
    table = await ann.open_round()
    with closing(sqlite3.connect(file)) as holder:
        holder.execute("BEGIN IMMEDIATE")  # so that her move waits
        click = asyncio.create_task(ann.click(table, table.button(":stand")))
        await asyncio.sleep(0)
        await bob.slash("help")  # which follows her click down the gateway
        bot.send(number)
        await bot.until(lambda: "Stopping" in bot.log)

    assert is_finished((await click).message)
    assert await bot.exit_code() == 0
    assert bot.log.endswith("Stopped\n")
    assert await rows(file, "SELECT SUM(held) FROM wallets") == [(0,)]
    assert await problems_in(file) == []


@posix_only
async def test_a_stop_is_not_held_up_by_calls_that_hang(discord, start, file):
    bot = await start().connected()
    crowd = Crowd(discord, discord.guild_ids[0])
    async with crowd.playing():
        await crowd.each_finishes()
        stuck = discord.inject("callback")
        for route in ("edit_message", "post_message"):
            discord.inject(route)
        await bot.until(lambda: stuck.hits >= len(crowd.players))
        assert await bot.stop() == 0
        # By its own log: a busy machine is slow to deliver a signal, and to clear a process away.
        assert (logged_at(bot, "Stopped") - logged_at(bot, "Stopping")).seconds <= PROMISED_SECONDS
    await crowd.check_books(file)


@posix_only
async def test_a_stop_is_not_held_up_by_logging_in(discord, start):
    stuck = discord.inject("get_user")
    bot = start()
    await bot.until(lambda: stuck.hits)
    assert await bot.stop() == 0
    assert bot.log.endswith("Stopped\n")


@pytest.mark.parametrize("how", ["Ctrl-C", "kill -9"])
@posix_only
async def test_the_solvers_process_ends_with_the_bot(discord, start, how):
    bot = await start().connected()
    ann = Player(discord, discord.guild_ids[0])
    table = await ann.open_round()
    await ann.click(table, next(name for name in table.buttons if ":hint" in name))
    children = psutil.Process(bot.pid).children()
    assert children

    if how == "Ctrl-C":
        for child in children:  # a terminal signals them all
            child.send_signal(signal.SIGINT)
        bot.send(signal.SIGINT)
        assert await bot.exit_code() == 0
    else:
        bot.kill()

    await until(lambda: not any(map(is_alive, children)))


def logged_at(bot, words) -> datetime:
    line = next(line for line in bot.log.splitlines() if words in line)
    return datetime.fromisoformat(line.split()[0])


def is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False
