import zoneinfo
from datetime import datetime, timedelta
from importlib.resources import files

import pytest

from bot.casino.settings.time_words import read_length
from bot.casino.settings.time_zones import find_zone, load_zone, zone_names, zones_called


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        *((typed, "Asia/Tokyo") for typed in ("asia/tokyo", "Tokyo", "東京", "ＪＳＴ")),
        *((typed, "America/New_York") for typed in ("new york", "EST", "Eastern Time")),
        ("Pacific", "America/Los_Angeles"),
        ("Mountain", "America/Denver"),
        ("Central", "America/Chicago"),
        ("Canada/Pacific", "Canada/Pacific"),
        ("são paulo", "America/Sao_Paulo"),
        ("Kiev", "Europe/Kiev"),
        ("utc", "UTC"),
        ("GMT+0", "UTC"),
        ("UTC+2", "UTC+02:00"),
        ("utc−3:30", "UTC-03:30"),
        *((typed, None) for typed in ("IST", "West", "Etc/GMT+9", "../UTC", "Narnia", "UTC+15")),
    ],
)
def test_a_zone_is_found_by_its_name_or_its_city(typed, zone):
    assert find_zone(typed) == zone


def test_an_offset_is_ahead_of_utc_when_it_says_plus():
    [name] = zones_called("+9")

    assert load_zone(name).utcoffset(None) == timedelta(hours=9)


def test_the_hosts_own_zones_are_not_used(tmp_path):
    (tmp_path / "Asia").mkdir()
    for name in ("Tokyo", "Atlantis"):
        (tmp_path / "Asia" / name).write_bytes((files("tzdata") / "zoneinfo" / "UTC").read_bytes())
    zoneinfo.reset_tzpath([str(tmp_path)])
    try:
        tokyo, names = load_zone.__wrapped__("Asia/Tokyo"), zone_names.__wrapped__()
    finally:
        zoneinfo.reset_tzpath()

    assert datetime(2026, 1, 1, tzinfo=tokyo).utcoffset() == timedelta(hours=9)
    assert "asia/atlantis" not in names


@pytest.mark.parametrize(
    ("typed", "unit", "length"),
    [
        ("2w", "days", 14),
        ("2週間", "days", 14),
        ("1 min 30 s", "seconds", 90),
        ("36h", "days", None),
        ("1 month", "days", None),
        ("1m", "days", None),
    ],
)
def test_a_length_of_time_is_a_whole_number_of_its_unit(typed, unit, length):
    assert read_length(typed, unit) == length
