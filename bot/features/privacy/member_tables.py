"""Where a new table of members' data is made known to `/privacy download` and `/privacy delete`.

Give the table `guild_id` and `user_id`, and add a line to `MEMBER_TABLES`. A table that needs more
than that, because a member can have thousands of rows or a deletion must refuse or refund, gets a
function in `download.py` and one in `deletion.py` instead.
`tests/features/privacy/test_member_tables.py` fails for a table that has neither.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from bot.features.leaderboard.best_days import points_in
from bot.features.leaderboard.boards import POINT_BOARDS
from bot.features.points.storage import decode_hands
from bot.store.base import Row, Tx

_OF_MEMBER = "guild_id = ? AND user_id = ?"


@dataclass(frozen=True, kw_only=True)
class MemberTable:
    """An SQL table in which each member has only a few rows."""

    name: str
    download_as: str
    """The key of its rows in the download."""
    columns: tuple[str, ...]
    """What the download shows, sorted by the first. `at` and `*_at` are shown as dates."""
    amounts: tuple[str, ...] = ()
    """The columns that hold hundredths of a chip, which the download shows as chips."""
    keeps_rows: bool = False
    """A deletion moves the rows to an anonymous id instead of deleting them."""
    readable: Callable[[dict[str, Any]], dict[str, Any]] = dict
    """Rewrites a row for the download, where a column holds something that is encoded."""

    async def rows_of(self, tx: Tx, guild_id: int, user_id: int) -> list[Row]:
        sql = f"SELECT {', '.join(self.columns)} FROM {self.name} WHERE {_OF_MEMBER} ORDER BY 1"
        return list(await tx.all(sql, guild_id, user_id))

    async def forget(self, tx: Tx, guild_id: int, user_id: int, anonymous_id: int) -> None:
        if self.keeps_rows:
            sql = f"UPDATE {self.name} SET user_id = ? WHERE {_OF_MEMBER}"
            await tx.run(sql, anonymous_id, guild_id, user_id)
        else:
            await tx.run(f"DELETE FROM {self.name} WHERE {_OF_MEMBER}", guild_id, user_id)


def _readable_score(row: dict[str, Any]) -> dict[str, Any]:
    if row["board"] in POINT_BOARDS:
        row["points"] = points_in(row.pop("score"))
    return row


def _readable_ten(row: dict[str, Any]) -> dict[str, Any]:
    hands = [
        {"round": hand.round_id, "play": hand.play, "points": hand.points}
        for hand in decode_hands(row["hands"])
    ]
    return row | {"hands": hands}


MEMBER_TABLES = [
    MemberTable(
        name="standings",
        download_as="past_seasons",
        columns=("season", "board", "score"),
        amounts=("score",),
        keeps_rows=True,  # so that nobody moves up in a season that is over
        readable=_readable_score,
    ),
    MemberTable(
        name="daily_tens",
        download_as="daily_tens",
        columns=("day", "points", "hands"),
        readable=_readable_ten,
    ),
    MemberTable(
        name="point_scores",
        download_as="points",
        columns=("period", "board", "score"),
        readable=_readable_score,
    ),
    MemberTable(
        name="pruned_seats",
        download_as="pruned_rounds",
        columns=("net",),
        amounts=("net",),
        keeps_rows=True,  # so that the audit still adds up
    ),
    MemberTable(name="drills", download_as="training", columns=("question", "owed")),
]
