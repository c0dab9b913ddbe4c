from tests.cogs.room import private


async def test_the_chips_name_and_emoji_can_be_typed_in_a_gift_or_a_grant(room):
    await room.configure(chip_name="gold bars", chip_emoji="💎", min_account_days=0)

    await room.type(room.alice, "casino grant", member=room.bob, amount="💎2k", reason="-")
    shown = private(await room.type(room.bob, "balance"))
    await room.type(room.bob, "give", member=room.carol, amount="💎 1,500 gold bars")

    assert "💎 3,000 gold bars" in shown
    assert await room.chips(room.carol) == (2500, 0)
