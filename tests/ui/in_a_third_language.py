"""Run by `test_third_language.py`, in a copy that has the catalogs of `tests/data/locales/`."""

import pytest

from bot.casino.bank.amounts import Share
from bot.game.chips import CHIP
from bot.ui.i18n import translator_for
from tests.support.casino import refused
from tests.wire.conftest import bot, discord, url  # noqa: F401


@pytest.mark.parametrize(
    ("locale", "chips", "written"),
    [
        ("pt-BR", 1234.5, "1.234,5 fichas"),
        ("ru", 21, "21 фишка"),
        ("ru", 22, "22 фишки"),
        ("ru", 1025, "1\u00a0025 фишек"),
        ("hi", 1234567, "12,34,567 चिप्स"),
    ],
)
def test_chips_are_written_by_the_languages_rules(locale, chips, written):
    assert translator_for(locale)("leaderboard.score.chips", score=chips * CHIP) == written


@pytest.mark.parametrize(
    ("locale", "typed", "amount"),
    [
        ("pt-BR", "1.000", 1000 * CHIP),
        ("pt-BR", "R$ 2,50", 250),
        ("pt-BR", "1,5 mil", 1500 * CHIP),
        ("pt-BR", "Metade", Share.HALF),
        ("ru", "2,5к", 2500 * CHIP),
        ("ru", "ВСЁ", Share.ALL),
        ("hi", "२ लाख ५ हज़ार", 205_000 * CHIP),
        ("en-US", "tudo", Share.ALL),
    ],
)
def test_amounts_are_read_in_its_words_and_marks(locale, typed, amount):
    assert translator_for(locale).read_amount(typed) == amount


@pytest.mark.parametrize(("locale", "typed"), [("pt-BR", "1,000"), ("ru", "1.000")])
def test_another_languages_thousands_are_not_guessed_at(locale, typed):
    with refused("amount_ambiguous"):
        translator_for(locale).read_amount(typed)


@pytest.mark.parametrize(
    ("locale", "name", "half", "balance"),
    [
        ("pt-BR", "saldo", "metade", "1.500 fichas"),
        ("ru", "баланс", "половина", "1\u00a0500 фишек"),
        ("hi", "बैलेंस", "आधा", "1,500 चिप्स"),
    ],
)
async def test_a_member_plays_a_hand(bot, discord, locale, name, half, balance):  # noqa: F811
    member = bot.player(locale=locale)
    await bot.stack(member, "T T T 7")

    table = (await member.slash("blackjack bet", amount=half)).message
    await member.press(table, "Stand")

    assert balance in (await member.slash("balance")).message.text
    (command,) = (each for each in discord.rest.commands if each["name"] == "balance")
    assert command["name_localizations"][locale] == name
