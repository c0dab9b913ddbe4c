from unittest.mock import Mock

from tests.cogs.room import private


async def test_the_chips_name_and_emoji_can_be_typed_in_a_gift_or_a_grant(room):
    await room.configure(chip_name="gold bars", chip_emoji="💎", min_account_days=0)

    await room.type(room.alice, "casino grant", member=room.bob, amount="💎2k", reason="-")
    shown = private(await room.type(room.bob, "balance"))
    await room.type(room.bob, "give", member=room.carol, amount="💎 1,500 gold bars")

    assert "💎 3,000 gold bars" in shown
    assert await room.chips(room.carol) == (2500, 0)


async def test_only_text_that_may_name_the_chips_costs_a_read(room, monkeypatch):
    await room.configure(chip_name="gems")
    await room.bet(room.bob, 10, "T T T 7")
    monkeypatch.setattr(room.db, "read", reads := Mock(wraps=room.db.read))

    async def cost_of(typed):
        reads.reset_mock()
        await room.bet(room.bob, typed)
        return reads.call_count

    await cost_of("10")
    assert await cost_of("10") == await cost_of("1k") == await cost_of("10 gems") - 1
