"""A made-up server with a few channels, some players, an admin and a moderator."""

import asyncio
import math
import signal
import time
import webbrowser
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import discord
import simcord

from bot.app.demo.cash import RealTimeCash
from bot.app.demo.clock import TickedClock
from bot.app.demo.command_line import typeable
from bot.app.demo.company import Company
from bot.app.demo.page import LivePreview
from bot.app.demo.private_messages import keep_out_of_last_message_id
from bot.client import BlackjackBot
from bot.clock import Scheduler
from bot.runtime.caller import Caller, Member, Place
from bot.runtime.extensions import others_in_cogs
from bot.store.connect import connect
from bot.ui.commands import SLASH
from bot.ui.i18n import Translator, translator_for

TICK_SECONDS = 0.2
SLOWEST_ANSWER_SECONDS = 60


class Casino(NamedTuple):
    bot: BlackjackBot
    env: simcord.Env
    channel: simcord.ChannelHandle
    players: list[simcord.MemberActor]
    """Those whom the page can be viewed as. The first is an admin, the second a moderator."""
    preview: LivePreview


async def run_demo(
    port: int,
    open_browser: bool,
    language: str,
    announce: Callable[[str], None],
    company: int = 0,
    chat: float = 0,
    **options: Any,
) -> None:
    """Returns after Ctrl-C or SIGTERM. A launcher may repeat those, so a second changes nothing."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()

    def ask_to_stop(*_: object) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(stop.set)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, ask_to_stop)
    async with open_casino(port, language, company, chat, **options) as casino:
        announce(casino.preview.url)
        if open_browser:
            await asyncio.to_thread(webbrowser.open, casino.preview.url)
        closed = asyncio.create_task(casino.preview.wait_closed())  # from the page
        closed.add_done_callback(ask_to_stop)
        await stop.wait()
        closed.cancel()


@asynccontextmanager
async def open_casino(
    port: int, language: str, company: int = 0, chat: float = 0, **options: Any
) -> AsyncIterator[Casino]:
    """Its database is thrown away at the end.

    One of the `company` speaks every `chat` seconds, if at all. `options` are `BlackjackBot`'s.
    """
    clock, tr = TickedClock(), translator_for(language)
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory(prefix="blackjack-demo-"))
        db = await connect(str(Path(folder, "demo.db")))
        stack.push_async_callback(db.close)
        if cash_api := options.get("cash_api"):
            options["cash_api"] = RealTimeCash(cash_api)
        # Nothing here reaches Discord, so there is no limit to keep under.
        bot = BlackjackBot(db, clock=clock, calls_a_second=math.inf, **options)
        bot.services.interactions.language = language
        env = await stack.enter_async_context(
            simcord.run(
                discord.AutoShardedClient(intents=bot.intents),
                shard_count=1,
                settle_timeout=SLOWEST_ANSWER_SECONDS,
                check_errors=not (options.get("extensions") or others_in_cogs()),
            )
        )

        # SimCord's calendar starts in the past, which makes these accounts old enough for anything.
        channel, players, companions = _furnish(env, tr, company)
        keep_out_of_last_message_id(env)
        await _catch_up(env)
        # Only now, or an extension's loops would run through all the months just skipped.
        stack.push_async_callback(bot.services.close)
        await env.restart_bot(bot)
        assert bot.user
        await bot.user.edit(username="Blackjack")
        await _appoint_moderators(bot, env.guild, tr)

        slash = [each for each in await bot.tree.fetch_commands() if each.type is SLASH]
        commands = list(typeable(slash))
        preview = LivePreview(env, channel, players, commands, tr, port)
        try:
            await stack.enter_async_context(preview)
        except simcord.SetupError as error:
            raise error.__cause__ or error from None  # the port is taken
        # Sent after the preview starts, which would otherwise keep every page at this message.
        aside = tr("demo.with_company", count=company) if company else tr("demo.alone")
        greeting = tr(
            "demo.greeting", admin=players[0].name, moderator=players[1].name, others=aside
        )
        await bot.get_partial_messageable(channel.id).send(greeting)
        await bot.services.welcome.greet(Place(env.guild.id, channel.id), language)

        background = Scheduler(clock)
        stack.push_async_callback(background.close)

        async def invite_company() -> None:
            await preview.opened.wait()
            guests = Company(bot.services, env, channel, companions, preview.turn, background)
            guests.start()
            if chat:
                guests.chat(tr("demo.chat").splitlines(), chat)

        background.start(_ring_timers, clock)
        background.start(_keep_time, env, preview.turn)
        background.start(invite_company)
        yield Casino(bot, env, channel, players, preview)


def _furnish(
    env: simcord.Env, tr: Translator, company: int
) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor], list[simcord.MemberActor]]:
    """The first channel, the players and the company."""
    guild = env.create_guild("Casino")
    channel = guild.create_text_channel("blackjack", topic=tr("demo.topic"))
    for name in tr("demo.channels").split():
        guild.create_text_channel(name)
    # Each new role goes below the last, so the bot and the admin can both give the rest.
    powers = discord.Permissions(manage_guild=True, manage_roles=True)
    admin = guild.create_role("Admin", permissions=powers)
    moderator = guild.create_role(tr("demo.moderator"))
    for name in tr("demo.roles").split():
        guild.create_role(name)

    players = [
        guild.add_member(env.create_user(name), roles=[admin, moderator][seat : seat + 1])
        for seat, name in enumerate(tr("demo.players").split())
    ]
    names = tr("demo.company").split()
    numbered = (f"{name}{lap if lap > 1 else ''}" for lap in count(1) for name in names)
    companions = [guild.add_member(env.create_user(name)) for name in islice(numbered, company)]
    return channel, players, companions


async def _appoint_moderators(
    bot: BlackjackBot, guild: simcord.GuildHandle, tr: Translator
) -> None:
    role, server = guild.roles[tr("demo.moderator")], Place(guild.id)
    host = Caller(server, Member(0, ""), tr.language, "demo")
    await bot.services.configuration.configure(host, server, {"moderator_role": role.id})


async def _ring_timers(clock: TickedClock) -> None:
    while True:
        await asyncio.sleep(TICK_SECONDS)
        clock.tick()


async def _keep_time(env: simcord.Env, turn: asyncio.Lock) -> None:
    """SimCord's calendar, which dates messages and interactions, stands still unless moved."""
    while True:
        await asyncio.sleep(TICK_SECONDS)
        async with turn:
            await _catch_up(env)


async def _catch_up(env: simcord.Env) -> None:
    await env.advance_time(max(0, time.time() - env.now().timestamp()))
