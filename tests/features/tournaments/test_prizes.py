from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.features.tournaments.prizes import share


@pytest.mark.parametrize(
    ("pool", "entrants", "stacks", "won"),
    [
        (300, 3, [9, 5, 1], [300, 0, 0]),
        (400, 4, [9, 5, 2, 1], [280, 120, 0, 0]),
        (800, 8, [9, 8, 7, 6, 5, 4, 3, 2], [400, 240, 160, 0, 0, 0, 0, 0]),
        (400, 4, [9, 9, 2, 1], [200, 200, 0, 0]),
        (400, 4, [9, 5, 5, 5], [280, 40, 40, 40]),
        (100, 3, [5, 5, 5], [34, 33, 33]),
        (800, 8, [9, 8], [560, 240]),
    ],
    ids=["three", "four", "eight", "tie for first", "tie past the prizes", "odd", "forfeits"],
)
def test_shares(pool, entrants, stacks, won):
    assert share(pool, entrants, stacks) == won


@given(
    st.integers(0, 10**13), st.lists(st.integers(0, 4), min_size=1, max_size=70), st.integers(0, 9)
)
def test_the_whole_pool_is_paid_and_a_larger_stack_never_wins_less(pool, stacks, forfeits):
    stacks.sort(reverse=True)

    won = share(pool, len(stacks) + forfeits, stacks)

    assert sum(won) == pool
    assert all(a >= b >= 0 for a, b in pairwise(won)) or pool < 100 * len(stacks)
    for stack in set(stacks):
        tied = [prize for prize, other in zip(won, stacks, strict=True) if other == stack]
        assert max(tied) - min(tied) <= 1
