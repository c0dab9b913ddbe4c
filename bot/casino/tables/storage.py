"""Loading and saving tables. The only writer of `tables` and `table_members`."""

from collections.abc import AsyncIterator, Mapping, Sequence
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

from bot.casino.tables.table import SHARED, Status, Table, TableKey
from bot.refusal import Refusal
from bot.runtime.caller import Place
from bot.runtime.shards import Shards
from bot.store.base import Row, Tx, placeholders
from bot.store.commits import Commit

_TABLE = TypeAdapter(Table)
_SELECT = "SELECT state, message_id FROM tables"
_BY_KEY = "guild_id = ? AND channel_id = ? AND slot = ?"
_IN_REACH = f"""{_SELECT} WHERE channel_id = ? AND slot = {SHARED} UNION ALL
    SELECT state, message_id FROM table_members AS named CROSS JOIN tables
    WHERE named.guild_id = ? AND user_id = ? AND named.channel_id = ? AND named.slot <> {SHARED}
        AND tables.channel_id = named.channel_id AND tables.slot = named.slot"""
"""With `slot IN (…)`, SQLite would build a temporary index for every bet."""
_PLAYED_FROM_WALLETS = "guild_id = ? AND status <> ? AND slot >= 0"
"""A tournament voids, winds up and audits its own tables."""


class TableSaved(NamedTuple):
    table: Table
    is_minor: bool
    """The change is not worth one of the channel's few edits."""


def saved_tables(commit: Commit) -> list[TableSaved]:
    """The tables that a commit saved, each as it was last saved."""
    notes = commit.of(TableSaved)
    return notes if len(notes) < 2 else list({note.table.key: note for note in notes}.values())


def encode_table(table: Table) -> str:
    return _TABLE.dump_json(table, exclude_defaults=True).decode()


def decode_table(state: str, message_id: int | None = None) -> Table:
    try:
        table = _TABLE.validate_json(state)
    except ValidationError as error:
        # Pydantic's own message quotes its input, secrets and all.
        faults = [(*fault["loc"], fault["type"]) for fault in error.errors()]
        raise ValueError(f"a stored table cannot be read: {faults}") from None
    table.display.message_id, table.listed = message_id, table.members
    return table


async def _select(tx: Tx, where: str, *values: object) -> list[Table]:
    return [decode_table(*row) for row in await tx.all(f"{_SELECT} WHERE {where}", *values)]


async def find_table(tx: Tx, key: TableKey) -> Table | None:
    rows = await tx.all(f"{_SELECT} WHERE {_BY_KEY}", *key)
    return decode_table(*rows[0]) if rows else None


async def tables_in_reach(tx: Tx, place: Place, user_id: int) -> list[Table]:
    """A channel's own table, and any other there that names the member."""
    rows = await tx.all(_IN_REACH, place.channel_id, place.guild_id, user_id, place.channel_id)
    return [decode_table(*row) for row in rows]


async def tables_naming(tx: Tx, guild_id: int, *user_ids: int) -> list[Table]:
    return await _select(
        tx,
        f"""(channel_id, slot) IN (SELECT channel_id, slot FROM table_members WHERE guild_id = ?
            AND user_id IN ({placeholders(len(user_ids))})) ORDER BY channel_id, slot""",
        *(guild_id, *user_ids),
    )


async def unclosed_tables(tx: Tx, guild_id: int) -> list[Table]:
    where = f"{_PLAYED_FROM_WALLETS} ORDER BY channel_id, slot"
    return await _select(tx, where, guild_id, Status.CLOSED.value)


async def live_tables(tx: Tx, guild_id: int, limit: int) -> list[Table]:
    where = f"{_PLAYED_FROM_WALLETS} AND status <> ? ORDER BY channel_id, slot LIMIT ?"
    return await _select(tx, where, guild_id, Status.CLOSED.value, Status.RESTING.value, limit)


async def tournament_tables(tx: Tx, channel_id: int) -> list[Table]:
    """The tables of the tournament that is under way."""
    tables = await _select(tx, "channel_id = ? AND slot < 0 ORDER BY slot DESC", channel_id)
    return [table for table in tables if not table.outlived_tournament]


async def undecoded_tables(tx: Tx, guild_id: int) -> Sequence[Row]:
    """The channel and state of each table that is not closed, for the audit to decode."""
    return await tx.all(
        f"SELECT channel_id, state FROM tables WHERE {_PLAYED_FROM_WALLETS}",
        *(guild_id, Status.CLOSED.value),
    )


async def each_table(tx: Tx, shards: Shards | None = None) -> AsyncIterator[Table]:
    """A damaged table is left out, so that it stops no start. The audit reports it."""
    async for _, _, guild_id, state, message_id in tx.pages(
        "SELECT channel_id, slot, guild_id, state, message_id FROM tables"
        " WHERE (channel_id, slot) > (?, ?) ORDER BY channel_id, slot",
        key_width=2,
    ):
        if shards is None or shards.own(guild_id):
            try:
                table = decode_table(state, message_id)
                _ = table.open_round  # which replays its log
            except (ValueError, LookupError, Refusal):
                continue
            yield table


async def keys_to_resume(tx: Tx) -> list[TableKey]:
    """The tables that are not closed, with those in play first."""
    unclosed = "FROM tables WHERE status <> ? ORDER BY status = ?, channel_id, slot"
    return await tx.select(TableKey, unclosed, Status.CLOSED.value, Status.RESTING.value)


async def count_open_rounds(tx: Tx, shards: Shards) -> int:
    return await tx.integer(
        "SELECT COUNT(*) FROM tables WHERE status = ?"
        f" AND (guild_id >> 22) % ? IN ({placeholders(len(shards.ids))})",
        *(Status.PLAYING.value, shards.count, *shards.ids),
    )


async def save_table(tx: Tx, table: Table, *, is_minor: bool = False) -> None:
    table.version += 1
    tx.note(TableSaved(table, is_minor))
    state = encode_table(table)
    await tx.defer(
        "INSERT INTO tables (guild_id, channel_id, slot, status, message_id, state)"
        " VALUES (?,?,?,?,?,?) ON CONFLICT (channel_id, slot) DO UPDATE"
        " SET status = excluded.status, message_id = excluded.message_id, state = excluded.state",
        *(*table.key, table.status.value, table.display.message_id, state),
    )
    await _list_members(tx, table, table.members)


async def save_unseen_change(tx: Tx, table: Table) -> None:
    """Store a change that no message shows. The version stays, so that nothing is drawn again."""
    state = encode_table(table)
    await tx.defer(f"UPDATE tables SET state = ? WHERE {_BY_KEY}", state, *table.key)


async def delete_table(tx: Tx, table: Table) -> None:
    table.version += 1
    tx.note(TableSaved(table, is_minor=True))
    await tx.defer(f"DELETE FROM tables WHERE {_BY_KEY}", *table.key)
    await _list_members(tx, table, frozenset())


async def _list_members(tx: Tx, table: Table, members: frozenset[int]) -> None:
    if members == table.listed:
        return
    for user_id in sorted(table.listed - members):
        sql = f"DELETE FROM table_members WHERE {_BY_KEY} AND user_id = ?"
        await tx.defer(sql, *table.key, user_id)
    await tx.insert_many(
        "table_members (guild_id, channel_id, slot, user_id)",
        [(*table.key, user_id) for user_id in sorted(members - table.listed)],
    )
    table.listed = members


async def save_message_ids(tx: Tx, messages: Mapping[TableKey, int]) -> None:
    """Which message shows each table. Ids grow with time, so the newest wins."""
    for key, message_id in messages.items():
        await tx.defer(
            f"UPDATE tables SET message_id = ? WHERE {_BY_KEY}"
            " AND (message_id IS NULL OR message_id < ?)",
            *(message_id, *key, message_id),
        )
