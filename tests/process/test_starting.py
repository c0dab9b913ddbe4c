import re
from urllib.parse import parse_qs, urlsplit

import pytest

from bot.ui.card_emoji import ALL_FACES
from bot.ui.install import INVITE_PERMISSIONS
from tests.process.support import last_words, rows
from tests.standin.payloads import APPLICATION_ID
from tests.standin.player import Player
from tests.standin.server import TOKEN

GUILDS_INTENT = 1


async def test_a_first_start_makes_a_database_and_prints_the_invite_link(discord, start, tmp_path):
    (tmp_path / ".env").write_text(f"DISCORD_TOKEN={TOKEN}\n")
    bot = await start(DISCORD_TOKEN="").ready()

    link = urlsplit(bot.output.split()[-1])
    assert parse_qs(link.query) == {
        "client_id": [str(APPLICATION_ID)],
        "scope": ["bot applications.commands"],
        "permissions": [str(INVITE_PERMISSIONS)],
    }
    assert [session.intents for session in discord.gateway.sessions] == [GUILDS_INTENT]
    assert (tmp_path / "data" / "blackjack.db").exists()
    assert all(" INFO " in line for line in bot.log.splitlines()), bot.log


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"DISCORD_TOKEN": ""}, "DISCORD_TOKEN is not set"),
        ({"DISCORD_TOKEN": "an.old.one"}, "Discord rejected DISCORD_TOKEN"),
        ({"RATE_LIMIT": "lots"}, "RATE_LIMIT must be"),
        ({"DATABASE_URL": "."}, "DATABASE_URL must name a file"),
    ],
)
async def test_a_bad_setting_gets_one_sentence(start, settings, cause):
    assert cause in await last_words(start(**settings))


async def test_discord_out_of_reach_gets_one_sentence(discord, start):
    discord.inject("get_user", status=503)
    assert "Discord cannot be reached (it answered 503)" in await last_words(start())


async def test_a_token_that_is_reset_during_play_ends_the_bot(discord, start):
    bot = await start().connected()
    await discord.gateway.reset_token()
    assert "Discord rejected DISCORD_TOKEN" in await last_words(bot)


async def test_beside_a_running_bot_readers_work_and_writers_are_refused(
    discord, start, database_url, tmp_path
):
    await start(DATABASE_URL=database_url).connected()
    ann = Player(discord, discord.guild_ids[0])
    table = await ann.open_round()
    (tmp_path / "new.csv").write_text(f"user_id,balance\n{ann.user_id},5\n")
    readers = [["audit"], ["export", "--guild", ann.guild_id], ["doctor"]]
    writers = [[], ["import", "new.csv", "--guild", ann.guild_id]]
    if not database_url.startswith("postgres"):
        readers.append(["backup", "copy.db"])
        writers.append(["restore", "copy.db"])

    for arguments in readers:
        reader = start(*arguments, DATABASE_URL=database_url)
        assert await reader.exit_code() == 0, reader.log + reader.output
    for arguments in writers:
        writer = start(*arguments, DATABASE_URL=database_url)
        assert await writer.exit_code() == 1
        assert "stop it first" in writer.log.splitlines()[-1]

    assert len(discord.gateway.sessions) == 1
    assert not (await ann.play_on(table)).message.is_private


async def test_commands_are_synced_only_when_they_differ(discord, start):
    calls = discord.rest.calls

    async def puts_at_a_start() -> int:
        calls.clear()
        bot = await start().ready()
        await bot.until(lambda: calls["get_commands"])
        await bot.stop()
        return calls["put_commands"]

    assert await puts_at_a_start() == 1
    assert await puts_at_a_start() == 0
    discord.rest.commands[0]["description_localizations"]["ja"] = "古い説明"
    assert await puts_at_a_start() == 1


async def test_an_upload_of_art_goes_on_from_where_it_was_killed(discord, start):
    discord.rest.emoji = []
    stuck = discord.inject("create_emoji", spares=20)
    bot = await start().connected()
    await bot.until(lambda: stuck.hits)
    ann = Player(discord, discord.guild_ids[0])
    assert "<:" not in (await ann.open_round()).text
    bot.kill()
    discord.rest.faults.clear()

    bot = await start().connected()
    await bot.until(lambda: len(discord.rest.emoji) == len(ALL_FACES))

    assert discord.rest.calls["create_emoji"] == len(ALL_FACES) + 1
    await bot.ready()
    shown = re.findall(r"<:\w+:(\d+)>", (await ann.slash("blackjack table")).message.text)
    assert shown
    assert set(shown) <= {emoji["id"] for emoji in discord.rest.emoji}


async def test_it_runs_as_many_shards_as_discord_asks_for(discord, start, file):
    discord.rest.shard_count = 2
    await start().connected(shards=2)
    for guild_id in discord.guild_ids:
        await Player(discord, guild_id).open_round()
    assert [session.shard for session in discord.gateway.sessions] == [(0, 2), (1, 2)]
    assert await rows(file, "SELECT guild_id FROM tables ORDER BY 1") == [*zip(discord.guild_ids)]
