"""A server that has the commands and not the bot, and the ids that make commands clickable."""

import re

from bot.clock import DAY, HOUR, MINUTE
from bot.runtime.shards import Shards
from bot.ui.i18n import use_mentions
from tests.standin.live import LiveBot
from tests.standin.player import Player


async def test_a_bet_in_a_server_without_the_bot_gets_the_invite_link(discord, url):
    discord.guilds[discord.guild_ids[0]].has_bot = False

    async with LiveBot(discord, url) as bot:
        for locale in ("en-US", "ja"):
            answer = (await bot.player(locale=locale).slash("bj", amount="10")).message

            assert answer.is_private
            assert f"<{bot.client.invite_link}>" in answer.text
            assert "scope=bot+applications.commands" in answer.text


async def test_a_server_without_the_bot_is_kept_for_as_long_as_it_is_used(discord, url):
    discord.guilds[discord.guild_ids[0]].has_bot = False

    async def wallets():
        return await bot.db.read(lambda tx: tx.value("SELECT COUNT(*) FROM wallets"))

    async def days_pass(days):
        bot.clock._now += days * DAY  # without ringing each hour's chores
        await bot.wait(HOUR)

    async with LiveBot(discord, url) as bot:
        ann = bot.player()
        await ann.slash("daily")
    async with LiveBot(discord, url, bot.clock) as bot:
        for _ in range(3):
            await days_pass(20)
            await ann.slash("balance")
            assert await bot.chips(ann) == (1500, 0)
        await bot.settle()
        await days_pass(31)

        assert await wallets() == 0


async def test_a_process_that_does_not_sync_learns_the_ids_once_there_are_any(discord, url):
    ken = Player(discord, discord.guild_ids[1], locale="ja")
    async with LiveBot(discord, url, shards=Shards(2, (1,))) as bot:
        before = (await ken.slash("help")).message.text
        async with LiveBot(discord, f"{url}0", shards=Shards(2, (0,))):
            use_mentions({})  # the two share a process here
        await bot.wait(MINUTE)
        after = (await ken.slash("help")).message.text
        asked = discord.rest.calls["get_commands"]
        await bot.wait(HOUR)

    ids = {command["name"]: command["id"] for command in discord.rest.commands}
    assert "`/ブラックジャック ベット`" in before
    assert not re.search(r"</\w", before)
    assert f"`/ブラックジャック ベット` </blackjack bet:{ids['blackjack']}>" in after
    assert discord.rest.calls["get_commands"] == asked
