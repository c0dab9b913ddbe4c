import pytest

from bot.casino.bank.claims import DailyRole
from bot.casino.settings.daily_roles import MAX_DAILY_ROLES
from bot.clock import DAY
from bot.game.chips import CHIP
from bot.runtime.caller import Caller, Member
from bot.ui.i18n import translator_for
from bot.ui.members import role_ids
from tests.cogs.panel import send_form
from tests.cogs.room import answer_of, private


async def daily_page(room):
    page = answer_of(await room.type(room.alice, "casino roles"))
    return (await room.alice.click(page, custom_id="bj:daily_roles")).response


async def pick(room, role):
    return await room.alice.select(await daily_page(room), [role], custom_id="bj:pick_daily_role")


async def listed(room, role, amount):
    return private(await send_form(room, await pick(room, role), amount=amount))


@pytest.fixture
async def booster(room):
    """Discord manages it, and Alice cannot give roles. Bob has it."""
    role = room.guild.create_role("Booster", managed=True)
    room.env.backend.add_member_role(room.guild.id, room.bob.id, role.id)
    await room.env.settle()
    return role


async def test_role_ids_are_those_that_discord_py_lists(room, booster):
    member = await room.bot.get_guild(room.guild.id).fetch_member(room.bob.id)

    assert role_ids(member) == {role.id for role in member.roles} == {room.guild.id, booster.id}
    assert role_ids(room.bot.user) == set()


async def test_role_ids_are_known_before_the_servers_roles_are_cached(room, booster):
    member = await room.bot.get_guild(room.guild.id).fetch_member(room.bob.id)
    member.guild = room.bot._connection._get_or_create_unavailable_guild(1)

    assert member.roles == []
    assert booster.id in role_ids(member)


async def test_a_role_adds_to_the_daily_chips_and_is_named(room, booster, language):
    assert f"{booster.mention} · " in await listed(room, booster, "0.25k")

    assert "750" in private(await room.type(room.bob, "balance"))
    told = private(await room.type(room.bob, "daily"))
    assert told.endswith(
        translator_for(language)("wallet.from_role", role=booster.id, amount=25_000)
    )
    assert booster.mention not in private(await room.type(room.carol, "daily"))

    assert [await room.chips(each) for each in (room.bob, room.carol)] == [(1750, 0), (1500, 0)]
    for command, options in (
        ("shop", {}),
        ("casino log", {}),
        ("casino ledger", {"member": room.bob}),
    ):
        assert booster.mention in private(await room.type(room.alice, command, **options))


async def test_the_largest_counts_after_the_streak_until_it_is_taken_off(room, booster):
    patron = room.guild.create_role("Patron")
    room.env.backend.add_member_role(room.guild.id, room.bob.id, patron.id)
    await listed(room, booster, "100")
    await listed(room, patron, "300")
    assert "800 chips" in private(await room.type(room.bob, "daily"))

    page = await daily_page(room)
    await room.alice.select(page, [str(patron.id)], custom_id="bj:unlist_daily_role")
    await room.wait(DAY)

    claimed = await room.press(
        room.bob, "Claim chips", answer_of(await room.type(room.bob, "balance"))
    )
    assert "650 chips" in private(claimed)
    assert booster.mention in private(claimed)


async def test_a_member_who_is_broke_is_promised_what_they_will_get(room, booster):
    await listed(room, booster, "100")
    await room.type(room.alice, "casino set", member=room.bob, amount="0", reason="test")

    assert "has 600 for you" in private(await room.bet(room.bob))


async def test_a_role_adds_nothing_where_there_are_no_daily_chips(room, booster):
    await room.configure(daily_chips=0)

    assert "add nothing" in await listed(room, booster, "100")

    assert "no daily chips" in private(await room.type(room.bob, "daily"))
    assert booster.mention not in private(await room.type(room.bob, "shop"))


async def test_a_listing_that_makes_no_sense_is_refused_with_its_cause(room, booster):
    for typed in ("0", "all", "1.5", "lots"):
        assert "Added each day must be a whole number from 1" in await listed(room, booster, typed)
    assert "To give everyone more" in private(await pick(room, room.guild.default_role))

    for role_id in range(1, MAX_DAILY_ROLES + 1):
        host = Caller(room.place, Member(0, ""), "en", f"role {role_id}")
        await room.services.shop.set_daily_role(host, DailyRole(role_id, CHIP))
    assert f"Up to {MAX_DAILY_ROLES} roles" in await listed(room, booster, "5")
