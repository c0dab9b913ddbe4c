import subprocess
import sys
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.casino.settings.time_zones import find_zone
from bot.features.schedule.dates import read_date
from bot.features.schedule.entry import Recurrence, Repeat
from tests.support.casino import refused
from tests.support.clock import NOON

NEW_YORK = "America/New_York"


def moment(local: str, zone: str = "UTC") -> int:
    return int(datetime.fromisoformat(local).replace(tzinfo=ZoneInfo(zone)).timestamp())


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
        ("2030-03-31", "2030-04-01 00:00"),
        ("2w", "2026-01-15 12:00"),
        ("in 14 days", "2026-01-15 12:00"),
        ("12h", "2026-01-02 00:00"),
        ("31/12/2027", "2028-01-01 00:00"),
        ("31 Dec 2027", "2028-01-01 00:00"),
        ("13/4 20:00", "2026-04-13 20:00"),
        ("2027-03-31T18:00:00Z", "2027-03-31 18:00"),
        ("2027-03-31 6pm", "2027-03-31 18:00"),
        ("2027-03-31 18:00 JST", "2027-03-31 09:00"),
        ("2027-03-31 18:00 Europe/Berlin", "2027-03-31 16:00"),
        ("2027年3月31日18時", "2027-03-31 18:00"),
        ("3月4日 午後6時", "2026-03-04 18:00"),
        ("金曜20時半", "2026-01-02 20:30"),
        ("Friday 8pm", "2026-01-02 20:00"),
        ("tomorrow", "2026-01-03 00:00"),
        ("8pm JST", "2026-01-02 11:00"),
    ],
)
def test_a_date_is_read_as_meant(typed, in_utc):
    assert read_date(typed, NOON, "UTC") == moment(in_utc)


@settings(max_examples=40)
@given(
    st.datetimes(datetime(2026, 1, 4), datetime(2027, 12, 1)),  # noqa: DTZ001
    st.sampled_from(["{0:%Y-%m-%d}", "{0.year}/{0.month}/{0.day}", "{0:%Y}年{0.month}月{0.day}日"]),
    st.sampled_from(["", " {0.hour}:{0:%M}", "T{0:%H:%M}"]),
    st.sampled_from([("", 0), ("z", 0), (" GMT", 0), (" +9", 540), (" utc-0330", -210)]),
)
def test_the_forms_of_earlier_releases_keep_their_moments(at, day, time, zone):
    expected = moment(f"{at:%F %R}") if time else moment(f"{at:%F}") + 86400

    assert read_date((day + time).format(at) + zone[0], NOON, "UTC") == expected - 60 * zone[1]


@pytest.mark.parametrize(
    ("typed", "local"),
    [
        ("2026-07-04 20:00", "2026-07-04 20:00"),
        ("2026-07-04 20:00 EST", "2026-07-04 20:00"),
        ("2026-07-04 20:00 UTC", "2026-07-04 16:00"),
        ("2026-03-08", "2026-03-09 00:00"),
        ("6:00", "2026-01-02 06:00"),
        ("100d", "2026-04-11 08:00"),
    ],
)
def test_a_date_is_in_the_servers_zone_unless_it_names_another(typed, local):
    assert read_date(typed, NOON, NEW_YORK) == moment(local, NEW_YORK)


@pytest.mark.parametrize(
    "typed",
    [
        *("30", "march", "March 2027 20:00", "1²d", "2026-02-30", "2026-13-01", "2026-03-31-18"),
        *("2026-03-31 25:00", "2026-03-31 +30", "2026-03-118:00", "0000-01-01", "soon", "<@1>"),
        *("tomorrow at 8", "friday 8", "8pm ET", "9" * 40 + "d", "JST"),
    ],
)
def test_what_could_be_misread_is_refused(typed):
    with refused("date_unreadable", typed=typed):
        read_date(typed, NOON, NEW_YORK)


@pytest.mark.parametrize(
    "typed", ["03/04/2027", "3/4", "26-03-04", "8pm IST", "2026-11-01 1:30", "2026-03-08 2:30"]
)
def test_what_has_two_meanings_is_refused(typed):
    with refused("date_ambiguous", typed=typed):
        read_date(typed, NOON, NEW_YORK)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("2026-01-01 12:00", "past"), ("0d", "past"), ("-1d", "past"), ("2062-01-01", "far")],
)
def test_a_date_is_in_the_next_ten_years(typed, reason):
    with refused(f"date_{reason}"):
        read_date(typed, NOON, "UTC")


def test_a_start_needs_a_time_of_day():
    with refused("date_needs_time"):
        read_date("friday", NOON, "UTC", needs_time=True)
    assert read_date("2d", NOON, "UTC", needs_time=True) == NOON + 2 * 86400


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        *((typed, "Asia/Tokyo") for typed in ("asia/tokyo", "Tokyo", "東京")),
        ("new york", NEW_YORK),
        ("utc", "UTC"),
        *((typed, None) for typed in ("EST", "Etc/GMT+9", "../../etc/passwd", "Narnia")),
    ],
)
def test_a_zone_is_found_by_its_name_or_its_city(typed, zone):
    assert find_zone(typed) == zone


@pytest.mark.parametrize(
    ("repeat", "locals_"),
    [
        (Repeat.DAILY, ["2026-03-07 02:30", "2026-03-08 03:30", "2026-03-09 02:30"]),
        (Repeat.WEEKLY, ["2026-10-25 20:00", "2026-11-01 20:00", "2026-11-08 20:00"]),
        (Repeat.MONTHLY, ["2026-01-31 20:00", "2026-02-28 20:00", "2026-03-31 20:00"]),
    ],
)
def test_a_repeat_keeps_to_the_local_clock_and_calendar(repeat, locals_):
    expected = [moment(each, NEW_YORK) for each in locals_]
    dates = Recurrence(expected[0], repeat, NEW_YORK).dates()

    assert [next(dates) for _ in expected] == expected


def test_the_library_is_loaded_when_needed_and_needs_no_zones_from_the_system():
    script = f"""
import sys, zoneinfo
zoneinfo.reset_tzpath([])
import bot.features.services
from bot.features.schedule.dates import read_date
assert "dateparser" not in sys.modules
print(read_date("2026-07-04 20:00 JST", {NOON}, "{NEW_YORK}"))"""

    printed = subprocess.check_output([sys.executable, "-c", script], text=True)

    assert int(printed) == moment("2026-07-04 11:00")
