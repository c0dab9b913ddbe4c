"""Amounts and dates as they are typed in German."""

from datetime import datetime

import pytest

from bot.casino.bank.amounts import Share
from bot.casino.settings.time_zones import load_zone
from bot.features.schedule.dates import DateReader
from bot.ui.i18n import Translator
from tests.support.clock import NOON

BERLIN = "Europe/Berlin"


@pytest.mark.parametrize(
    ("typed", "means"),
    [
        ("alles", Share.ALL),
        ("Hälfte", Share.HALF),
        ("die Hälfte", Share.HALF),
        ("haelfte", Share.HALF),
        ("0,01", 1),
        ("0,5", 50),
        ("1,5", 1_50),
        ("10 Chips", 10_00),
        ("50 Münzen", 50_00),
        ("1.000", 1000_00),
        ("1k", 1000_00),
        ("2,5k", 2500_00),
        ("5 Tsd.", 5000_00),
        ("1,5 Mio", 1_500_000_00),
        ("2 Millionen", 2_000_000_00),
        ("1 Mrd.", 1_000_000_000_00),
    ],
)
def test_amounts(typed, means):
    assert Translator("de").read_amount(typed) == means


@pytest.mark.parametrize(
    ("typed", "means"),
    [
        ("Freitag 20:00", "2026-01-02 20:00"),
        ("am Freitag um 20 Uhr", "2026-01-02 20:00"),
        ("Fr 20.15 Uhr", "2026-01-02 20:15"),
        ("Samstag 20 Uhr 30", "2026-01-03 20:30"),
        ("Sonntag Abend um 8", "2026-01-04 20:00"),
        ("Montag 3 Uhr nachmittags", "2026-01-05 15:00"),
        ("heute Abend um 8 Uhr", "2026-01-01 20:00"),
        ("morgen früh um 9", "2026-01-02 09:00"),
        ("morgen Mittag", "2026-01-02 12:00"),
        ("übermorgen 19:30 Uhr", "2026-01-03 19:30"),
        ("5. März 18 Uhr", "2026-03-05 18:00"),
        ("am 15ten", "2026-01-16 00:00"),
        ("31. Dez", "2027-01-01 00:00"),
        ("bis zum 31.12.", "2027-01-01 00:00"),
        ("31.01.2030 18:00 +1", "2030-01-31 18:00"),
        ("in 2 Wochen", "2026-01-15 13:00"),
        ("in einer Stunde", "2026-01-01 14:00"),
        ("in 1 Std. 30 Min.", "2026-01-01 14:30"),
        ("in einem Monat", "2026-02-01 13:00"),
        ("30 Tage", "2026-01-31 13:00"),
    ],
)
def test_dates(typed, means):
    """It is 13:00 in Berlin on Thursday 1 January 2026."""
    at = DateReader(int(NOON), BERLIN, "de").read(typed).at

    assert at == datetime.fromisoformat(means).replace(tzinfo=load_zone(BERLIN)).timestamp()
