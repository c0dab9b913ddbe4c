"""The widths are estimates, taken from the demo at 390 pixels."""

import pytest

from bot.game.hand import Action
from bot.ui.components import button
from bot.ui.i18n import translator_for
from bot.ui.views.controls import PHONE_PIXELS, _pixels, two_rows

FULLEST = {
    "moves": "hit stand double split surrender hint join",
    "ace": "insure_half even_money decline other_amount hint join",
    "window": "again_same join deal change solo leave",
    "solo": "again_same change again_for again_for share join",
}


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("screen", FULLEST)
def test_the_fullest_sets_of_buttons_take_two_rows_on_a_phone(language, screen):
    tr = translator_for(language)
    keys = [
        f"{'move' if name in tuple(Action) else 'button'}.{name}"
        for name in FULLEST[screen].split()
    ]

    rows = two_rows([button(tr(key, bet=5000), key) for key in keys])

    widths = [sum(_pixels(each["label"]) for each in row["components"]) - 8 for row in rows]
    assert len(rows) == 2
    assert max(widths) <= PHONE_PIXELS
