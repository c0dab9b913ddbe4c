"""What the pictures share."""

from functools import cache
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """Pillow's own, so the pictures are the same on a host with no fonts."""
    return ImageFont.load_default(size)


def write(
    pen: ImageDraw.ImageDraw,
    at: tuple[float, float],
    text: str,
    size: int,
    colour: str,
    *,
    anchor: str = "mm",
    bold: float = 0,
) -> None:
    pen.text(at, text, colour, _font(size), anchor, stroke_width=round(bold), stroke_fill=colour)


def text_width(text: str, size: int) -> float:
    return _font(size).getlength(text)


def png(image: Image.Image) -> bytes:
    buffer = BytesIO()
    image.save(buffer, "PNG", compress_level=3)  # a third quicker than the default, for 3 KB more
    return buffer.getvalue()
