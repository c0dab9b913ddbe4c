"""Amounts and dates as French speakers type them."""

from datetime import datetime

import pytest

from bot.casino.bank.amounts import Share, parse_amount
from bot.casino.settings.time_zones import load_zone
from bot.features.schedule.dates import DateReader
from bot.refusal import Refusal
from tests.support.clock import NOON

PARIS = "Europe/Paris"


@pytest.mark.parametrize(
    ("typed", "means"),
    [
        ("10", 10_00),
        ("1 000", 1000_00),
        ("1\N{NARROW NO-BREAK SPACE}000 jetons", 1000_00),
        ("1 jeton", 1_00),
        ("50 pièces", 50_00),
        ("1,5", 1_50),
        ("0,01", 1),
        ("1k", 1000_00),
        ("2,5k", 2500_00),
        ("5 mille", 5000_00),
        ("2 millions", 2_000_000_00),
        ("1 Md", 1_000_000_000_00),
        ("moitié", Share.HALF),
        ("la moitie", Share.HALF),
        ("Tout", Share.ALL),
        ("tapis", Share.ALL),
        ("Dernière mise : 25", 25_00),
        ("1.000", "amount_ambiguous"),
        ("beaucoup", "amount_unreadable"),
    ],
)
def test_amounts(typed, means):
    try:
        read = parse_amount(typed, "fr")
    except Refusal as refusal:
        read = refusal.reason

    assert read == means


@pytest.mark.parametrize(
    ("typed", "means"),
    [
        ("vendredi 20h", "2026-01-02 20:00"),
        ("vendredi à 20 h 30", "2026-01-02 20:30"),
        ("samedi soir à 9h", "2026-01-03 21:00"),
        ("ce soir à 8h", "2026-01-01 20:00"),
        ("aujourd’hui 18h45", "2026-01-01 18:45"),
        ("demain midi", "2026-01-02 12:00"),
        ("demain à 3h de l'après-midi", "2026-01-02 15:00"),
        ("demain 8 heures et demie du soir", "2026-01-02 20:30"),
        ("apres-demain à minuit", "2026-01-04 00:00"),
        ("le 1er mars à 18h", "2026-03-01 18:00"),
        ("31 déc.", "2027-01-01 00:00"),
        ("14/07/2026 21h", "2026-07-14 21:00"),
        ("2030-03-31 18:00 +1", "2030-03-31 19:00"),
        ("30 jours", "2026-01-31 13:00"),
        ("dans 2 semaines", "2026-01-15 13:00"),
        ("dans un mois", "2026-02-01 13:00"),
        ("dans 2h", "2026-01-01 15:00"),
        ("20h", "date_ambiguous"),
        ("vendredi prochain", "date_ambiguous"),
        ("bientôt", "date_unreadable"),
    ],
)
def test_dates(typed, means):
    """It is 13:00 in Paris on Thursday 1 January 2026. A day without a time means its end."""
    try:
        at = DateReader(int(NOON), PARIS, "fr").read(typed).at
        read = f"{datetime.fromtimestamp(at, load_zone(PARIS)):%Y-%m-%d %H:%M}"
    except Refusal as refusal:
        read = refusal.reason

    assert read == means
