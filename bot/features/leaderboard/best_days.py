"""A score on a board of points: one integer that sorts by the best days, and then by the next ones.

An index can then rank members, tie-break included, exactly as it does on the other boards.
"""

from collections.abc import Iterable

BEST_DAYS = 5
TIE_BREAK_DAYS = 11
"""As many as fit in a database's integer."""
_BITS_A_DAY = 5
"""A day has at most 30 points. It is stored as one more, so that 0 points beat a day not played."""


def score_of(days: Iterable[int]) -> int:
    best_first = sorted(days, reverse=True)
    score = sum(best_first[:BEST_DAYS])
    for place in range(BEST_DAYS, BEST_DAYS + TIE_BREAK_DAYS):
        score = score << _BITS_A_DAY | (best_first[place] + 1 if place < len(best_first) else 0)
    return score


def points_in(score: int) -> int:
    return score >> _BITS_A_DAY * TIE_BREAK_DAYS
