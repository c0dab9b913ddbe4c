"""Several processes on one PostgreSQL."""

import asyncio

from bot.ui.i18n import translator_for
from bot.ui.mentions import unlinked
from tests.process.support import Crowd, is_finished, last_words, problems_in, rows
from tests.standin.player import Player
from tests.support.relay import Relay


async def test_two_processes_outlast_a_kill_a_database_restart_and_a_lost_reply(
    discord, start, postgres, postgres_url
):
    crowds = first, second = [Crowd(discord, guild_id, 4) for guild_id in discord.guild_ids]

    async def both_play_on() -> None:
        for crowd in crowds:
            await crowd.each_finishes()

    def start_shard(number: int, url: str):
        return start(DATABASE_URL=url, SHARD_COUNT=2, SHARD_IDS=number)

    with Relay(postgres_url) as relay:
        # Together, so that both find the database empty.
        leader, follower = start_shard(0, relay.url), start_shard(1, postgres_url)
        await leader.connected(shards=2)
        async with first.playing():
            async with second.playing():
                await both_play_on()
                follower.kill()
            await first.each_finishes()
            assert not first.refusals
            follower = await start_shard(1, postgres_url).connected()

            async with second.playing():
                await both_play_on()
                await asyncio.to_thread(postgres.restart)
                await both_play_on()
                for _ in range(3):
                    relay.lose_next_commits_reply()
                    await both_play_on()
        assert [await leader.stop(), await follower.stop()] == [0, 0]

    assert first.refusals
    for crowd in crowds:
        await crowd.check_books(postgres_url)
    assert discord.rest.calls["put_commands"] == 1


async def test_a_move_whose_commit_got_no_reply_is_shown_and_not_repeated(
    discord, start, postgres_url
):
    with Relay(postgres_url) as relay:
        bot = await start(DATABASE_URL=relay.url).ready()
        ann = Player(discord, discord.guild_ids[0])
        table = await ann.open_round()
        async with asyncio.timeout(ann.patience):  # so that the next commit is the move's
            while await rows(postgres_url, "SELECT message_id FROM tables") != [(table.id,)]:
                await asyncio.sleep(0.1)

        relay.lose_next_commits_reply()
        apology = (await ann.click(table, table.button(":stand"))).message

        assert apology.is_private
        assert unlinked(apology.text) == translator_for("en")("notice.unsure")
        await bot.until(lambda: is_finished(discord.table_in(ann.channel_id)))
        settled = await rows(postgres_url, "SELECT * FROM ledger ORDER BY id")
        await ann.click(table, table.button(":stand"))
        assert await rows(postgres_url, "SELECT * FROM ledger ORDER BY id") == settled
    assert await problems_in(postgres_url) == []


async def test_only_the_process_with_shard_0_syncs_and_uploads(discord, start, postgres_url):
    discord.rest.emoji = []
    bot = await start(DATABASE_URL=postgres_url, SHARD_COUNT=2, SHARD_IDS=1).ready()
    await bot.until(lambda: discord.rest.calls["list_emoji"])
    assert not {"put_commands", "create_emoji"} & set(discord.rest.calls)

    overlapping = start(DATABASE_URL=postgres_url, SHARD_COUNT=4, SHARD_IDS=3)
    assert "shards 1 of 2: stop it first" in await last_words(overlapping)


async def test_a_process_that_was_replaced_while_cut_off_exits(discord, start, postgres_url):
    with Relay(postgres_url) as relay:
        old = await start(DATABASE_URL=relay.url).connected()
        ann = Player(discord, discord.guild_ids[0])
        table = await ann.open_round()
        relay.cut()
        await start(DATABASE_URL=postgres_url).connected()
        relay.mend()

        assert "took over these servers" in await last_words(old)

    assert is_finished((await ann.click(table, table.button(":stand"))).message)
    assert await problems_in(postgres_url) == []


async def test_the_password_is_never_shown(start, postgres_url):
    # The server's complaint quotes the database's name, which here is the password too.
    wrong = postgres_url.replace("postgres@", "postgres:hunter2@") + "hunter2"
    bot, doctor = start(DATABASE_URL=wrong), start("doctor", DATABASE_URL=wrong)

    assert "does not exist" in await last_words(bot)
    assert await doctor.exit_code() == 1
    assert "hunter2" not in bot.log + doctor.log + doctor.output
