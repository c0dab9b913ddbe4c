import discord
import pytest

from bot.clock import DAY, MINUTE
from bot.features.roles.sync import LEADER_SECONDS
from bot.ui.install import INVITE_PERMISSIONS
from tests.cogs.panel import open_page, open_panel, send_form
from tests.cogs.room import answer_of, parts_of, private, text_of

ADMIN = discord.Permissions(manage_guild=True, manage_roles=True)


@pytest.fixture
async def vip(room):
    """A role below Alice's and the bot's. Alice may now give roles."""
    await change(room, room.admin_role.id, permissions=ADMIN.value)
    return room.guild.create_role("VIP")


async def change(room, role_id, **changes):
    room.env.backend.edit_role(room.guild.id, role_id, changes)
    await room.env.settle()


def bots_role(room):
    return room.guild.me.top_role.id


def has(room, member, role):
    return role.id in room.env.backend.get_member(room.guild.id, member.id).role_ids


async def pick(room, role):
    page = answer_of(await room.type(room.alice, "casino roles"))
    return await room.alice.select(page, [role], custom_id="bj:pick_role")


async def listed(room, role, **fields):
    return await send_form(room, await pick(room, role), **fields)


async def order(room, role):
    shop = answer_of(await room.type(room.bob, "shop"))
    return (await room.bob.select(shop, [str(role.id)], custom_id="bj:shop_pick")).response


async def confirm(room, asked):
    [buy] = (p["custom_id"] for p in parts_of(asked) if p.get("custom_id", "").startswith("bj:buy"))
    return private(await room.bob.click(asked, custom_id=buy))


async def test_a_role_is_listed_bought_and_runs_out(room, vip, language):
    page = private(await listed(room, vip, price="0.3k", days="7"))
    assert f"{vip.mention} · 300 · " in page

    assert "🎉" in await confirm(room, await order(room, vip))

    assert (has(room, room.bob, vip), await room.chips(room.bob)) == (True, (700, 0))
    assert "✅" in private(await room.type(room.bob, "shop"))
    assert vip.mention in private(await room.type(room.alice, "casino log"))
    await room.restart(after=7 * DAY - MINUTE)
    assert has(room, room.bob, vip)
    await room.wait(2 * MINUTE)
    assert not has(room, room.bob, vip)


async def test_a_price_may_have_the_servers_name_for_its_chips(room, vip):
    await room.configure(chip_name="gems")

    assert f"{vip.mention} · 500 · " in private(await listed(room, vip, price="500 gems"))


async def test_a_role_that_must_not_be_given_cannot_be_listed(room, vip):
    create = room.guild.create_role
    kicks = create("Kicks", permissions=discord.Permissions(kick_members=True))
    local, mods, booster = create("Local"), create("Mods"), create("Booster", managed=True)
    purges = {local: discord.PermissionOverwrite(manage_messages=True)}
    channel = room.guild.create_text_channel("chat", overwrites=purges)
    await room.configure(moderator_role=mods.id)
    await change(room, bots_role(room), position=50)

    for role, cause in [
        (kicks, "moderating permissions in the whole server"),
        (local, f"moderating permissions in {channel.mention}"),
        (mods, "the casino's moderator role"),
        (booster, "Discord manages"),
        (create("High", position=20), f"is not below {room.admin_role.mention}"),
    ]:
        assert cause in private(await pick(room, role))

    form = await pick(room, vip)
    await change(room, room.admin_role.id, permissions=discord.Permissions(manage_guild=True).value)
    assert "You need the Manage Roles" in private(await send_form(room, form, price="1"))


async def test_the_bot_says_what_it_lacks(room, vip):
    await change(room, room.admin_role.id, position=60)
    await change(room, vip.id, position=50)
    assert f"drag the bot's role above {vip.mention}" in private(await pick(room, vip))

    held = discord.Permissions(INVITE_PERMISSIONS)
    await change(room, bots_role(room), position=70, permissions=held.value)
    wanted = held | discord.Permissions(manage_roles=True)
    assert f"permissions={wanted.value}" in private(await pick(room, vip))
    assert not held.manage_roles


async def test_a_listing_that_makes_no_sense_names_its_field(room, vip):
    for fields, cause in [
        ({}, "Price must be a whole number from 1"),
        ({"price": "all"}, "Price must be"),
        ({"price": "5", "days": "a while"}, "Days must be"),
        ({"price": "5", "days": "366"}, "Days must be"),
        ({"purpose": "season", "price": "5"}, "A prize has no Price"),
        ({"purpose": "leader", "days": "5"}, "as long as the lead"),
    ]:
        assert cause in private(await listed(room, vip, **fields))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [({"permissions": 1 << 3}, "moderating permissions"), ({"position": 40}, "is not below")],
)
async def test_a_role_is_checked_again_when_it_is_handed_out(room, vip, changes, cause):
    await change(room, bots_role(room), position=50)
    await listed(room, vip, price="300")
    room.env.inject_error("PUT", "/guilds/*/members/*/roles/*", status=503)
    assert "on its way" in await confirm(room, await order(room, vip))

    await change(room, vip.id, **changes)
    await room.wait(MINUTE)

    assert (has(room, room.bob, vip), await room.chips(room.bob)) == (False, (1000, 0))
    assert "Not available" in private(await room.type(room.bob, "shop"))
    assert cause in private(await room.type(room.alice, "casino roles"))
    assert "cannot give some" in text_of(await open_panel(room))


async def test_discords_refusal_or_a_departure_returns_the_price(room, vip):
    await listed(room, vip, price="300")
    room.env.inject_error("PUT", "/guilds/*/members/*/roles/*", status=403, code=50013)
    assert "back in your wallet. Discord refused" in await confirm(room, await order(room, vip))

    room.env.inject_error("PUT", "/guilds/*/members/*/roles/*", status=503)
    await confirm(room, await order(room, vip))
    assert await room.chips(room.bob) == (700, 0)
    room.guild.remove_member(room.bob)
    await room.wait(MINUTE)

    assert await room.chips(room.bob) == (1000, 0)


async def score_ten(room, member, cards="A 9 T 7"):
    """Ten hands that need no move. A blackjack for the player scores 3, and for the dealer 1."""
    for _ in range(10):
        await room.bet(member, 10, cards)


async def test_the_leader_and_a_seasons_winner_get_their_roles(room, vip):
    champion = room.guild.create_role("Champion")
    await listed(room, vip, purpose="leader")
    await listed(room, champion, purpose="season")

    for member, cards in ((room.bob, "T T 7 A"), (room.carol, "A 9 T 7")):
        await room.wait(15 * MINUTE)
        await score_ten(room, member, cards)
        await room.wait(LEADER_SECONDS + MINUTE)
        assert [m for m in (room.bob, room.carol) if has(room, m, vip)] == [member]
    await room.press(
        room.alice,
        "Start season 2",
        answer_of(await room.type(room.alice, "casino season", keep_wallets=False)),
    )
    await room.wait(LEADER_SECONDS + MINUTE)

    assert (has(room, room.carol, champion), has(room, room.carol, vip)) == (True, False)


async def test_a_prize_waits_for_the_role_order_and_admins_are_told(room, vip):
    await change(room, bots_role(room), position=50)
    await listed(room, vip, purpose="leader")
    await room.configure(log_channel=room.channel.id)
    await change(room, vip.id, position=20)
    await score_ten(room, room.bob)

    await room.wait(LEADER_SECONDS + MINUTE)
    assert not has(room, room.bob, vip)
    assert f"could not give or take back {vip.mention}" in text_of(room.channel.last_message)

    senior = room.guild.create_role("Senior", position=30)
    room.env.backend.add_member_role(room.guild.id, room.alice.id, senior.id)
    await listed(room, vip)
    await room.wait(LEADER_SECONDS)
    assert has(room, room.bob, vip)


async def test_a_listed_role_cannot_become_the_moderators(room, vip):
    await listed(room, vip, price="300")
    page = await open_page(room, await open_panel(room), "moderators")

    picked = await room.alice.select(page, [vip], custom_id="bj:moderator_role")

    assert "cannot be both the casino's moderator role" in private(picked)


async def test_a_deleted_role_leaves_the_shop_and_can_be_taken_off_the_list(room, vip):
    await listed(room, vip, price="300")
    room.env.backend.delete_role(room.guild.id, vip.id)
    await room.env.settle()

    assert "Nothing is for sale" in private(await room.type(room.bob, "shop"))
    page = answer_of(await room.type(room.alice, "casino roles"))
    after = await room.alice.select(page, [str(vip.id)], custom_id="bj:unlist_role")
    assert "None yet" in private(after)


async def test_the_log_gives_the_days_of_a_sale(room, vip, language):
    await listed(room, vip, price="300", days="7")
    await listed(room, vip, price="300", days="")

    log = private(await room.type(room.alice, "casino log"))

    terms = {"en": ["for good", "for 7 days"], "ja": ["無期限", "7日間"]}[language]
    assert [line.split(" · ")[-1] for line in log.splitlines() if vip.mention in line] == terms


@pytest.mark.parametrize("is_barred", [True, False])
async def test_a_member_who_is_barred_or_on_a_break_is_told_so_and_offered_nothing(
    room, vip, language, is_barred
):
    async def controls(command):
        parts = parts_of(answer_of(await room.type(room.bob, command)))
        return {part["custom_id"].split(":")[1] for part in parts if "custom_id" in part}

    async def offered():
        commands = ("shop", "leaderboard", "blackjack stats", "balance")
        return set().union(*[await controls(command) for command in commands]) - {"board"}

    await listed(room, vip, price="300")
    await room.type(room.carol, "daily")
    await score_ten(room, room.bob)
    assert await offered() == {"shop_pick", "post_board", "post_stats", "claim", "share_ten"}

    if is_barred:
        await room.type(room.alice, "casino bar", member=room.bob)
    else:
        asked = answer_of(await room.type(room.bob, "privacy break", days=1))
        await room.bob.click(asked, custom_id="bj:break:1")

    cause = private(await room.type(room.bob, "daily"))
    assert await offered() == set()
    assert cause in private(await room.type(room.bob, "shop"))
    assert cause in private(await room.type(room.bob, "balance"))
    assert cause not in private(await room.type(room.carol, "balance", member=room.bob))


async def test_a_bought_role_comes_back_to_a_member_who_rejoins_and_still_ends(room, vip):
    await listed(room, vip, price="300", days="7")
    await confirm(room, await order(room, vip))
    room.guild.remove_member(room.bob)
    bob = room.guild.add_member(room.bob.user)
    assert not has(room, bob, vip)

    assert "Yours until" in private(await room.type(bob, "shop"))
    await room.wait(1)

    assert (has(room, bob, vip), await room.chips(bob)) == (True, (700, 0))
    ledger = private(await room.type(room.alice, "casino ledger", member=bob))
    assert f"role bought · {vip.mention}" in ledger
    await room.restart(after=7 * DAY)
    await room.type(bob, "balance")
    await room.wait(1)
    assert not has(room, bob, vip)


async def test_a_second_role_for_a_prize_is_listed_only_after_a_warning(room, vip):
    champion = room.guild.create_role("Champion")
    await listed(room, vip, purpose="leader")
    await score_ten(room, room.bob)
    await room.wait(LEADER_SECONDS + 1)

    asked = answer_of(await listed(room, champion, purpose="leader"))
    await room.wait(1)
    assert f"{vip.mention} will stop being a prize" in text_of(asked)
    assert has(room, room.bob, vip)

    await room.press(room.alice, "List it", asked)
    await room.wait(1)
    assert (has(room, room.bob, vip), has(room, room.bob, champion)) == (False, True)
    for_sale = await listed(room, champion, purpose="shop", price="5")
    assert "is taken from whoever won it" in private(for_sale)
    page = private(await room.press(room.alice, "Cancel", answer_of(for_sale)))
    assert f"{champion.mention} · The season's leader" in page


async def test_a_warning_ends_no_prize_that_it_did_not_name(room, vip):
    second, third = room.guild.create_role("Second"), room.guild.create_role("Third")
    await listed(room, vip, purpose="season")
    old = answer_of(await listed(room, second, purpose="season"))
    await room.press(room.alice, "List it", answer_of(await listed(room, third, purpose="season")))

    assert "have changed since" in private(await room.press(room.alice, "List it", old))


async def test_a_role_that_was_bought_becomes_the_moderators_only_after_a_warning(room, vip):
    await listed(room, vip, price="300")
    await confirm(room, await order(room, vip))
    roles = answer_of(await room.type(room.alice, "casino roles"))
    await room.alice.select(roles, [str(vip.id)], custom_id="bj:unlist_role")
    page = await open_page(room, await open_panel(room), "moderators")

    asked = answer_of(await room.alice.select(page, [vip], custom_id="bj:moderator_role"))

    assert f"1 member bought or won {vip.mention}" in text_of(asked)
    assert "moderator role" in private(await room.type(room.bob, "casino bars"))
    await room.press(room.alice, "Make them moderators", asked)
    assert "Nobody is barred" in private(await room.type(room.bob, "casino bars"))
