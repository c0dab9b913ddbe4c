from datetime import datetime

from bot.clock import DAY, HOUR
from tests.cogs.room import answer_of, buttons_of, private, text_of


async def balance(room, member):
    return answer_of(await room.type(member, "balance"))


async def test_balance_gives_the_rank_and_a_button_that_claims_once(room):
    await room.bet(room.carol, 10, "A 9 T 7")
    shown = await balance(room, room.bob)
    assert "Not on the chips leaderboard.\n🎁 Your daily 500 chips can be claimed now." in text_of(
        shown
    )

    claimed = (await room.press(room.bob, "Claim chips", shown)).response

    assert text_of(claimed).splitlines() == [
        "✅ You claimed your daily 500 chips.",
        "You have 1,500 chips.",
        "Number 1 on the chips leaderboard.",
        f"Your next daily chips come <t:{int(room.clock.now()) + 12 * HOUR}:R>.",
        "Your next 10 hands score points in today's daily ten.",
    ]
    assert buttons_of(claimed) == []
    assert "Number 2 on" in text_of(await balance(room, room.carol))
    assert await room.chips(room.bob) == (1500, 0)


async def test_balance_offers_a_top_up_only_when_it_is_due(room):
    async def go_broke():
        await room.type(room.alice, "casino set", member=room.bob, amount="0", reason="a test")
        return await balance(room, room.bob)

    await room.type(room.bob, "daily")
    shown = await go_broke()
    assert "A top-up of 100 chips can be claimed now" in text_of(shown)
    assert "Of that" not in text_of(shown)
    await room.press(room.bob, "Claim chips", shown)
    await room.type(room.alice, "casino grant", member=room.bob, amount="30", reason="a test")
    assert "You have 130 chips.\nOf that, 100 is a top-up" in text_of(await balance(room, room.bob))

    shown = await go_broke()

    assert f"next top-up comes <t:{int(room.clock.now()) + HOUR}:R>" in text_of(shown)
    assert buttons_of(shown) == []


async def test_a_new_account_or_a_new_member_is_told_when_they_can_give(room):
    joined = room.env.backend.get_member(room.guild.id, room.bob.id).joined_at
    until = int(datetime.fromisoformat(joined).timestamp()) + 90 * DAY

    await room.configure(min_account_days=60)
    told = private(await room.type(room.bob, "give", member=room.carol, amount="1"))
    assert "is too new" in told

    await room.configure(min_member_days=90)
    told = private(await room.type(room.bob, "give", member=room.carol, amount="1"))
    assert f"too new to give chips or pay an entry fee. You can from <t:{until}:f>" in told
