"""A made-up server with a table, some players and one admin."""

import asyncio
import signal
import time
import webbrowser
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import discord
import simcord

from bot.client import BlackjackBot
from bot.demo.clock import TickedClock
from bot.demo.page import add_script
from bot.store.connect import connect

PLAYERS = {
    "en": ("Alice", "Bob", "Carol", "Dev", "Emi", "Femi", "Gus"),
    "ja": ("さくら", "はると", "ゆい", "そうた", "あおい", "れん", "ひな"),
}
"""The first has Manage Server."""
TICK_SECONDS = 0.2
SLOWEST_ANSWER_SECONDS = 60


class Casino(NamedTuple):
    bot: BlackjackBot
    env: simcord.Env
    channel: simcord.ChannelHandle
    players: list[simcord.MemberActor]
    preview: simcord.Preview


async def run_demo(
    port: int, open_browser: bool, language: str, announce: Callable[[str], None]
) -> None:
    """Returns after Ctrl-C or SIGTERM. A launcher may repeat those, so a second changes nothing."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()

    def ask_to_stop(*_: object) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(stop.set)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, ask_to_stop)
    async with open_casino(port, language) as casino:
        await casino.players[0].slash(casino.channel, "blackjack bet", amount="10")
        await casino.preview.refresh()
        announce(casino.preview.url)
        if open_browser:
            await asyncio.to_thread(webbrowser.open, casino.preview.url)
        closed = asyncio.create_task(casino.preview.wait_closed())  # from the page
        closed.add_done_callback(ask_to_stop)
        await stop.wait()
        closed.cancel()


@asynccontextmanager
async def open_casino(port: int, language: str) -> AsyncIterator[Casino]:
    """Its database is thrown away at the end."""
    add_script()
    clock = TickedClock()
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory(prefix="blackjack-demo-"))
        db = await connect(str(Path(folder, "demo.db")))
        stack.push_async_callback(db.close)
        bot = BlackjackBot(db, clock=clock)
        bot.services.error_handler.language = language
        env = await stack.enter_async_context(
            simcord.run(bot, shard_count=1, settle_timeout=SLOWEST_ANSWER_SECONDS)
        )
        stack.push_async_callback(bot.services.close)
        await env.advance_time(max(0, time.time() - env.now().timestamp()))

        assert bot.user
        await bot.user.edit(username="Blackjack")
        guild = env.create_guild("Casino")
        channel = guild.create_text_channel("blackjack")
        admin = guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
        players = [
            guild.add_member(env.create_user(name), roles=[] if seat else [admin])
            for seat, name in enumerate(PLAYERS.get(language, PLAYERS["en"]))
        ]
        page = env.preview(
            channel,
            viewers=players,
            layout="channel",
            locale="en-US" if language == "en" else language,
            port=port,
        )
        try:
            preview = await stack.enter_async_context(page)
        except simcord.SetupError as error:
            raise error.__cause__ or error from None  # the port is taken
        ticking = asyncio.create_task(_keep_time(clock, env, preview))
        stack.callback(ticking.cancel)
        yield Casino(bot, env, channel, players, preview)


async def _keep_time(clock: TickedClock, env: simcord.Env, preview: simcord.Preview) -> None:
    """The page shows a timer's edit only once refreshed, and a needless refresh loses clicks."""

    def calls_by_channel() -> int:
        return sum("/channels/" in request.path for request in env.http_requests)

    shown = 0
    while True:
        await asyncio.sleep(TICK_SECONDS)
        clock.tick()
        if (made := calls_by_channel()) != shown:
            with suppress(simcord.SetupError):  # a click is in flight; try on the next tick
                await preview.refresh()
                shown = made
