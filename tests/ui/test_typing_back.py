"""Whatever the bot prints as an amount, in any language, can be typed back by any member."""

import discord
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.game.chips import CHIP, MAX_WALLET
from bot.refusal import Refusal
from bot.runtime.catalogs import LANGUAGES
from bot.ui.i18n import Translator

LOCALES = [locale.value for locale in discord.Locale]
HUNDREDTHS = st.one_of(
    st.integers(0, 2 * MAX_WALLET),
    st.integers(0, 2000 * CHIP),
    st.integers(0, 10**6).map(lambda chips: chips * CHIP),
)
NAMES = st.sampled_from(
    ["", "Gems", "gold chips", "ゴールド", "V-Bucks 2", "R$", "монета/монеты/монет", "@ $"]
)
EMOJI = st.sampled_from(["", "💎", "♠️", "1️⃣", "🧑‍🚀", f"<a:{'x' * 32}:{'9' * 19}>"])


def as_shown(markdown):
    return markdown.replace("\\", "")


@pytest.mark.parametrize("typed", ["1 gold bar", "1 Gold Bars", "gold bar 1", "1gold bar"])
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_name_for_one_is_read_too(language, typed):
    assert Translator(language, "gold bar/gold bars").read_amount(typed) == CHIP


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", ["", "gem/gems/gemmen"])
def test_the_name_is_read_in_each_plural_form(language, name):
    tr = Translator(language, name)

    for hundredths in (0, 150, *(chips * CHIP for chips in (1, 2, 5, 21, 10**6))):
        assert Translator("en", name).read_amount(tr._as_chips(hundredths)) == hundredths


@pytest.mark.parametrize("language", LANGUAGES)
@given(st.sampled_from(LOCALES), HUNDREDTHS, NAMES, EMOJI)
def test_a_printed_amount_is_read_as_itself(language, locale, hundredths, name, emoji):
    tr, reader = Translator(language, name, emoji), Translator(locale, name, emoji)

    for printed in (tr._as_chips, tr._as_amount, tr._as_signed):
        assert reader.read_amount(as_shown(printed(hundredths))) == hundredths
    assert reader.read_amount(tr._as_signed(-hundredths)) == -hundredths


@pytest.mark.parametrize("language", LANGUAGES)
@given(HUNDREDTHS, st.sampled_from(LOCALES), st.text("015kme万%., ", max_size=4))
def test_no_reader_and_no_name_for_the_chips_makes_it_another_number(
    language, hundredths, readers_language, name
):
    printed = as_shown(Translator(language, name.strip())._as_chips(hundredths))
    try:
        read = Translator(readers_language, name.strip()).read_amount(printed)
    except Refusal:
        return
    assert read == hundredths
