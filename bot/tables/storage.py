"""All SQL on `tables`."""

from collections.abc import AsyncIterator, Mapping, Sequence

from pydantic import TypeAdapter, ValidationError

from bot.caller import Place
from bot.shards import Shards
from bot.store.base import Row, Tx, placeholders
from bot.tables.table import Status, Table

_TABLE = TypeAdapter(Table)


def decode_table(state: str, message_id: int | None = None) -> Table:
    try:
        table = _TABLE.validate_json(state)
    except ValidationError as error:
        # Pydantic's own message quotes its input, secrets and all.
        faults = [(*fault["loc"], fault["type"]) for fault in error.errors()]
        raise ValueError(f"a stored table cannot be read: {faults}") from None
    table.message_id = message_id
    return table


async def find_table(tx: Tx, place: Place) -> Table | None:
    row = await tx.one(
        "SELECT state, message_id FROM tables WHERE guild_id = ? AND channel_id = ?", *place[:2]
    )
    return decode_table(*row) if row else None


async def tables_of(tx: Tx, guild_id: int) -> list[Table]:
    rows = await tx.all(
        "SELECT state, message_id FROM tables WHERE guild_id = ? ORDER BY channel_id", guild_id
    )
    return [decode_table(*row) for row in rows]


async def tables_awaiting(tx: Tx, guild_id: int, user_id: int) -> list[Table]:
    """Where a member has a move to make."""
    rows = await tx.all(
        "SELECT state, message_id FROM tables WHERE guild_id = ? AND status = ?"
        " ORDER BY channel_id",
        *(guild_id, Status.PLAYING.value),
    )
    tables = (decode_table(*row) for row in rows)
    return [t for t in tables if t.open_round and t.seat_of(user_id) in t.open_round.to_move]


async def save_table(tx: Tx, table: Table) -> None:
    table.version += 1
    await tx.run(
        "INSERT INTO tables (guild_id, channel_id, status, message_id, state) VALUES (?,?,?,?,?)"
        " ON CONFLICT (channel_id) DO UPDATE"
        " SET status = excluded.status, message_id = excluded.message_id, state = excluded.state",
        *table.place[:2],
        table.status.value,
        table.message_id,
        _TABLE.dump_json(
            table, by_alias=True, exclude_defaults=True, exclude={"message_id"}
        ).decode(),
    )


async def each_table(tx: Tx) -> AsyncIterator[Table]:
    async for _, state, message_id in tx.pages(
        "SELECT channel_id, state, message_id FROM tables WHERE channel_id > ? ORDER BY channel_id"
    ):
        yield decode_table(state, message_id)


async def undecoded_tables(tx: Tx, guild_id: int) -> Sequence[Row]:
    """The channel and state of each that is not closed, for the audit to decode one by one."""
    return await tx.all(
        "SELECT channel_id, state FROM tables WHERE guild_id = ? AND status <> ?",
        *(guild_id, Status.CLOSED.value),
    )


async def places_to_resume(tx: Tx) -> list[Place]:
    """Those in play come first."""
    rows = await tx.all(
        "SELECT guild_id, channel_id FROM tables WHERE status <> ? ORDER BY status = ?, channel_id",
        *(Status.CLOSED.value, Status.RESTING.value),
    )
    return [Place(*row) for row in rows]


async def count_open_rounds(tx: Tx, shards: Shards) -> int:
    count: int = await tx.value(
        "SELECT COUNT(*) FROM tables WHERE status = ?"
        f" AND (guild_id >> 22) % ? IN ({placeholders(len(shards.ids))})",
        *(Status.PLAYING.value, shards.count, *shards.ids),
    )
    return count


async def save_message_ids(tx: Tx, guild_id: int, messages: Mapping[int, int]) -> None:
    """Which message shows each channel's table. Ids grow with time, so the newest wins."""
    for channel_id, message_id in messages.items():
        await tx.run(
            "UPDATE tables SET message_id = ? WHERE guild_id = ? AND channel_id = ?"
            " AND (message_id IS NULL OR message_id < ?)",
            *(message_id, guild_id, channel_id, message_id),
        )
