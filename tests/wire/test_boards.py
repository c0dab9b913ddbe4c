"""Boards, while Discord is slow to say who is in the server."""

import asyncio

from bot.features.leaderboard.service import SPARE_SECONDS
from bot.game.chips import CHIP
from bot.runtime.caller import Caller, Member, Place
from tests.standin.server import until


async def test_a_page_does_not_wait_for_the_limit_on_reading_members(bot, discord):
    players = [bot.player(name=f"Member {number}") for number in range(10)]
    host = Caller(Place(players[0].guild_id), Member(0, ""), "en", "import")
    await bot.services.balances.set_all(host, {each.user_id: CHIP for each in players})
    asker = bot.player()
    opened = (await asker.slash("leaderboard")).message
    discord.rest.limits.are_on = True
    second_five = discord.inject("get_member", spares=5)  # held for as long as the test needs

    asking = asyncio.create_task(asker.press(opened, "Chips"))
    await until(lambda: second_five.hits)
    spared = bot.clock.now() + SPARE_SECONDS
    while bot.clock.ring_next(spared):
        pass
    shown = (await asking).message.text

    assert (shown.count("Member …"), shown.count("🥇")) == (5, 10)
    assert discord.rest.rate_limited == []
    second_five.released.set()
    await bot.settle()
    assert "Member …" not in (await asker.press(opened, "Chips")).message.text
