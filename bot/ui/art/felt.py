"""A settled round on felt, for Share. It holds only cards and figures, so it needs no fonts."""

from collections.abc import Sequence
from functools import cache
from math import ceil
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageOps

from bot.game.cards import Card, total
from bot.ui.art.canvas import png, text_width, write
from bot.ui.art.cards import card_image

WIDTH = 900
_FELT, _SHADE, _RAIL = "#1f8b4c", "#0b4425", "#3b2415"
_GOLD, _WHITE, _PLAQUE, _CHIP = "#ffd84d", "#ffffff", "#0a2f1b", "#d21f2c"
_WON, _LOST = "#7dffa8", "#ff9a9a"
_MARGIN, _CARD_HEIGHT, _BANNER_HEIGHT, _STAKE_HEIGHT, _TOTAL_WIDTH = 44, 176, 170, 84, 96
_CARD_STEP = 0.84
"""The distance from one card to the next, as a share of their height."""
_MOST_SIDE_BY_SIDE = 3
"""Split hands of more cards than this get a row each, or they would be too small to read."""


class HandOnFelt(NamedTuple):
    cards: tuple[Card, ...]
    stake: str
    net: int


def round_picture(
    dealer: tuple[Card, ...], hands: Sequence[HandOnFelt], won: str, net: int, *, is_cheered: bool
) -> bytes:
    """`won` is `net` as the channel's language writes it."""
    is_paired = len(hands) > 1 and all(len(hand.cards) <= _MOST_SIDE_BY_SIDE for hand in hands)
    columns, row_height = 2 if is_paired else 1, _CARD_HEIGHT + _STAKE_HEIGHT
    hands_top = _MARGIN + _CARD_HEIGHT + _BANNER_HEIGHT
    height = hands_top + ceil(len(hands) / columns) * row_height + _MARGIN // 2
    image = _felt(height, _GOLD if is_cheered else _RAIL)
    pen, room = ImageDraw.Draw(image), (WIDTH - 2 * _MARGIN) / columns

    _draw_hand(image, dealer, (WIDTH / 2, _MARGIN), WIDTH - 2 * _MARGIN, _WHITE)
    colour = _GOLD if is_cheered else _colour_of(net)
    _draw_banner(pen, _plain(won), hands_top - _BANNER_HEIGHT / 2, colour)
    for place, hand in enumerate(hands):
        row, column = divmod(place, columns)
        in_row = min(columns, len(hands) - row * columns)
        centre, top = WIDTH / 2 + (column - (in_row - 1) / 2) * room, hands_top + row * row_height
        _draw_hand(image, hand.cards, (centre, top), room - 16, _colour_of(hand.net))
        _draw_stake(pen, _plain(hand.stake), (centre, top + _CARD_HEIGHT + _STAKE_HEIGHT / 2 - 4))
    return png(image)


def _plain(figure: str) -> str:
    """Pillow's own font lacks the true minus sign and the narrow spaces that group digits."""
    return " ".join(figure.replace("−", "-").removeprefix("±").split())


def _colour_of(net: int) -> str:
    return _WON if net > 0 else _LOST if net else _WHITE


def _felt(height: int, rail: str) -> Image.Image:
    light = Image.radial_gradient("L").resize((WIDTH, height), Image.Resampling.BILINEAR)
    image = ImageOps.colorize(light, _FELT, _SHADE)
    ImageDraw.Draw(image).rounded_rectangle((-20, -20, WIDTH + 19, height + 19), 60, None, rail, 34)
    return image


@cache
def _card(face: Card) -> Image.Image:
    return card_image(face, _CARD_HEIGHT)


def _draw_hand(
    image: Image.Image,
    cards: Sequence[Card],
    top_centre: tuple[float, float],
    room: float,
    colour: str,
) -> None:
    """Cards shrink to fit and never overlap, since their ranks are in the middle."""
    size = int(min(_CARD_HEIGHT, (room - _TOTAL_WIDTH) / (len(cards) * _CARD_STEP)))
    step, middle = size * _CARD_STEP, top_centre[1] + _CARD_HEIGHT / 2
    left = top_centre[0] - (len(cards) * step + _TOTAL_WIDTH) / 2
    for place, face in enumerate(cards):
        card = _card(face).resize((size, size), Image.Resampling.LANCZOS)
        image.paste(
            card, (round(left + (place + 0.5) * step - size / 2), int(middle - size / 2)), card
        )
    pen, centre = ImageDraw.Draw(image), (left + len(cards) * step + _TOTAL_WIDTH / 2 + 4, middle)
    pen.circle(centre, 42, _PLAQUE)
    write(pen, centre, str(total(tuple(cards)).points), 48, colour, bold=1)


def _draw_banner(pen: ImageDraw.ImageDraw, won: str, middle: float, colour: str) -> None:
    size, centre = 104, WIDTH / 2
    size = min(size, int(size * (WIDTH - 4 * _MARGIN) / text_width(won, size)))
    half = text_width(won, size) / 2 + 44
    pen.line((_MARGIN, middle, WIDTH - _MARGIN, middle), colour, 3)
    pen.rounded_rectangle(
        (centre - half, middle - 62, centre + half, middle + 62), 62, _PLAQUE, colour, 4
    )
    write(pen, (centre, middle), won, size, colour, bold=2)


def _draw_stake(pen: ImageDraw.ImageDraw, stake: str, centre: tuple[float, float]) -> None:
    size, radius, gap = 46, 27, 14
    x, y = centre[0] - (text_width(stake, size) + gap) / 2, centre[1]
    pen.circle((x, y), radius, _CHIP)
    for angle in range(0, 360, 60):
        pen.arc((x - radius, y - radius, x + radius, y + radius), angle, angle + 26, _WHITE, 8)
    pen.circle((x, y), radius - 13, None, _WHITE, 2)
    write(pen, (x + radius + gap, y), stake, size, _WHITE, anchor="lm", bold=1)
