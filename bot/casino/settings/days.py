"""The server's day of a moment, and when a day or a week begins, in the server's time zone.

Count in dates and not in seconds, since a change of summer time makes a day 23 or 25 hours long.
"""

from datetime import date, datetime, time, timedelta

from bot.casino.settings.time_zones import load_zone


def day_of(moment: float, zone: str) -> date:
    return datetime.fromtimestamp(moment, load_zone(zone)).date()


def day_start(day: date, zone: str) -> int:
    return int(datetime.combine(day, time(), load_zone(zone)).timestamp())


def next_day_start(moment: float, zone: str) -> int:
    return day_start(day_of(moment, zone) + timedelta(days=1), zone)


def monday_of(day: date) -> date:
    """Return the first day of the week that a day is in."""
    return day - timedelta(days=day.weekday())


def week_start(moment: float, zone: str) -> int:
    return day_start(monday_of(day_of(moment, zone)), zone)


def next_week_start(moment: float, zone: str) -> int:
    return day_start(monday_of(day_of(moment, zone)) + timedelta(weeks=1), zone)
