"""Releases posted these messages, and stored these databases. Their buttons play on."""

import json
from contextlib import asynccontextmanager

from tests.standin import payloads
from tests.standin.live import LiveBot
from tests.standin.messages import COMPONENTS_V2, Message
from tests.standin.player import Player
from tests.store import frozen
from tests.support.casino import ANN, BOB, CAT, problems_of
from tests.support.clock import VirtualClock


@asynccontextmanager
async def upgraded(discord, url, frozen_name):
    """Gives the bot, the old messages by name, and a way to press their buttons."""
    await frozen.thaw(frozen_name, url)
    posted = json.loads((frozen.DATA / f"{frozen_name}.json").read_text("utf-8"))
    empty = payloads.empty_message(0) | {"flags": COMPONENTS_V2}
    old = {name: Message(empty | payload, {}) for name, payload in posted.items()}

    async def press(member, name, label):
        """The bot has redrawn its tables at the start, so the old picture is put back first."""
        await bot.settle()
        message = discord.rest.messages[old[name].id] = old[name]
        player = Player(discord, discord.guild_ids[0], message.channel_id, *member)
        return (await player.press(message, label)).message

    discord.rest.messages |= {message.id: message for message in old.values()}
    async with LiveBot(discord, url, VirtualClock()) as bot:
        yield bot, old, press
        assert await problems_of(bot.db) == []


async def chips(bot, *members):
    return [await bot.chips(bot.player(user_id=member.id)) for member in members]


async def test_buttons_that_1_0_0_posted_play_on(discord, database_url):
    async with upgraded(discord, database_url, "format-1-messages") as (bot, old, press):
        assert (await press(BOB, "turns", "Stand")).text == "It is not your turn."
        assert "Waiting for **Bob**" in (await press(ANN, "turns", "Stand")).text

        await press(BOB, "ace", "Even money")
        assert "Insured for 5. The dealer checked" in (await press(ANN, "ace", "Insure")).text

        assert "bet 5" in (await press(CAT, "window", "Deal")).text
        await bot.stack(Player(discord, discord.guild_ids[0], old["finished"].channel_id), "A 9 T")
        assert "Won 37.5 chips" in (await press(CAT, "finished", "Bet again")).text

        await bot.wait(300)
        assert await chips(bot, ANN, BOB, CAT) == [(1015, 0), (1020, 0), (1067.5, 0)]


async def test_a_public_solo_table_that_1_1_1_posted_plays_on(discord, database_url):
    async with upgraded(discord, database_url, "format-2-messages") as (bot, old, press):
        await press(BOB, "solo", "Hit")
        result = await press(ANN, "solo", "Stand")

        assert (result.id, "Won 10 chips" in result.text) == (old["solo"].id, True)
        ann = Player(discord, discord.guild_ids[0], result.channel_id, *ANN)
        await bot.stack(ann, "A 9 T 7", solo=True)
        assert "Won 15 chips" in (await ann.press(result, "Bet again")).message.text
        assert await chips(bot, ANN) == [(1025, 0)]


async def test_receipts_that_1_1_1_posted_play_on(discord, database_url):
    async with upgraded(discord, database_url, "format-2-messages") as (bot, old, press):
        cat = Player(discord, discord.guild_ids[0], old["queued"].channel_id, *CAT)
        await bot.stack(cat, "A 9 T 7", solo=True)

        solo = await press(CAT, "queued", "Play solo")
        dealt = await press(CAT, "seated", "Deal now")

        assert (solo.is_private, "Won 30 chips" in solo.text) == (True, True)
        assert "⏳ **Cat** · bet 20" in dealt.text
        assert await chips(bot, CAT) == [(1010, 20)]
