from datetime import date

import pytest

from bot.casino.settings import days
from bot.clock import DAY, HOUR


@pytest.mark.parametrize(
    ("zone", "sunday", "hours"),
    [
        ("Asia/Tokyo", date(2026, 3, 8), 24),
        ("America/New_York", date(2026, 3, 8), 23),
        ("America/New_York", date(2026, 11, 1), 25),
        ("America/Santiago", date(2026, 9, 6), 23),  # the day has no midnight
    ],
)
def test_days_and_weeks_follow_the_local_calendar(zone, sunday, hours):
    start = days.day_start(sunday, zone)

    assert days.day_of(start - 1, zone) < days.day_of(start, zone) == sunday
    assert days.next_day_start(start, zone) == start + hours * HOUR
    assert days.next_week_start(start, zone) == start + hours * HOUR
    assert days.week_start(start, zone) == start - 6 * DAY
