"""A table speaks the language of whoever is playing at it, and a private hand its reader's."""

from dataclasses import replace

import pytest

from bot.casino.tables.display import Display
from bot.clock import DAY
from tests.wire.group import members

STAND = {"en-US": "Stand", "ja": "スタンド"}


def speaks(message, locale):
    return STAND[locale] in [button.get("label") for button in message.parts]


async def test_one_hand_does_not_set_a_tables_language_for_good(bot):
    ken, ann = members(bot, "Ken", "Ann")
    for member in (replace(ken, locale="ja"), ann, replace(ken, locale="ja")):
        await bot.stack(member, "T T T 7")
        table = (await member.slash("bj", amount="10")).message

        assert speaks(table, member.locale)
        await member.press(table, STAND[member.locale])
        await bot.wait(DAY)

    assert "Place your bets" in (await ann.slash("blackjack table")).message.text


async def test_a_group_gets_its_most_common_language_and_each_hand_its_own(bot, discord):
    ann, *others = members(bot, "Ann", "Ken", "Yui")
    group = [ann, *(replace(each, locale="ja") for each in others)]
    await bot.stack(ann, "T T T T T T T 7")
    await ann.slash("blackjack table")
    for member in group:
        await member.slash("bj", amount="10")
    await bot.wait(15)

    assert speaks(discord.table_in(ann.channel_id), "ja")
    assert [speaks(member.hand, member.locale) for member in group] == [True] * 3


@pytest.mark.parametrize(("is_public", "locale"), [(False, "ja"), (True, "en-US")])
async def test_a_servers_language_does_not_reach_a_private_solo_hand(bot, is_public, locale):
    ken = bot.player(locale="ja")
    await bot.configure(language="en", public_solo=is_public)
    await bot.stack(ken, "T T T 7", solo=True)

    assert speaks((await ken.slash("blackjack solo", amount="10")).message, locale)


@pytest.mark.parametrize(
    ("players", "spoken"),
    [("ja en", "en"), ("ja de", "ja"), ("de en de", "de"), ("", "en")],
)
def test_a_tie_leaves_the_table_as_it_is(players, spoken):
    display = Display("en")

    display.follow_players(players.split(" "))

    assert display.language == spoken


@pytest.mark.parametrize(("locale", "typed"), [("nl", "1.000"), ("nl", "1,000"), ("tr", "1,0k")])
async def test_a_client_with_no_catalog_still_has_its_own_numbers(bot, locale, typed):
    member = bot.player(locale=locale)
    await bot.stack(member, "T T T 7")

    await member.slash("bj", amount=typed)

    assert await bot.chips(member) == (0, 1000)
