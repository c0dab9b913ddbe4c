"""Card faces. As emoji they are 22 to 48 pixels high, so each is one large rank and one suit."""

from functools import cache
from math import cos, pi, sin

from PIL import Image, ImageDraw

from bot.ui.art.canvas import png, write
from bot.ui.card_emoji import BACK

EMOJI_SIZE = 128
_SIZE = 384
"""Drawn large and scaled down, for smooth edges."""
_CARD = (42, 3, _SIZE - 42, _SIZE - 3)
_RED, _BLACK, _NAVY = "#d21f2c", "#16181d", "#27408b"
_SUIT_CENTRE, _SUIT_RADIUS = (_SIZE / 2, 280), 78

_Outline = list[tuple[float, float]]


def _loop(steps: int = 120) -> list[float]:
    return [2 * pi * step / steps for step in range(steps)]


def _heart() -> _Outline:
    return [
        (sin(t) ** 3, -(13 * cos(t) - 5 * cos(2 * t) - 2 * cos(3 * t) - cos(4 * t) + 2.5) / 15)
        for t in _loop()
    ]


def _disc(x: float, y: float) -> _Outline:
    return [(x + 0.46 * cos(t), y + 0.46 * sin(t)) for t in _loop()]


_STEM = [(0.0, -0.3), (-0.1, 0.6), (-0.36, 1.0), (0.36, 1.0), (0.1, 0.6)]
_SUITS: dict[str, list[_Outline]] = {
    "H": [_heart()],
    "D": [[(0, -1.05), (0.82, 0), (0, 1.05), (-0.82, 0)]],
    "S": [[(0.95 * x, -0.85 * y - 0.2) for x, y in _heart()], _STEM],
    "C": [_disc(0, -0.55), _disc(-0.52, 0.2), _disc(0.52, 0.2), _disc(0, -0.1), _STEM],
}


@cache
def card_picture(face: str) -> bytes:
    return png(card_image(face, EMOJI_SIZE))


def card_image(face: str, size: int) -> Image.Image:
    """The card in the middle of a clear square."""
    image = Image.new("RGBA", (_SIZE, _SIZE), "#ffffff00")
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle(_CARD, 36, "white", "#8a8f99", 6)  # the edge is for light themes
    if face == BACK:
        _draw_back(pen)
    else:
        colour = _RED if face[1] in "HD" else _BLACK
        write(pen, (_SIZE / 2, 104), face[0].replace("T", "10"), 190, colour, bold=7)
        _draw_suit(pen, face[1], _SUIT_CENTRE, _SUIT_RADIUS, colour)
    return image.resize((size, size), Image.Resampling.LANCZOS)


def _draw_suit(
    pen: ImageDraw.ImageDraw, suit: str, centre: tuple[float, float], radius: float, colour: str
) -> None:
    for outline in _SUITS[suit]:
        pen.polygon([(centre[0] + x * radius, centre[1] + y * radius) for x, y in outline], colour)


def _draw_back(pen: ImageDraw.ImageDraw) -> None:
    left, top, right, bottom = _CARD
    pen.rounded_rectangle((left + 22, top + 22, right - 22, bottom - 22), 20, _NAVY)
    for across in (-1, 0, 1):
        for down in (-1.5, -0.5, 0.5, 1.5):
            centre = (_SIZE / 2 + 72 * across, _SIZE / 2 + 76 * down)
            _draw_suit(pen, "D", centre, 32, "#7f9be6")
