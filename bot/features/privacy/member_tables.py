"""Where a new table of members' data is made known to `/privacy download` and `/privacy delete`.

Give the table `guild_id` and `user_id`, and add a line to `MEMBER_TABLES`. A table that needs more
than that, because a member can have thousands of rows or a deletion must refuse or refund, gets a
function in `download.py` and one in `deletion.py` instead.
`tests/features/privacy/test_member_tables.py` fails for a table that has neither.
"""

from dataclasses import dataclass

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

    async def rows_of(self, tx: Tx, guild_id: int, user_id: int) -> list[Row]:
        sql = f"SELECT {', '.join(self.columns)} FROM {self.name} WHERE {_OF_MEMBER} ORDER BY 1"
        return list(await tx.all(sql, guild_id, user_id))

    async def forget(self, tx: Tx, guild_id: int, user_id: int, anonymous_id: int) -> None:
        if self.keeps_rows:
            sql = f"UPDATE {self.name} SET user_id = ? WHERE {_OF_MEMBER}"
            await tx.run(sql, anonymous_id, guild_id, user_id)
        else:
            await tx.run(f"DELETE FROM {self.name} WHERE {_OF_MEMBER}", guild_id, user_id)


MEMBER_TABLES = [
    MemberTable(
        name="standings",
        download_as="past_seasons",
        columns=("season", "board", "score"),
        amounts=("score",),
        keeps_rows=True,  # so that nobody moves up in a season that is over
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
