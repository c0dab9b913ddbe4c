"""Set up: one form that gives a channel a weekly tournament and a monthly season's results.

The entries that it makes are marked, so that a second Set up moves them. What an admin has
scheduled by command is never touched.
"""

import json
from datetime import datetime, time, timedelta
from itertools import count
from typing import NamedTuple

from dateutil.relativedelta import relativedelta

from bot.casino.admin_log import log_action
from bot.casino.settings.changes import own_changes, store_changes
from bot.casino.settings.days import day_of, day_start
from bot.casino.settings.layers import MAX_BET, load_settings
from bot.casino.settings.time_zones import load_zone
from bot.clock import DAY, MINUTE
from bot.features.schedule.entry import Recurrence, Repeat, ScheduleEntry, ScheduleKind
from bot.features.schedule.operations import announce_entries
from bot.features.schedule.storage import add_entry, delete_entry, schedule_of, season_end
from bot.features.seasons.ending import SeasonPlan
from bot.features.tournaments import opening
from bot.features.tournaments.storage import active_tournaments
from bot.runtime.caller import Caller, Place
from bot.store.base import Tx

ROUNDS = 10
LOBBY_SECONDS = 30 * MINUTE
SHORTEST_LOBBY_SECONDS = 10 * MINUTE
SHORTEST_SEASON_SECONDS = 7 * DAY
"""A season adds up five days of points, so the first is not ended within a week."""


class Evening(NamedTuple):
    zone: str
    weekday: int = 4
    """Monday is 0."""
    hour: int = 20

    @classmethod
    def of(cls, entry: ScheduleEntry) -> "Evening":
        zone = entry.recurrence.time_zone
        first = datetime.fromtimestamp(entry.recurrence.first_at, load_zone(zone))
        return cls(zone, first.weekday(), first.hour)

    def next_after(self, moment: int) -> int:
        days = (day_of(moment, self.zone) + timedelta(days=ahead) for ahead in count())
        hour, zone = time(self.hour), load_zone(self.zone)
        starts = (
            datetime.combine(day, hour, zone) for day in days if day.weekday() == self.weekday
        )
        return next(int(start.timestamp()) for start in starts if start.timestamp() > moment)


async def schedule_events(tx: Tx, admin: Caller, evening: Evening, now: int) -> list[ScheduleEntry]:
    earlier = {e.kind: e for e in await schedule_of(tx, admin.guild_id) if e.is_from_set_up}
    for entry in earlier.values():
        await delete_entry(tx, entry)
    await _set_zone(tx, admin, evening.zone, now)
    made = [await _weekly_tournament(tx, admin, evening, now)]
    if not (admins_season := await season_end(tx, admin.guild_id)):
        made.append(_monthly_season(admin, evening.zone, earlier.get(ScheduleKind.SEASON), now))
    for entry in made:
        entry.is_from_set_up = 1
        await add_entry(tx, entry)
    await announce_entries(tx, made, now, earlier.values())
    await log_action(tx, admin, now, "set_up", target_id=admin.place.channel_id)
    return [*made, admins_season] if admins_season else made


async def _set_zone(tx: Tx, admin: Caller, zone: str, now: int) -> None:
    server, change = Place(admin.guild_id), {"time_zone": zone}
    if (await load_settings(tx, server)).time_zone != zone:
        await store_changes(tx, server, await own_changes(tx, server) | change, {})
        setter = admin._replace(request=f"{admin.request}:zone")
        await log_action(tx, setter, now, "settings", note=json.dumps(change))


async def _weekly_tournament(tx: Tx, admin: Caller, evening: Evening, now: int) -> ScheduleEntry:
    """It is free, so that the newest member can enter, and the house gives the prize."""
    prize = min((await load_settings(tx, admin.place)).starting_chips, MAX_BET)
    terms = opening.Terms(0, ROUNDS, LOBBY_SECONDS, added=prize)
    at = evening.next_after(now + SHORTEST_LOBBY_SECONDS - 1)
    for other in await active_tournaments(tx, admin.guild_id):
        if opening.takes_the_hour(other, admin.place, at):  # this week's has opened already
            at = evening.next_after(at)
    when = Recurrence(at, Repeat.WEEKLY, evening.zone)
    entry = await opening.new_schedule_entry(tx, admin, terms, when, now)
    await opening.require_own_date(tx, entry)
    return entry


def _monthly_season(
    admin: Caller, zone: str, earlier: ScheduleEntry | None, now: int
) -> ScheduleEntry:
    # An end that members have been told of stays in its month. Zones differ by under two days.
    after = max(now, earlier.next_at - 2 * DAY) if earlier else now + SHORTEST_SEASON_SECONDS
    at = day_start(day_of(after, zone) + relativedelta(months=1, day=1), zone)
    when, plan = Recurrence(at, Repeat.MONTHLY, zone), SeasonPlan(keeps_wallets=True)
    return ScheduleEntry(admin.place, ScheduleKind.SEASON, admin.language, when, plan._asdict(), at)
