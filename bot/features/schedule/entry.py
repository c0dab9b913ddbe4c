"""One thing on a server's schedule, and the dates on which it comes round."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from itertools import count
from typing import Any, NamedTuple

from dateutil.relativedelta import relativedelta

from bot.casino.settings.days import day_of, day_start
from bot.casino.settings.time_zones import load_zone
from bot.runtime.caller import Place

MAX_TOURNAMENTS = 25
EMPTY_TIMES_TO_PAUSE = 3


class ScheduleKind(StrEnum):
    SEASON = "season"
    """The end of a season. A server has at most one."""
    TOURNAMENT = "tournament"


class Repeat(StrEnum):
    NEVER = ""
    DAILY = "daily"
    WEEKLY = "weekly"
    MONTHLY = "monthly"


class Pause(StrEnum):
    """Why an entry is paused."""

    NONE = ""
    NO_CHANNEL = "no_channel"
    NO_PERMISSION = "no_permission"
    PLAY_CLOSED = "play_closed"
    NOBODY_ENTERED = "nobody_entered"
    """It needs no admin: the next round that is played in the server resumes it."""


_PERIODS = {
    Repeat.DAILY: relativedelta(days=1),
    Repeat.WEEKLY: relativedelta(weeks=1),
    Repeat.MONTHLY: relativedelta(months=1),
}


class Recurrence(NamedTuple):
    first_at: int
    repeat: Repeat = Repeat.NEVER
    time_zone: str = "UTC"
    """The zone that was typed, or the server's then, so that changing the setting moves no date."""
    ends_day: bool = False
    """Each date is the end of a day: monthly from the end of the 30th is not from the 31st."""

    def dates(self, after: float = 0) -> Iterator[int]:
        """Yield the dates. Each counts from the first, so the 31st returns after a short month."""
        if self.first_at > after:
            yield self.first_at
        for periods in count(1) if self.repeat else ():
            if (at := self._later_by(_PERIODS[self.repeat] * periods)) > after:
                yield at

    def _later_by(self, step: relativedelta) -> int:
        zone = self.time_zone
        if self.ends_day:
            return day_start(day_of(self.first_at - 1, zone) + step + timedelta(days=1), zone)
        return int((datetime.fromtimestamp(self.first_at, load_zone(zone)) + step).timestamp())


@dataclass(slots=True)
class ScheduleEntry:
    place: Place
    kind: ScheduleKind
    language: str
    recurrence: Recurrence
    terms: dict[str, Any]
    """The fields of a tournament's `Terms` or of a `SeasonPlan`."""
    next_at: int
    lead_seconds: int = 0
    """How long before each date it is due, which is when a lobby opens."""
    paused_for: Pause = Pause.NONE
    times_empty: int = 0
    """How many lobbies in a row nobody has entered."""
    version: int = 0
    is_from_set_up: int = 0
    """Set up made it, and the next Set up replaces it."""
    id: int = 0

    @property
    def due_at(self) -> int:
        return self.next_at - self.lead_seconds

    @property
    def waits_for_admin(self) -> bool:
        return self.paused_for not in (Pause.NONE, Pause.NOBODY_ENTERED)

    def is_like(self, other: "ScheduleEntry | None") -> bool:
        """Whether a channel that was told of `other` would learn nothing from this one."""
        return other is not None and self._as_told() == other._as_told()

    def _as_told(self) -> object:
        when = (self.next_at, self.recurrence.repeat, self.paused_for)
        return self.place.channel_id, when, self.terms
