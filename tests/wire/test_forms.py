"""Forms, on a phone that shows the values that it first saw for an id."""

import pytest

from bot.game.chips import CHIP
from bot.runtime.caller import Place
from tests.standin.live import ADMIN


async def opened(admin, page, group):
    panel = (await admin.slash("casino settings")).message
    shown = (await admin.click(panel, panel.button(f":{page}:0"))).message
    return (await admin.click(shown, shown.button(f":{group}"))).form


async def settings_of(bot, admin):
    return await bot.services.cashier.settings(Place(admin.guild_id))


async def test_each_opening_shows_its_own_fields_and_values(bot):
    admin = bot.player(permissions=ADMIN)
    await admin.submit(await opened(admin, "table", "pace"), solo_seconds="1,200")

    again, other = await opened(admin, "table", "pace"), await opened(admin, "chips", "chips")

    assert again.fields["solo_seconds"]["value"] == "1200"
    assert "daily_chips" in other.fields
    assert (await opened(admin, "chips", "chips")).custom_id != other.custom_id


async def test_a_form_left_open_saves_only_what_was_changed_in_it(bot):
    ann, bob = bot.player(permissions=ADMIN), bot.player(permissions=ADMIN)
    left_open = await opened(ann, "table", "table")
    await bob.submit(await opened(bob, "table", "table"), max_bet="500", seats=["3"])

    await ann.submit(left_open, min_bet="5")

    now = await settings_of(bot, ann)
    assert (now.min_bet, now.max_bet, now.seats) == (5 * CHIP, 500 * CHIP, 3)


async def test_a_new_name_is_on_the_panel_at_once_and_in_a_tables_refusal(bot):
    admin = bot.player(permissions=ADMIN)
    form = await opened(admin, "chips", "chips")

    page = (await admin.submit(form, chip_name="gems", starting_chips="10")).message
    await bot.stack(admin, "T T 6 7")
    await admin.slash("bj", amount="10")
    await admin.slash("daily")
    await admin.slash("casino take", member=admin, amount="all", reason="a test")
    elsewhere = bot.player(user_id=admin.user_id)

    assert "Starting gems" in page.text
    assert "your gems are in play" in (await elsewhere.slash("bj", amount="5")).message.text


async def test_a_name_can_be_emptied(bot):
    admin = bot.player(permissions=ADMIN)
    await bot.configure(chip_name="gems")

    await admin.submit(await opened(admin, "chips", "chips"), chip_name="")

    assert (await settings_of(bot, admin)).chip_name == ""


async def test_a_threads_form_has_an_id_that_fits(bot):
    admin, longest = bot.player(permissions=ADMIN), f"{2**63}:{2**63}"

    form = await opened(admin, "table", "table")

    assert len(form.fields) == 5
    assert len(form.custom_id.replace("0:0", longest)) <= 100


@pytest.mark.parametrize(("preset", "peeks"), [("standard", True), ("european", False)])
async def test_the_rules_page_has_a_peek_only_with_a_hole_card(bot, preset, peeks):
    admin = bot.player(permissions=ADMIN)
    panel = (await admin.slash("casino settings")).message
    page = (await admin.click(panel, panel.button(":rules:0"))).message

    page = (await admin.select(page, "bj:preset:0:0", preset)).message

    assert ("peeks" in page.text) == peeks
