import pytest

from tests.standin.live import LiveBot


async def offered(member, typed="", command="blackjack bet"):
    return {c["name"]: c["value"] for c in await member.autocomplete(command, amount=typed)}


@pytest.mark.parametrize("command", ["blackjack bet", "bj", "blackjack solo"])
async def test_a_member_is_offered_their_last_bet_half_and_all(bot, command):
    ann = bot.player()
    await bot.configure(chip_name="gems")
    await bot.stack(ann, "T T T 7")
    await ann.press((await ann.slash("bj", amount="200 gems")).message, "Stand")

    assert await offered(ann, "0.5k gems", command) == {
        "Bet 500": "500",
        "Last bet: 200": "200",
        "Half: 600": "600",
        "All: 1,200": "1200",
    }


async def test_the_offers_are_in_the_members_language(bot):
    assert next(iter(await offered(bot.player(locale="ja"), "五百"))) == "500をベット"


async def test_nothing_is_offered_where_any_bet_would_be_refused(bot):
    ann = bot.player()
    bob = bot.player(channel_id=ann.channel_id)
    await bot.configure(solo="off", seats=1)
    assert await offered(ann)
    assert await offered(ann, command="blackjack solo") == {}

    await bot.stack(ann, "T T T 7")
    await ann.slash("bj", amount="10")
    await bob.slash("bj", amount="10")
    assert await offered(bob)
    assert await offered(bot.player(channel_id=ann.channel_id)) == {}

    await bot.configure(play_channels=(ann.channel_id,))
    assert await offered(bot.player()) == {}


async def test_typing_has_a_rate_limit_of_its_own(discord, url):
    async with LiveBot(discord, url, rate_limit=3) as bot:
        ann = bot.player()
        await bot.stack(ann, "T T T 7")

        answers = [bool(await offered(ann, "1")) for _ in range(4)]
        await ann.slash("bj", amount="10")

        assert answers == [True, True, True, False]
        assert await bot.chips(ann) == (990, 10)
