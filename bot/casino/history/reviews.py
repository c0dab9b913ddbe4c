"""The part of a member's statistics that the coach works out after their rounds are over."""

from typing import NamedTuple

from bot.store.base import Tx


class Review(NamedTuple):
    """What a run of rounds adds to `Stats`."""

    last_round: int
    rounds: int
    net: int
    decisions: int
    best_decisions: int
    expected: float
    given_up: float


async def add_review(tx: Tx, guild_id: int, user_id: int, after_round: int, review: Review) -> bool:
    """Add a review. Return False if another review, a new season or a deletion came first."""
    changed = await tx.run(
        """UPDATE stats SET reviewed_to = ?, reviewed_rounds = reviewed_rounds + ?,
            reviewed_net = reviewed_net + ?, decisions = decisions + ?,
            best_decisions = best_decisions + ?, expected = expected + ?, given_up = given_up + ?
        WHERE guild_id = ? AND user_id = ? AND reviewed_to = ?""",
        *(*review, guild_id, user_id, after_round),
    )
    return bool(changed)


async def count_rounds_after(tx: Tx, guild_id: int, user_id: int, round_id: int) -> int:
    """Count the member's rounds after `round_id` that have not been pruned."""
    sql = "SELECT count(*) FROM seats WHERE guild_id = ? AND user_id = ? AND round_id > ?"
    return await tx.integer(sql, guild_id, user_id, round_id)
