"""The strategy chart and the chart of winnings."""

from collections.abc import Callable, Sequence

from PIL import Image, ImageDraw

from bot.strategy.position import UP_CARDS, Chart
from bot.ui.art.canvas import png, write

_PAPER, _INK, _FAINT = "#ffffff", "#16181d", "#c9cdd4"
_WINNING, _LOSING = "#3ba55d", "#f2585b"

# The letter tells the move. The fills differ in lightness too, so they survive in grey.
_CELLS = {
    "H": ("#ffffff", _INK),
    "S": ("#ffd84d", _INK),
    "D": ("#14508c", "#ffffff"),
    "P": ("#63c5a5", _INK),
    "R": ("#16181d", "#ffffff"),
}
_CELL_WIDTH, _CELL_HEIGHT, _LABEL_WIDTH, _MARGIN = 64, 42, 110, 14


def _rank(points: int) -> str:
    return "A" if points == 1 else str(points)


def _blocks(chart: Chart) -> list[list[tuple[str, tuple[str, ...]]]]:
    """Hard totals, soft totals and pairs. Hard totals that play alike share a row."""
    runs: list[tuple[int, int, tuple[str, ...]]] = []
    for (kind, points), cells in chart.items():
        if kind == "hard":
            first = runs.pop()[0] if runs and runs[-1][2] == cells else points
            runs.append((first, points, cells))
    return [
        [(f"{first}-{last}" if first < last else str(last), cells) for first, last, cells in runs],
        [(f"A,{p - 11}", cells) for (kind, p), cells in chart.items() if kind == "soft"],
        [(f"{_rank(p)},{_rank(p)}", cells) for (kind, p), cells in chart.items() if kind == "pair"],
    ]


def strategy_picture(chart: Chart) -> bytes:
    blocks = _blocks(chart)
    rows = sum(len(block) + 1 for block in blocks)
    width = _LABEL_WIDTH + len(UP_CARDS) * _CELL_WIDTH + _MARGIN
    image = Image.new("RGB", (width, rows * _CELL_HEIGHT + 4 * _MARGIN), _PAPER)
    pen, top = ImageDraw.Draw(image), 0
    heading = tuple(up.replace("T", "10") for up in UP_CARDS)
    for block in blocks:
        top += _MARGIN
        for label, cells in (("", heading), *block):
            middle = top + _CELL_HEIGHT / 2
            write(pen, (_LABEL_WIDTH - _MARGIN, middle), label, 30, _INK, anchor="rm", bold=1)
            for column, cell in enumerate(cells):
                left = _LABEL_WIDTH + column * _CELL_WIDTH
                fill, ink = _CELLS[cell[0]] if label else (_PAPER, _INK)
                box = (left, top, left + _CELL_WIDTH, top + _CELL_HEIGHT)
                pen.rectangle(box, fill, _FAINT if label else None)
                write(pen, (left + _CELL_WIDTH / 2, middle), cell, 30, ink, bold=1)
            top += _CELL_HEIGHT
    return png(image)


def winnings_picture(amounts: Sequence[int], spell: Callable[[int], str]) -> bytes:
    """A running total from 0, marked with its highest and lowest. It is red if it ends below."""
    width, height, edge = 1440, 600, 90
    line = _LOSING if amounts[-1] < 0 else _WINNING
    image = Image.new("RGB", (width, height), "#23252b")
    pen = ImageDraw.Draw(image)
    low, high = min(amounts), max(amounts)

    def level(amount: int) -> float:
        share = (amount - low) / (high - low) if high > low else 0.5
        return height - edge - share * (height - 2 * edge)

    for amount, offset in ((high, -44), (low, 44)):
        pen.line([(40, level(amount)), (width - 40, level(amount))], "#4e525c", 3)
        # The font has no true minus sign.
        label = ("+" if amount > 0 else "-" if amount else "") + spell(abs(amount))
        write(pen, (40, level(amount) + offset), label, 54, "#dbdee1", anchor="lm")
    for left in range(40, width - 40, 30):
        pen.line([(left, level(amounts[0])), (left + 14, level(amounts[0]))], "#949ba4", 3)
    step = (width - 80) / (len(amounts) - 1)
    points = [(40 + index * step, level(amount)) for index, amount in enumerate(amounts)]
    pen.line(points, line, 8, "curve")
    pen.circle(points[-1], 14, line)
    return png(image.reduce(2))
