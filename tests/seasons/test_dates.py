from datetime import datetime

import pytest

from bot.seasons.dates import read_end
from tests.support.casino import refused
from tests.support.clock import NOON


@pytest.mark.parametrize(
    ("typed", "in_utc"),
    [
        ("2026-03-31", "2026-04-01 00:00"),
        ("2026-01-01", "2026-01-02 00:00"),
        (" 2026/3/5  8:30 ", "2026-03-05 08:30"),
        ("2026-03-31T18:00Z", "2026-03-31 18:00"),
        ("2026-03-31 18:00 +9", "2026-03-31 09:00"),
        ("2026-03-31 18:00-05:30", "2026-03-31 23:30"),
        ("2026-03-31 18:00 UTC+0545", "2026-03-31 12:15"),
        ("2026-03-31 +9", "2026-03-31 15:00"),
        ("２０２６年３月３１日１８：００　＋９", "2026-03-31 09:00"),
        ("30d", "2026-01-31 12:00"),
        ("1 Day", "2026-01-02 12:00"),
        ("７日後", "2026-01-08 12:00"),
        ("<t:1774980000:F>", "2026-03-31 18:00"),
    ],
)
def test_a_date_is_read_as_meant(typed, in_utc):
    assert read_end(typed, NOON) == datetime.fromisoformat(f"{in_utc}Z").timestamp()


@pytest.mark.parametrize(
    "typed",
    [
        *("3/4/2026", "26-03-04", "30", "friday", "1²d", "-1d", "2026-02-30", "2026-03-31-18"),
        *("2026-03-31 25:00", "2026-03-31 6:00 pm", "2026-03-31 18:00 JST", "2026-03-31 +30"),
        *("2026-03-118:00", "0000-01-01"),
    ],
)
def test_what_could_be_misread_is_refused(typed):
    with refused("season_date_unreadable", typed=typed):
        read_end(typed, NOON)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("2026-01-01 12:00", "past"), ("0d", "past"), ("2062-01-01", "far"), ("9999-12-31", "far")],
)
def test_an_end_is_in_the_next_two_years(typed, reason):
    with refused(f"season_date_{reason}"):
        read_end(typed, NOON)
