"""Run by `test_every_locale.py`, in a copy that has a small catalog for each locale."""

from discord import Locale

from bot.game.chips import CHIP
from bot.runtime.catalogs import catalog
from bot.ui.i18n import translator_for
from tests.standin.live import ADMIN
from tests.wire.conftest import bot, discord, url  # noqa: F401

LOCALES = [locale.value for locale in Locale]


async def test_only_the_languages_that_are_played_in_are_kept(bot):  # noqa: F811
    member = bot.player(locale="ja")

    await member.slash("bj", amount="आधा")
    await member.slash("help")

    assert catalog.cache_info().currsize == len(["en", "ja"])


async def test_a_member_plays_a_hand_in_each(bot, discord):  # noqa: F811
    (daily,) = (each for each in discord.rest.commands if each["name"] == "daily")
    assert len(LOCALES) == 32
    for locale in LOCALES:
        channel = await discord.add_channel(discord.guild_ids[0])
        member = bot.player(locale=locale, channel_id=channel.id)
        await bot.stack(member, "T T T 7")

        table = (await member.slash("blackjack bet", amount="1,000")).message
        await member.press(table, f"Stand {locale}")

        assert "2,000" in (await bot.player(user_id=member.user_id).slash("balance")).message.text
        assert daily["description_localizations"][locale] == f"Daily {locale}"


async def test_an_admin_can_pick_their_own_language_though_a_menu_cannot_hold_all(bot):  # noqa: F811
    admin = bot.player(locale="zh-TW", permissions=ADMIN)
    panel = (await admin.slash("casino settings")).message
    page = (await admin.press(panel, "🪑 Table")).message
    form = (await admin.press(page, "Bets and seats")).form

    assert "taiwan_chinese" in (await admin.submit(form, language=["zh-tw"])).message.text


def test_a_catalog_brings_its_own_way_to_write_and_read_amounts():
    hindi = translator_for("hi")

    assert hindi("leaderboard.score.chips", score=1234567 * CHIP) == "12,34,567 चिप्स"
    assert hindi.read_amount("२ लाख ५ हज़ार") == 205_000 * CHIP


def test_english_that_stands_in_keeps_its_own_plurals():
    assert translator_for("uk")("points.count", count=21) == "21 points"
    assert translator_for("th")("points.count", count=1) == "1 point"
