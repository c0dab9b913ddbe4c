"""Loading and saving events. The only writer of `schedule`."""

import json
from typing import NamedTuple

from bot.features.schedule.entry import Kind, Pause, Recurrence, Repeat, ScheduleEntry
from bot.runtime.caller import Place
from bot.store.base import Row, Tx

_COLUMNS = (
    "guild_id, channel_id, parent_id, category_id, kind, language, first_at, repeats, time_zone,"
    " terms, next_at, lead_seconds, paused_for, times_empty, version"
)


class ScheduleChanged(NamedTuple):
    pass


def _decode(row: Row) -> ScheduleEntry:
    kind, language, first_at, repeat, zone, terms, next_at, lead, paused_for, *counts = row[4:]
    recurrence = Recurrence(first_at, Repeat(repeat), zone)
    what = (Place(*row[:4]), Kind(kind), language, recurrence, json.loads(terms))
    return ScheduleEntry(*what, next_at, lead, Pause(paused_for), *counts)


async def events_of(tx: Tx, guild_id: int) -> list[ScheduleEntry]:
    """The soonest first. A season ends before a lobby opens that its end would call off."""
    rows = await tx.all(
        f"SELECT {_COLUMNS}, id FROM schedule WHERE guild_id = ?"
        " ORDER BY next_at - lead_seconds, kind, id",
        guild_id,
    )
    return [_decode(row) for row in rows]


async def find_event(tx: Tx, guild_id: int, event_id: int) -> ScheduleEntry | None:
    return next((each for each in await events_of(tx, guild_id) if each.id == event_id), None)


async def season_end(tx: Tx, guild_id: int) -> ScheduleEntry | None:
    return next((each for each in await events_of(tx, guild_id) if each.kind is Kind.SEASON), None)


async def guilds_with_events(tx: Tx) -> list[int]:
    return await tx.column("SELECT DISTINCT guild_id FROM schedule ORDER BY 1")


async def add_event(tx: Tx, event: ScheduleEntry) -> None:
    tx.note(ScheduleChanged())
    e, (first_at, repeat, zone) = event, event.recurrence
    what = (*e.place, e.kind.value, e.language, first_at, repeat.value, zone, json.dumps(e.terms))
    state = (e.next_at, e.lead_seconds, e.paused_for.value, e.times_empty, e.version)
    await tx.insert_many(f"schedule ({_COLUMNS})", [(*what, *state)])


async def save_event(tx: Tx, event: ScheduleEntry) -> None:
    tx.note(ScheduleChanged())
    event.version += 1
    await tx.defer(
        "UPDATE schedule SET next_at = ?, paused_for = ?, times_empty = ?, version = ?"
        " WHERE id = ?",
        *(event.next_at, event.paused_for.value, event.times_empty, event.version, event.id),
    )


async def delete_event(tx: Tx, event: ScheduleEntry) -> None:
    tx.note(ScheduleChanged())
    await tx.defer("DELETE FROM schedule WHERE id = ?", event.id)
