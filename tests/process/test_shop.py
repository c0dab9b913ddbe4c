import asyncio

import pytest
from discord import Permissions

from tests.process.support import problems_in, rows
from tests.standin.player import Player


@pytest.mark.parametrize("had_arrived", [False, True])
async def test_kill_9_while_discord_is_asked_for_a_role(discord, start, file, had_arrived):
    """The bot then loses Manage Roles, so only Discord's own record can decide."""
    bot, guild_id = await start().connected(), discord.guild_ids[0]
    powers = Permissions(manage_guild=True, manage_roles=True).value
    boss, ann = Player(discord, guild_id, permissions=powers), Player(discord, guild_id)
    boss.role_ids.add((await discord.add_role(guild_id, "Boss", permissions=powers, position=9)).id)
    vip = await discord.add_role(guild_id, "VIP")
    page = (await boss.slash("casino roles")).message
    await boss.submit((await boss.select(page, "bj:pick_role", vip)).form, price="300")
    shop = (await ann.slash("shop")).message
    asked = (await ann.select(shop, "bj:shop_pick", str(vip.id))).message

    stuck = discord.inject("add_role")
    click = asyncio.create_task(ann.press(asked, "Buy"))
    await bot.until(lambda: stuck.hits)
    bot.kill()
    click.cancel()
    if had_arrived:
        ann.role_ids.add(vip.id)
    ann.guild.bot_role.permissions &= ~Permissions.manage_roles.flag
    bot = await start().connected()

    async with asyncio.timeout(ann.patience):
        while "on its way" in (await ann.slash("shop")).message.text.lower():
            await asyncio.sleep(0.05)
    await bot.stop()
    assert (vip.id in ann.role_ids) == had_arrived
    assert await rows(file, "SELECT balance FROM wallets") == [
        (700_00 if had_arrived else 1000_00,)
    ]
    assert await problems_in(file) == []
