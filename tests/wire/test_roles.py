"""Listing and selling roles, in servers whose own settings get in the way."""

import pytest
from discord import Permissions

from bot.clock import HOUR
from tests.standin.live import ADMIN


@pytest.fixture
async def admin(bot, discord):
    admin = bot.player(permissions=ADMIN)
    own = await discord.add_role(admin.guild_id, "Admin", permissions=ADMIN, position=50)
    admin.role_ids.add(own.id)
    return admin


@pytest.fixture
async def vip(admin, discord):
    return await discord.add_role(admin.guild_id, "VIP")


async def page(admin):
    return (await admin.slash("casino roles")).message


async def pick(admin, role):
    return await admin.select(await page(admin), "bj:pick_role", role)


async def buy(member, role):
    shop = (await member.slash("shop")).message
    order = (await member.select(shop, "bj:shop_pick", str(role.id))).message
    return (await member.click(order, order.buttons[0])).message.text


async def test_the_admin_is_told_which_channels_could_not_be_checked(admin, vip, discord):
    seen = await discord.add_channel(admin.guild_id)
    assert "cannot see" not in (await page(admin)).text
    moderates = {vip.id: Permissions(manage_messages=True).value}
    staff = await discord.add_channel(admin.guild_id, allowed=moderates, is_hidden=True)

    listed = (await admin.submit((await pick(admin, vip)).form, price="5")).message.text

    assert "cannot see one channel" in listed
    assert (str(staff.id) in listed, str(seen.id) in listed) == (True, False)


@pytest.mark.parametrize("cure", ["the owner turns it on", "the server drops it"])
async def test_a_server_that_requires_2fa_refunds_once_and_says_why(bot, admin, vip, discord, cure):
    ann = bot.player()
    await discord.require_2fa(admin.guild_id)
    assert "only if the Discord account" in (await page(admin)).text
    await admin.submit((await pick(admin, vip)).form, price="5")

    assert "two-factor" in await buy(ann, vip)

    assert await bot.chips(ann) == (1000, 0)
    assert "bj:shop_pick" not in (await ann.slash("shop")).message.controls
    assert "must turn it on" in (await page(admin)).text
    assert "two-factor" in (await admin.slash("casino log")).message.text
    if cure == "the owner turns it on":
        admin.guild.bots_owner_has_2fa = True
        await bot.wait(HOUR)
    else:
        await discord.require_2fa(admin.guild_id, is_required=False)
    assert "is yours" in await buy(ann, vip)


async def test_a_roles_form_left_open_keeps_another_admins_price(bot, admin, vip):
    await admin.submit((await pick(admin, vip)).form, price="5")
    left_open = (await pick(admin, vip)).form
    await admin.submit((await pick(admin, vip)).form, price="700")

    listed = (await admin.submit(left_open, days="30")).message.text

    assert "**700** · for 30 days" in listed
