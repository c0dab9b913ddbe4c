"""The welcome to a server that invites the bot."""

from datetime import datetime

import pytest
from discord import ChannelType

from bot.clock import DAY, HOUR
from tests.standin.guilds import Channel, Guild
from tests.standin.live import ADMIN, LiveBot
from tests.standin.payloads import JOINED_AT, snowflake
from tests.standin.player import Player
from tests.support.clock import VirtualClock


def server_with(*channels, system=None):
    """Each channel is its keywords. `system` is the index of the system channel."""
    guild = Guild(snowflake())
    for how in channels:
        channel = Channel(guild.id, **how)
        guild.channels[channel.id] = channel
    guild.system_channel_id = None if system is None else list(guild.channels)[system]
    return guild


def welcomed_in(discord, guild):
    """The index of each welcome's channel."""
    welcomes = (m for m in discord.rest.messages.values() if m.button("set_up"))
    return [list(guild.channels).index(message.channel_id) for message in welcomes]


async def invite(bot, guild):
    joined = bot.client.wait_for("guild_join")
    await bot.discord.invite(guild)
    await joined
    await bot.settle()


HIDDEN, NEWS = {"is_hidden": True}, {"type": ChannelType.news}


@pytest.mark.parametrize(
    ("channels", "system", "expected"),
    [
        (({}, {}), 1, [1]),
        ((HIDDEN, NEWS, {}, {}), 0, [2]),
        ((HIDDEN, NEWS), None, []),
    ],
)
async def test_it_is_posted_where_the_bot_may_post(bot, discord, channels, system, expected):
    await invite(bot, guild := server_with(*channels, system=system))

    assert welcomed_in(discord, guild) == expected


async def test_play_is_for_everyone_and_set_up_for_admins(bot, discord):
    await invite(bot, guild := server_with({}))
    [channel_id] = guild.channels
    member, admin = (Player(discord, guild.id, channel_id) for _ in range(2))
    admin.permissions = ADMIN
    welcome = discord.table_in(channel_id)
    greeting = welcome.text
    await bot.stack(member, "T T T 7")

    table = (await member.submit((await member.press(welcome, "Play")).form, amount="10")).message
    assert table.button(":stand")
    assert "Manage Server" in (await member.press(welcome, "Set up")).message.text
    done = (await admin.submit((await admin.press(welcome, "Set up")).form)).message

    assert done.is_private
    assert len(await bot.services.schedule.entries(guild.id)) == 2
    assert discord.rest.messages[welcome.id].text == greeting


@pytest.mark.parametrize(("down_for", "expected"), [(HOUR, [0]), (2 * DAY, [])])
async def test_a_start_welcomes_only_a_new_server_and_only_once(discord, url, down_for, expected):
    clock = VirtualClock(datetime.fromisoformat(JOINED_AT).timestamp() + down_for)
    await discord.invite(guild := server_with({}))

    for _ in range(2):
        async with LiveBot(discord, url, clock):
            assert welcomed_in(discord, guild) == expected


async def test_the_status_names_the_command(bot, discord):
    [session] = discord.gateway.sessions

    assert session.presence["game"]["name"] == "/blackjack bet"
