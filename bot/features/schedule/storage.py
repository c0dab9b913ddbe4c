"""Loading and saving schedule entries. The only writer of `schedule`."""

import json
from typing import NamedTuple

from bot.features.schedule.entry import Pause, Recurrence, Repeat, ScheduleEntry, ScheduleKind
from bot.runtime.caller import Place
from bot.store.base import Row, Tx

_COLUMNS = (
    "guild_id, channel_id, parent_id, category_id, kind, language, first_at, repeats, time_zone,"
    " ends_day, terms, next_at, lead_seconds, paused_for, times_empty, version, is_from_set_up"
)


class ScheduleChanged(NamedTuple):
    pass


def _decode(row: Row) -> ScheduleEntry:
    kind, language, first_at, repeat, zone, ends_day = row[4:10]
    terms, next_at, lead, paused_for, *counts = row[10:]
    recurrence = Recurrence(first_at, Repeat(repeat), zone, bool(ends_day))
    what = (Place(*row[:4]), ScheduleKind(kind), language, recurrence, json.loads(terms))
    return ScheduleEntry(*what, next_at, lead, Pause(paused_for), *counts)


async def schedule_of(tx: Tx, guild_id: int) -> list[ScheduleEntry]:
    """Return a server's entries, the soonest first.

    At equal times a season's end comes first, or it would cancel the lobby that had just opened.
    """
    rows = await tx.all(
        f"SELECT {_COLUMNS}, id FROM schedule WHERE guild_id = ?"
        " ORDER BY next_at - lead_seconds, kind, id",
        guild_id,
    )
    return [_decode(row) for row in rows]


async def find_entry(tx: Tx, guild_id: int, entry_id: int) -> ScheduleEntry | None:
    return next((each for each in await schedule_of(tx, guild_id) if each.id == entry_id), None)


async def season_end(tx: Tx, guild_id: int) -> ScheduleEntry | None:
    return next(
        (each for each in await schedule_of(tx, guild_id) if each.kind is ScheduleKind.SEASON), None
    )


async def guilds_with_schedule(tx: Tx) -> list[int]:
    return await tx.column("SELECT DISTINCT guild_id FROM schedule ORDER BY 1")


async def add_entry(tx: Tx, entry: ScheduleEntry) -> None:
    tx.note(ScheduleChanged())
    e, (first_at, repeat, zone, ends_day) = entry, entry.recurrence
    when = (first_at, repeat.value, zone, int(ends_day))
    what = (*e.place, e.kind.value, e.language, *when, json.dumps(e.terms))
    state = (e.next_at, e.lead_seconds, e.paused_for.value, e.times_empty, e.version)
    await tx.insert_many(f"schedule ({_COLUMNS})", [(*what, *state, e.is_from_set_up)])


async def save_entry(tx: Tx, entry: ScheduleEntry) -> None:
    tx.note(ScheduleChanged())
    entry.version += 1
    await tx.defer(
        "UPDATE schedule SET next_at = ?, paused_for = ?, times_empty = ?, version = ?"
        " WHERE id = ?",
        *(entry.next_at, entry.paused_for.value, entry.times_empty, entry.version, entry.id),
    )


async def delete_entry(tx: Tx, entry: ScheduleEntry) -> None:
    tx.note(ScheduleChanged())
    await tx.defer("DELETE FROM schedule WHERE id = ?", entry.id)
