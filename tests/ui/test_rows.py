"""The widths are estimates, taken from the demo at 390 pixels."""

import pytest

from bot.runtime.catalogs import LANGUAGES
from bot.ui.components import button
from bot.ui.i18n import translator_for
from bot.ui.views.controls import PHONE_PIXELS, _pixels, two_rows

FULLEST = {
    "moves": "move.hit move.stand move.double move.split move.surrender hint join",
    "ace": "insure_half move.even_money move.decline other_amount hint join",
    "lone_ace": "insure move.decline other_amount hint join",
    "window": "again_same join deal change solo leave",
    "solo": "again_same change again_for again_for share join",
}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("screen", FULLEST)
def test_the_fullest_sets_of_buttons_take_two_rows_on_a_phone(language, screen):
    tr = translator_for(language)
    keys = [key if "." in key else f"button.{key}" for key in FULLEST[screen].split()]

    rows = two_rows([button(tr(key, bet=5000, price=2500), key) for key in keys])

    labels = [[each["label"] for each in row["components"]] for row in rows]
    widths = [sum(map(_pixels, row)) - 8 for row in labels]
    assert len(rows) == 2
    assert max(widths) <= PHONE_PIXELS, f"Shorten some of {labels}"
