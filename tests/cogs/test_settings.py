import discord
import pytest

from bot.casino.settings.layers import GROUPS, RULE_NAMES, Settings
from bot.game.rules import PRESETS
from bot.runtime.caller import Place
from bot.ui.components import button, custom_id, menu, row
from tests.cogs.panel import edit, open_page, open_panel, pick_preset, send_form
from tests.cogs.room import buttons_of, parts_of, private, text_of


async def settings_in(room, place=None):
    return await room.services.cashier.settings(place or room.place)


async def pick(room, page, control, *picks):
    shown = await open_page(room, await open_panel(room), page)
    return await room.alice.select(shown, picks, custom_id=f"bj:{control}")


async def delete(room, channel, bot_is):
    if bot_is == "up":
        room.env.backend.delete_channel(channel.id)
        await room.env.settle()
    else:
        listeners, room.env.backend.subscribers = room.env.backend.subscribers, []
        room.env.backend.delete_channel(channel.id)
        room.env.backend.subscribers = listeners
        await room.restart()


def test_the_panel_covers_every_setting():
    in_forms = [name for names in GROUPS.values() for name in names]
    on_pages = ["play_channels", "play_suspended", "moderator_role", "log_channel"]

    assert sorted([*in_forms, *on_pages, "rules"]) == sorted([*RULE_NAMES, *Settings.__slots__])
    assert max(map(len, GROUPS.values())) <= 5


async def test_a_form_sent_back_untouched_changes_nothing(room, language):
    in_channel = await open_panel(room, channel=room.channel)
    for group in GROUPS:
        panel = await open_panel(room) if group in ("gifts", "events") else in_channel
        assert "✏️\n" not in text_of((await edit(room, panel, group)).response)

    assert await room.db.read(lambda tx: tx.all("SELECT * FROM settings")) == []


async def test_a_channel_overrides_the_server_from_its_next_round(room):
    await room.bet(room.bob, 10, "T T 6 7")
    panel = (await room.press(room.alice, "This channel", await open_panel(room))).response

    page = (await edit(room, panel, "payouts", surrender="false", blackjack_pays="2:1")).response
    assert "Surrender: No ✏️" in text_of(page)
    assert "favour the player" in text_of(page)
    await room.press(room.bob, "Surrender")
    await room.bet(room.bob, 10, "T T 6 7")
    assert "Surrender" not in buttons_of(room.table)

    for label in ("Back", "Remove overrides", "Undo them"):
        page = (await room.press(room.alice, label, page)).response
    assert await settings_in(room) == Settings()


async def test_a_categorys_channels_and_their_threads_follow_it(room):
    category = room.guild.create_category("High rollers")
    vip = room.guild.create_text_channel("vip", category=category)
    await room.env.settle()
    await room.bot.get_channel(vip.id).create_thread(
        name="late", type=discord.ChannelType.public_thread
    )
    panel = (await pick(room, "channels", "settings_for", category)).response
    await edit(room, panel, "table", min_bet="200k", max_bet="300k")

    for channel in (vip, vip.threads[0]):
        assert "200,000" in private(await room.bob.slash(channel, "blackjack rules"))
        panel = (await pick(room, "channels", "settings_for", channel)).response
        assert "Bets from 200,000 to 300,000" in text_of(panel)
    assert "200,000" not in private(await room.type(room.bob, "blackjack rules"))
    # Above the server's largest bet, and within the category's.
    assert "250,000 ✏️" in private(await edit(room, panel, "table", min_bet="250k"))


@pytest.mark.parametrize("preset", ["standard", "european"])
@pytest.mark.slow
async def test_a_channels_preset_stays_when_the_servers_changes_and_is_listed(room, preset):
    await pick_preset(room, await open_panel(room, channel=room.channel), preset)
    await pick_preset(room, await open_panel(room), "single_deck")

    assert (await settings_in(room)).rules == PRESETS[preset]
    panel = await open_panel(room)
    assert f"With their own settings: <#{room.channel.id}>" in text_of(panel)
    listed = text_of(await open_page(room, panel, "channels"))
    assert f"<#{room.channel.id}>\n-# Preset: {preset.title()}" in listed


async def test_a_setting_that_makes_no_sense_is_refused_with_the_reason(room):
    panel = await open_panel(room)
    for group, changes, reason in [
        ("table", {"min_bet": "500", "max_bet": "100"}, "would be above the largest"),
        ("table", {"min_bet": "half"}, "Smallest bet must be a whole number from 1"),
        ("table", {"min_bet": "five"}, "Smallest bet must be"),
        ("chips", {"daily_chips": "0.001"}, "Daily chips must be"),
        ("pace", {"turn_seconds": "20d"}, "Time to decide, with others must be"),
        ("gifts", {"min_account_days": "a week"}, "Account age"),
        ("dealer", {"penetration": "90%"}, "from 0 to 85"),
        ("pace", {"bet_seconds": "soon"}, "Time to bet must be a whole number from 5 to 120"),
        ("pace", {"solo_seconds": "10"}, "less time alone"),
        ("chips", {"chip_emoji": "@everyone"}, "must be an emoji"),
    ]:
        assert reason in private(await edit(room, panel, group, **changes))

    assert await room.services.cashier.settings(room.place) == Settings()


@pytest.mark.parametrize("bot_is", ["up", "down"])
@pytest.mark.slow
async def test_play_does_not_open_everywhere_when_its_last_channel_is_deleted(room, bot_is):
    casino, stage = room.guild.create_text_channel("casino"), room.guild.create_stage_channel("s")
    await pick(room, "channels", "play_channels", casino, stage)
    room.env.backend.edit_guild(room.guild.id, {"system_channel_id": room.channel.id})

    await delete(room, stage, bot_is)
    assert private(await room.bet(room.bob)) == f"Blackjack is played in <#{casino.id}>."
    await delete(room, casino, bot_is)

    first, last = map(text_of, room.channel.history())
    assert (casino.mention in first, "play is closed" in last) == (True, True)
    assert "was deleted" in private(await room.bet(room.bob))
    assert "Play is closed" in text_of(await open_panel(room))
    assert "play is closed" in private(await room.type(room.alice, "casino log"))
    await pick(room, "channels", "play_channels", room.channel)
    await room.bet(room.bob, 10, "T T 6 7")
    assert await room.chips(room.bob) == (990, 10)


async def test_the_menu_has_every_kind_of_channel_that_can_be_played_in(room):
    page = (await pick(room, "channels", "play_channels", room.channel)).response
    [kinds] = [p["channel_types"] for p in parts_of(page) if p.get("max_values") == 25]

    assert sorted(kinds) == [0, 2, 4, 5, 13, 15, 16]
    await room.press(room.alice, "Allow play everywhere", page)
    assert await settings_in(room) == Settings()


@pytest.mark.parametrize("bot_is", ["up", "down"])
async def test_a_deleted_channel_leaves_nothing_in_the_settings(room, bot_is):
    vip, kept = room.guild.create_text_channel("vip"), room.channel
    await edit(room, await open_panel(room, channel=vip), "table", min_bet="5000")
    await edit(room, await open_panel(room, channel=kept), "table", seats="3")
    await pick(room, "moderators", "log_channel", vip)

    await delete(room, vip, bot_is)
    await room.configure(max_bet=1000_00)

    assert await settings_in(room) == Settings(max_bet=1000_00, seats=3)


async def test_moderators_and_a_log_channel_are_picked_and_cleared(room):
    mods = room.guild.create_role("Mods")
    closed, opened = (discord.PermissionOverwrite(view_channel=may) for may in (False, True))
    staff_only = {room.guild.default_role: closed, room.admin_role: opened}
    hidden = room.guild.create_text_channel("staff", overwrites=staff_only)

    assert "cannot post" in private(await pick(room, "moderators", "log_channel", hidden))
    await pick(room, "moderators", "log_channel", room.channel)
    await pick(room, "moderators", "moderator_role", mods)
    assert await settings_in(room) == Settings(moderator_role=mods.id, log_channel=room.channel.id)

    await pick(room, "moderators", "moderator_role")
    assert await settings_in(room) == Settings(log_channel=room.channel.id)


@pytest.mark.slow
async def test_the_controls_of_a_panel_from_1_0_0_still_work(room):
    panel, at = await open_panel(room), (room.channel.id, 0)
    old_groups = ("dealer", "moves", "payouts", "table", "pace", "chips")

    def post(control):
        room.env.backend.get_message(room.channel.id, panel.id).components = [row(control)]
        return control["custom_id"]

    for group in old_groups:
        click = post(button(group, custom_id("edit", *at, group)))
        await send_form(room, await room.alice.click(panel, custom_id=click), seats="2", decks="8")
    changed = await settings_in(room)
    assert (changed.seats, changed.rules.decks) == (2, 8)

    click = post(menu("bj:preset:0:0", {"european": "European"}))
    await room.alice.select(panel, ["european"], custom_id=click)
    await room.alice.click(panel, custom_id=post(button("Undo", custom_id("reset_now", *at))))
    assert await settings_in(room) == await settings_in(room, Place(room.guild.id))
    assert await settings_in(room) == Settings(PRESETS["european"])
