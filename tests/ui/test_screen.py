"""What `bot/ui/screen.py` relies on in discord.py, and the small parts beside it."""

from io import BytesIO

import pytest
from discord.http import handle_message_parameters
from PIL import Image

from bot.ui import escape
from bot.ui.art.cards import card_picture
from bot.ui.card_emoji import ALL_FACES
from bot.ui.components import labelled, text, text_box
from bot.ui.screen import Modal, Screen
from bot.ui.throttle import Throttle

COMPONENTS_V2 = 1 << 15


async def test_discord_py_sends_our_components_as_they_are_and_stores_nothing():
    field = labelled("How much?", text_box("amount", limit=9))
    screen, form = Screen(text("Hello"), None), Modal("Bet", "bj:joined", field)

    payload = handle_message_parameters(view=screen.view()).payload

    assert (payload["components"], payload["flags"]) == ([text("Hello")], COMPONENTS_V2)
    assert form.to_dict() == {"title": "Bet", "custom_id": form.custom_id, "components": [field]}
    assert form.custom_id.startswith("bj:joined#")
    assert screen.view().is_finished()
    assert form.is_finished()


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("<@123>", "\\<\u200b@\u200b123\\>"),
        ("https://a.example", "https\\://a.example"),
        ("a\n# b", "a \\# b"),
        ("\u202eabc", "abc"),
        ("||x|| :joy:", "\\|\\|x\\|\\| \\:joy\\:"),
        ("x" * 19 + "**", "x" * 19 + "…"),
        ("山田\u3000太郎", "山田 太郎"),
        ("\u200d \u200c", ""),
        ("x" * 17 + "👩\u200d🚀!", "x" * 17 + "👩…"),
    ],
)
def test_a_name_stays_text(typed, shown):
    assert escape.plain(typed) == shown


@pytest.mark.parametrize(
    "name",
    [
        "👩\u200d🚀 Ann",
        "❤\ufe0f\u200d🔥",
        "علی\u200cرضا",
        "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
        "\U0001fae9",  # an emoji of 2024
    ],
)
def test_a_name_keeps_its_spelling(name):
    assert escape.plain(name).strip("\u2068\u2069") == name


def test_every_face_is_a_different_picture_within_discords_limits():
    pictures = {card_picture(face) for face in ALL_FACES}

    assert len(pictures) == 53
    assert {Image.open(BytesIO(picture)).size for picture in pictures} == {(128, 128)}
    assert max(map(len, pictures)) < 256 * 1024


def test_the_throttles_window_slides():
    now = 0
    throttle = Throttle(2, lambda: now)

    allowed = []
    for now in (0, 9, 9.9, 10, 11, 19, 19.5, 40):  # noqa: B007
        allowed.append(throttle.allows(1))

    assert allowed == [1, 1, 0, 1, 0, 1, 0, 1]
