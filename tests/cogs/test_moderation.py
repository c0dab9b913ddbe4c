import pytest

from bot.clock import DAY, HOUR
from bot.game.chips import CHIP
from bot.runtime.caller import Caller, Member, Place
from bot.ui.i18n import translator_for
from tests.cogs.panel import open_panel, pick_preset
from tests.cogs.room import answer_of, private, text_of


@pytest.fixture
async def mod(room):
    """Has the moderator role, and no permission of Discord's."""
    role = room.guild.create_role("Floor")
    await room.configure(moderator_role=role.id)
    member = room.guild.add_member(room.env.create_user("Mo"), roles=[role])
    await room.env.settle()
    return member


async def test_a_moderator_voids_bars_and_reads_the_books(room, mod):
    await room.bet(room.bob, 10, "T T 6 7")

    assert "Stakes returned: 10" in private(await room.type(mod, "casino void"))
    await room.type(mod, "casino bar", member=room.bob, reason="*spam*", days=1, hours=2)

    until = f"until <t:{int(room.clock.now()) + DAY + 2 * HOUR}:f>"
    assert until in private(await room.bet(room.bob))
    bars = private(await room.type(mod, "casino bars"))
    assert f"Bob ({room.bob.id}) · {until} · by Mo · \\*spam\\*" in bars
    assert f"Mo barred Bob (<@{room.bob.id}>) {until}" in private(
        await room.type(mod, "casino log")
    )
    assert "stake returned" in private(await room.type(mod, "casino ledger", member=room.bob))
    await room.type(mod, "casino unbar", member=room.bob)
    assert "Nobody is barred" in private(await room.type(mod, "casino bars"))


async def test_a_moderator_neither_creates_chips_nor_changes_settings(room, mod):
    chips = {"member": mod, "amount": "5", "reason": "why not"}
    commands = {"grant": chips, "take": chips, "set": chips, "settings": {}, "season": {}}

    for name, options in commands.items():
        told = private(await room.type(mod, f"casino {name}", **options))
        assert told == "That needs the Manage Server permission."


async def test_the_role_is_checked_on_commands_and_on_buttons(room, mod):
    for _ in range(11):
        await room.type(room.alice, "give", member=room.bob, amount="1")
    ledger = answer_of(await room.type(mod, "casino ledger", member=room.bob))
    await room.configure(moderator_role=0)

    for refused in (
        await room.type(room.bob, "casino bar", member=room.carol),
        await room.type(mod, "casino void"),
        await room.press(mod, "Next", ledger),
    ):
        assert "or the casino's moderator role" in private(refused)


async def test_a_bar_suspends_a_moderators_powers(room, mod):
    await room.type(room.alice, "casino bar", member=mod, hours=1)

    for name, options in {
        "unbar": {"member": mod},
        "bar": {"member": room.bob},
        "void": {},
        "tournament": {"fee": "0", "rounds": 1},
    }.items():
        assert "has barred you" in private(await room.type(mod, f"casino {name}", **options))

    await room.wait(HOUR)
    assert "Nobody is barred" in private(await room.type(mod, "casino bars"))


async def test_only_an_admin_bars_an_admin(room, mod):
    other = room.guild.add_member(room.env.create_user("Ada"), roles=[room.admin_role])

    assert "Only someone with" in private(await room.type(mod, "casino bar", member=other))
    assert "Ada is barred" in private(await room.type(room.alice, "casino bar", member=other))


async def test_a_bar_names_the_one_that_it_replaces_and_can_correct_its_reason(room, mod):
    async def bar(**options):
        return private(await room.type(mod, "casino bar", member=room.bob, **options))

    assert "replaces" not in await bar(reason="spma")
    assert (await bar(reason="spam")).endswith("until lifted · by Mo · spma")
    assert await bar(reason="spam") == "That member is barred already."
    assert (await bar(hours=1)).endswith("until lifted · by Mo · spam")


async def test_both_sides_are_told_what_a_bar_does_to_an_entry(room, mod):
    await room.type(mod, "casino tournament", fee="100", rounds=3)
    lobby, dan = room.channel.history()[-1], room.member("Dan")
    for member in (room.alice, room.bob, room.carol, dan):
        await room.press(member, "Enter", lobby)

    assert "get back the fee of 100" in private(await room.type(mod, "casino bar", member=dan))
    await room.press(mod, "Start", lobby)
    timed = private(await room.type(mod, "casino bar", member=room.bob, hours=1))
    assert "may play out Tournament 1" in timed
    lasting = private(await room.type(mod, "casino bar", member=room.bob))

    lost = "forfeited Tournament 1. The fee of 100 chips stays in the pool."
    assert f"Bob has {lost}" in lasting
    assert f"Bob has {lost}" in map(text_of, room.channel.history(viewer=room.carol))
    balance = private(await room.type(room.bob, "balance"))
    assert (f"You have {lost}" in balance, "In play" in balance) == (True, False)


async def test_help_lists_a_moderators_own_commands(room, mod):
    first = answer_of(await room.type(mod, "help"))
    shown = private(await room.press(mod, "All commands", first))

    assert "/casino void" in shown
    assert "/casino grant" not in shown


async def test_the_log_channel_hears_of_acts_and_of_large_gifts(room, mod, language):
    log, tr = room.guild.create_text_channel("log"), translator_for(language)
    await room.configure(log_channel=log.id, log_gifts_from=100 * CHIP)

    await room.type(room.bob, "give", member=room.carol, amount="99")
    await room.type(room.bob, "give", member=room.carol, amount="100")
    await room.type(mod, "casino bar", member=room.carol, reason="@everyone")
    await room.type(mod, "casino bar", member=room.carol)

    setting, gift, bar = map(text_of, log.history())
    assert f"<#{log.id}>" in setting
    assert all(part in gift for part in ("100", f"({room.bob.id})", f"({room.carol.id})"))
    assert tr("act.bar", member=f"Carol (<@{room.carol.id}>)") in bar
    assert "@everyone" not in bar


@pytest.mark.parametrize("changes", [{"log_channel": 0}, None], ids=["cleared", "reset"])
async def test_the_log_channel_hears_that_it_no_longer_is(room, changes):
    log = room.guild.create_text_channel("log")
    await room.configure(log_channel=log.id)

    host = Caller(room.place, Member(0, ""), "en", "stop")
    await room.services.configuration.configure(host, Place(room.guild.id), changes)
    await room.type(room.alice, "casino bar", member=room.bob)

    _, last = map(text_of, log.history())
    assert ("Log channel: None" if changes else "reset the settings") in last


async def test_the_log_notes_that_its_channel_was_deleted(room):
    await room.configure(log_channel=5)

    await room.services.configuration.channel_deleted(room.guild.id, 5, None, "en")

    assert "found the log channel deleted" in private(await room.type(room.alice, "casino log"))


@pytest.mark.parametrize("is_for_channel", [True, False])
async def test_the_log_names_a_preset(room, is_for_channel):
    panel = await open_panel(room, **{"channel": room.channel} if is_for_channel else {})
    await pick_preset(room, panel, "european")

    assert private(await room.type(room.alice, "casino log")).endswith(" · Preset: European")


async def test_a_ledger_names_its_member_and_a_tournament(room):
    await room.type(room.alice, "casino tournament", fee="100", rounds=3)
    lobby = room.channel.history()[-1]
    await room.press(room.bob, "Enter", lobby)
    await room.press(room.bob, "Withdraw", lobby)

    ledger = private(await room.type(room.alice, "casino ledger", member=room.bob))

    assert ledger.startswith("## Ledger of Bob (")
    assert "−100 · entry fee · Tournament 1" in ledger
    assert "+100 · entry fee returned · Tournament 1" in ledger


async def test_a_ledger_tells_who_what_and_the_balance_after(room):
    await room.type(room.carol, "give", member=room.bob, amount="50")
    for cards in ("T T T T", "T T T 7", "T T 7 T"):
        await room.bet(room.bob, 500, cards)
        await room.press(room.bob, "Stand")

    _, _, *lines = private(await room.type(room.alice, "casino ledger", member=room.bob)).split(
        "\n"
    )

    balances = [line.split()[-1] for line in lines[1::2]]
    assert list(zip(lines[::2], balances, strict=True)) == [
        ("±0 · round lost: none of the stake of 500 came back", "1,050"),
        ("−500 · bet", "1,050"),
        ("+1,000 · round won: the stake of 500 came back, with 500 more", "1,550"),
        ("−500 · bet", "550"),
        ("+500 · push: the stake of 500 came back", "1,050"),
        ("−500 · bet", "550"),
        (f"+50 · gift received from Carol ({room.carol.id})", "1,050"),
        ("+1,000 · starting chips", "1,000"),
    ]
