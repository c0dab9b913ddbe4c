"""The strategy chart: the best move on average for each total, off the top of a full shoe."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import lru_cache

from bot.game.cards import POINTS, Card, total
from bot.game.hand import Action
from bot.game.rules import Rules
from bot.strategy.counting import CARD_OF
from bot.strategy.openings import Opening, openings_against
from bot.strategy.position import LETTERS, UP_CARDS, Chart, read_chart

ROWS = (
    *(("hard", points) for points in range(4, 21)),
    *(("soft", points) for points in range(13, 21)),
    *(("pair", points) for points in range(1, 11)),
)

_LETTER_OF = {action: letter for letter, action in LETTERS.items()}
_FALLBACKS = {
    Action.DOUBLE: (Action.HIT, Action.STAND),
    Action.SURRENDER: (Action.HIT, Action.STAND, Action.SPLIT),
}


@lru_cache(maxsize=256)
def chart(rules: Rules) -> Chart:
    """Callers share the result, so they must not change it."""
    columns = [_column(rules, up) for up in UP_CARDS]
    return {row: tuple(cells[row] for cells in columns) for row in ROWS}


def chart_move(rules: Rules, hand: tuple[Card, ...], up: Card, legal: Collection[Action]) -> Action:
    """What the chart says, for a tenth of the work: only the column of `up` is solved."""
    cells = _column(rules, CARD_OF[POINTS[up]])
    return read_chart({row: (cells[row],) * len(UP_CARDS) for row in ROWS}, hand, up, legal)


@lru_cache(maxsize=256)
def _column(rules: Rules, up: Card) -> dict[tuple[str, int], str]:
    cells: defaultdict[tuple[str, int], list[Opening]] = defaultdict(list)
    for opening in openings_against(rules, up):
        first, second = opening.hand
        points, soft = total(opening.hand)
        if first == second:
            cells["pair", POINTS[first]].append(opening)
        # A pair speaks for its total only where no other two cards make it.
        if first != second or points in (4, 20):
            unsplit = dict(opening.ev)
            unsplit.pop(Action.SPLIT, None)
            row = ("soft" if soft else "hard", points)
            cells[row].append(opening._replace(ev=unsplit))
    return {row: _cell(cells[row]) for row in ROWS}


def _cell(hands: Iterable[Opening]) -> str:
    worth: defaultdict[Action, float] = defaultdict(float)
    for hand in hands:
        for move, ev in hand.ev.items():
            worth[move] += hand.chance * ev
    best, *others = sorted(worth, key=worth.__getitem__, reverse=True)
    if best not in _FALLBACKS:
        return _LETTER_OF[best]
    fallback = next(move for move in others if move in _FALLBACKS[best])
    return _LETTER_OF[best] + _LETTER_OF[fallback].lower()
