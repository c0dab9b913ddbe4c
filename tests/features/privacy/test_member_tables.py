"""Every column of the schema that names members is known to the download and to the deletion.

If a new table fails here, see `bot/features/privacy/member_tables.py`.
"""

import json
import re

import pytest

from tests.support.casino import ANN, BOB, CAT, GUILD, Casino

MAY_NAME_MEMBERS = re.compile(r".+_(ids?|by)|(.+_)?(member|user|owner|winner)s?")
NOT_MEMBERS = {
    *("guild_id", "channel_id", "parent_id", "category_id", "message_id", "role_id"),
    *("target_id", "round_id", "event_id", "shard_ids"),
}
"""Any other id is taken for a member's."""

ONLY_DURING_AN_IMPORT = {"pending_balances.user_id"}
"""An import pauses its server, deletions included, and empties the table before it ends."""
KEPT_AFTER_DELETION = {"admin_acts.admin_id"}
"""What an admin did stays in the log under their name, as `docs/privacy.md` says."""

SAMPLE_VALUES = {
    "announcements": {"members": json.dumps([ANN]), "facts": "{}"},
    "point_scores": {"board": "points"},
    "role_grants": {"purpose": "shop", "state": "ended"},
    "transfers": {"direction": "in", "state": "done"},
}
"""For the columns of a made-up row in which a small number would not be valid."""


@pytest.fixture
async def casino(tmp_path):
    """SQLite alone, since both databases have one schema. Made-up rows would fail an audit."""
    async with Casino(str(tmp_path / "blackjack.db")) as casino:
        await casino.deal("T T T T T 7", ANN, BOB)
        await casino.play(ANN, "stand")
        await casino.play(BOB, "stand")
        yield casino


async def member_columns(casino) -> list[tuple[str, str]]:
    columns = await casino.rows(
        "SELECT t.name, c.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c"
        " WHERE t.type = 'table'"
    )
    return [
        (table, column)
        for table, column in columns
        if MAY_NAME_MEMBERS.fullmatch(column)
        and column not in NOT_MEMBERS
        and f"{table}.{column}" not in ONLY_DURING_AN_IMPORT
    ]


async def names_ann(casino, table, column) -> bool:
    return bool(await casino.rows(f"SELECT 1 FROM {table} WHERE {column} LIKE '%{ANN.id}%'"))


async def make_up_row(casino, table, column, number) -> None:
    required = await casino.rows(
        'SELECT name FROM pragma_table_info(?) WHERE "notnull" AND dflt_value IS NULL', table
    )
    row = {name: number for (name,) in required} | {column: ANN.id} | SAMPLE_VALUES.get(table, {})
    if "guild_id" in await casino.db.read(lambda tx: tx.column_names(table)):
        row["guild_id"] = GUILD
    await casino.db.write(GUILD, lambda tx: tx.insert(table, **row))


async def download_reads(casino, table, column) -> bool:
    """Ann's download must change while her rows belong to somebody else."""
    replace = f"UPDATE {table} SET {column} = REPLACE({column}, ?, ?)"
    with_rows = await casino.download(ANN)
    await casino.execute(replace, ANN.id, CAT.id)
    without_rows = await casino.download(ANN)
    await casino.execute(replace, CAT.id, ANN.id)
    return with_rows != without_rows


async def overlooked(casino) -> list[str]:
    columns, found = await member_columns(casino), []
    for number, (table, column) in enumerate(columns, 1):
        if not await names_ann(casino, table, column):
            await make_up_row(casino, table, column, number)
        if not await download_reads(casino, table, column):
            found.append(f"the download leaves out {table}.{column}")
    await casino.privacy.delete(casino.caller(ANN))
    for table, column in columns:
        if await names_ann(casino, table, column) != (f"{table}.{column}" in KEPT_AFTER_DELETION):
            found.append(f"the deletion overlooks {table}.{column}")
    return found


async def test_download_and_deletion_know_every_column_that_names_members(casino):
    assert await overlooked(casino) == []


@pytest.mark.parametrize("column", ["user_id", "rival_id", "invited_by"])
async def test_a_new_table_that_they_do_not_know_is_found(casino, column):
    await casino.execute(f"CREATE TABLE pets (guild_id BIGINT NOT NULL, {column} BIGINT NOT NULL)")

    assert await overlooked(casino) == [
        f"the download leaves out pets.{column}",
        f"the deletion overlooks pets.{column}",
    ]
