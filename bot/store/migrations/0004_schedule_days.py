"""Marks the schedule entries that fall at the end of a day, so that they repeat on that day.

A monthly season typed as `30 Mar` was stored as 31 March at 00:00, and so ended a day early in
shorter months. Midnights before the 29th repeat alike either way, and are left as they are.
"""

from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.store.base import Tx


async def migrate(tx: Tx) -> None:
    await tx.run("ALTER TABLE schedule ADD COLUMN ends_day BIGINT NOT NULL DEFAULT 0")
    for entry_id, first_at, next_at, zone in await tx.all(
        "SELECT id, first_at, next_at, time_zone FROM schedule"
        " WHERE kind = 'season' AND repeats = 'monthly'"
    ):
        first, coming = (datetime.fromtimestamp(at, ZoneInfo(zone)) for at in (first_at, next_at))
        if first.time() == time() and first.day >= 29:
            if coming.day < first.day:
                coming += timedelta(days=1)
            await tx.run(
                "UPDATE schedule SET ends_day = 1, next_at = ? WHERE id = ?",
                *(int(coming.timestamp()), entry_id),
            )
