"""Tournaments whose tables are slow to reach Discord. `tests/benchmarks/rush.py` has 600."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from bot.clock import HOUR, MINUTE
from bot.runtime.shards import Shards
from bot.ui.pacing import CALLS_A_SECOND
from tests.benchmarks.rush import LOBBY_SECONDS, Watch, open_lobbies
from tests.standin.live import ADMIN, LiveBot
from tests.standin.server import until
from tests.support.clock import running_clock
from tests.wire.test_tournament import lobby_with


async def test_many_starts_at_once_draw_no_429_and_keep_no_answer_waiting(discord, url):
    while len(discord.guild_ids) < 30:
        await discord.add_guild()
    async with LiveBot(discord, url) as bot:
        await open_lobbies(bot, starts_at := int(bot.clock.now()) + LOBBY_SECONDS)
    clock, limits = bot.clock, discord.rest.limits
    async with AsyncExitStack() as stack:
        async with running_clock(clock=clock):  # Logging in is paced too.
            paced = LiveBot(discord, url, clock, calls_a_second=CALLS_A_SECOND)
            bot = await stack.enter_async_context(paced)
        watch, limits.are_on, limits.now = Watch(bot), True, clock.steady
        await bot.wait(starts_at - 1 - clock.now())
        calls = discord.rest.calls.total()
        while clock.ring_next(starts_at):
            pass

        await until(lambda: discord.rest.calls.total() > calls)
        await bot.player().slash("balance")  # The clock stands still, and so does the backlog.
        assert len(watch.posted) < 10
        async with running_clock(clock=clock):
            await until(lambda: len(watch.posted) == 30)

        assert discord.rest.rate_limited == []


async def test_a_process_with_half_the_shards_makes_half_the_calls(discord, url):
    discord.rest.shard_count = 2
    bot = LiveBot(discord, url, shards=Shards(2, (0,)), calls_a_second=CALLS_A_SECOND)
    async with running_clock(clock=bot.clock), bot:
        began = bot.clock.steady()
        await asyncio.gather(*(bot.client.application_info() for _ in range(14)))

        assert bot.clock.steady() - began >= 10 / (CALLS_A_SECOND / 2)


@pytest.mark.parametrize("failures", [2, 4], ids=["2 s late", "28 s late"])
async def test_betting_starts_when_the_table_is_posted(bot, discord, failures):
    _, players, _ = await lobby_with(bot, 2)
    watch = Watch(bot)
    discord.inject("post_message", status=503, times=failures)
    tournament, _ = await bot.services.tournaments.find(players[0].guild_id)
    discord.inject("edit_answer", status=404, code=10008)  # They have dismissed their receipts.
    discord.inject("follow_up", status=403, code=50001)

    await bot.wait(tournament.starts_at + MINUTE - bot.clock.now())

    assert watch.shares_of_time == [pytest.approx(1)]


async def test_entrants_whose_tokens_have_expired_are_pinged_and_bet_at_the_table(bot, discord):
    admin = bot.player(permissions=ADMIN)
    lobby = (await admin.slash("casino tournament", fee="10", rounds=1, minutes=60)).message
    ann, bob = (bot.player(channel_id=admin.channel_id) for _ in range(2))
    for player in (ann, bob):
        await player.press(lobby, "Enter")
    discord.inject("post_message", status=503, times=4, channel_id=admin.channel_id)

    await bot.wait(HOUR + 29)

    table = discord.table_in(admin.channel_id)
    assert table.pinged == {ann.user_id, bob.user_id}
    assert f"<t:{int(bot.clock.now()) - 1 + 15}:R>" in table.text
    assert discord.rest.calls["edit_answer"] == discord.rest.calls["follow_up"] == 0
    await ann.submit((await ann.press(table, "Bet")).form, amount="50")
    assert "50" in ann.hand.text


@pytest.mark.parametrize(("status", "code"), [(503, 0), (403, 50013)])
async def test_a_table_that_can_never_be_posted_still_ends(bot, discord, status, code):
    _, players, _ = await lobby_with(bot, 2)
    discord.inject("post_message", status=status, code=code)

    await bot.wait(HOUR)

    tournament, _ = await bot.services.tournaments.find(players[0].guild_id)
    assert tournament.is_over
    assert await bot.chips(players[0]) == (1000, 0)
