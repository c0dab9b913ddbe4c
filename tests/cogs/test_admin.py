import pytest

from tests.cogs.panel import control, edit, open_form, open_panel, pick_preset, send_form
from tests.cogs.room import answer_of, buttons_of, private, text_of
from tests.support.paths import DATA

RED_BANK = DATA / "imports/red.json"


async def upload(room, data, **options):
    return answer_of(await room.type(room.alice, "casino import", file=("x", data), **options))


@pytest.mark.slow
async def test_an_owner_sets_up_a_european_table_imports_a_bank_and_starts_a_season(room):
    panel = await open_panel(room)
    assert "House edge: 0.33%" in text_of(panel)
    await pick_preset(room, panel, "european")
    await edit(room, panel, "chips", chip_name="*gems*", chip_emoji="💎", starting_chips="2k")
    await room.bet(room.bob, 10, "T 9 8")
    assert "[X]" not in room.shown
    assert buttons_of(room.table) == ["Hit", "Stand", "Hint", "Join"]

    bank = RED_BANK.read_text().replace("111111111111111111", str(room.guild.id))
    preview = await upload(room, bank.replace("222222222222222222", str(room.carol.id)).encode())
    assert "Import from Red-DiscordBot" in text_of(preview)
    assert await room.chips(room.carol) == (2000, 0)
    await room.press(room.alice, "Import", preview)
    assert "You have 💎 250 \\*gems\\*." in private(await room.type(room.carol, "balance"))

    asked = answer_of(await room.type(room.alice, "casino season", keep_wallets=False))
    await room.press(room.alice, "Start season 2", asked)

    assert "Every stake has been returned" in room.shown
    assert await room.chips(room.bob) == await room.chips(room.carol) == (2000, 0)
    assert "Carol · 💎 250" in private(await room.type(room.bob, "leaderboard", season=1))
    log = private(await room.type(room.alice, "casino log")).splitlines()[1:]
    assert [line.split(" · ")[1].split()[:2] for line in log] == [
        ["Alice", deed] for deed in ("started", "imported", "changed", "changed")
    ]


async def test_the_permission_is_checked_on_commands_buttons_menus_and_forms(room):
    panel = await open_panel(room)
    form = await open_form(room, panel, "dealer")
    season = answer_of(await room.type(room.alice, "casino season"))
    preview = await upload(room, b"user_id,balance\n222222222222222222,5")
    room.env.backend.remove_member_role(room.guild.id, room.alice.id, room.admin_role.id)
    casino = next(c for c in await room.bot.tree.fetch_commands() if c.name == "casino")
    room.guild.set_command_permissions(casino, {room.alice: True})

    for refused in (
        await send_form(room, form, seats="1"),
        await room.alice.click(panel, custom_id=control(panel, "dealer")),
        await room.press(room.alice, "Start season 2", season),
        await room.press(room.alice, "Import", preview),
        await room.type(room.alice, "casino economy"),
    ):
        assert "Manage Server" in private(refused)


async def test_chips_are_granted_taken_and_set_with_reasons_in_the_ledger(room):
    for command, amount in [("grant", "50")] * 9 + [("take", "450"), ("set", "7")]:
        told = await room.type(
            room.alice, f"casino {command}", member=room.bob, amount=amount, reason="*quiz*"
        )
    await room.bet(room.bob, 2, "T T T 7")

    assert private(told) == "Bob now has 7 chips."
    ledger = answer_of(await room.type(room.alice, "casino ledger", member=room.bob))
    assert "−993 · balance set · by Alice · \\*quiz\\*" in text_of(ledger)
    assert "starting chips" in text_of((await room.press(room.alice, "Next", ledger)).response)
    economy = private(await room.type(room.alice, "casino economy"))
    assert "In wallets: 5 chips\nIn play: 2 chips\nWon by the house: ±0\n" in economy
    assert "Spent in the shop: 0 chips\nCreated: +7" in economy
    log = answer_of(await room.type(room.alice, "casino log"))
    assert "granted 50" in text_of((await room.press(room.alice, "Next", log)).response)


async def test_a_round_is_voided_and_a_member_barred(room):
    await room.bet(room.bob, 10, "T T 6 7")

    assert "Stakes returned: 10" in private(await room.type(room.alice, "casino void"))
    assert "called off" in room.shown
    await room.type(room.alice, "casino bar", member=room.bob)
    assert "barred you" in private(await room.press(room.bob, "Join"))
    await room.type(room.alice, "casino unbar", member=room.bob)
    await room.fill_in(room.bob, "Join", "10")
    assert "Bob" in room.shown


@pytest.mark.parametrize(("option", "members"), [("clamp", 7), ("skip", 1)])
async def test_a_doubtful_file_is_refused_until_an_option_deals_with_it(room, option, members):
    rows = [f"22222222222222222{n},{-n or 5}" for n in range(7)]
    data = "\n".join(["user_id,balance", *rows]).encode()

    refusal = await upload(room, data)
    preview = await upload(room, data, **{option: True})

    assert "Row 3: the balance `-1` of member 222222222222222221 is negative" in text_of(refusal)
    assert any(label.startswith(option.title()) for label in buttons_of(refusal))
    assert f"Members: {members} · in all: 5 chips" in text_of(preview)
    assert (await preview.attachments[0].read()).decode().count("negative") == 6


async def test_an_export_is_read_back_exactly(room):
    await room.bet(room.bob, 5, "A 9 T 7")
    (file,) = answer_of(await room.type(room.alice, "casino export")).attachments
    assert await file.read() == f"user_id,balance\n{room.bob.id},1007.5\n".encode()

    preview = await upload(room, await file.read())
    done = await room.press(room.alice, "Import", preview)

    assert "Members: 1 · wallets changed: 0" in text_of(done.response)


async def test_a_preview_does_not_outlive_a_restart(room):
    preview = await upload(room, b"user_id,balance\n222222222222222222,5")
    await room.restart()

    assert "has expired" in private(await room.press(room.alice, "Import", preview))


async def test_a_barred_member_cannot_make_the_bot_post(room):
    await room.bet(room.carol, 10, "A 9 T 7")
    await room.type(room.alice, "casino bar", member=room.bob)

    assert "barred you" in private(await room.type(room.bob, "blackjack table"))
    assert "barred you" in private(await room.type(room.bob, "blackjack phrase", text="spam"))
