"""One catalog serves Spain and Latin America, whose clients write numbers differently."""

from datetime import datetime

import pytest

from bot.casino.bank.amounts import Share, parse_amount
from bot.features.schedule.dates import DateReader
from bot.game.chips import CHIP
from tests.support.clock import NOON

LOCALES = ("es-ES", "es-419")


@pytest.mark.parametrize("locale", LOCALES)
@pytest.mark.parametrize(
    ("typed", "means"),
    [
        ("10", 10 * CHIP),
        ("1000", 1000 * CHIP),
        ("1 000 fichas", 1000 * CHIP),
        ("1 ficha", CHIP),
        ("50 monedas", 50 * CHIP),
        ("1k", 1000 * CHIP),
        ("2.5k", 2500 * CHIP),
        ("2,5k", 2500 * CHIP),
        ("1.5", 150),
        ("1,5", 150),
        ("0.5", 50),
        ("0.01", 1),
        ("1 millón", 1_000_000 * CHIP),
        ("2 millones", 2_000_000 * CHIP),
        ("mitad", Share.HALF),
        ("la mitad", Share.HALF),
        ("Todo", Share.ALL),
        ("máximo", Share.ALL),
        ("Última apuesta: 25", 25 * CHIP),
    ],
)
def test_amounts_as_members_type_them(typed, means, locale):
    assert parse_amount(typed, locale) == means


@pytest.mark.parametrize("locale", LOCALES)
@pytest.mark.parametrize(
    ("typed", "meanings"),
    [
        ("viernes 20:00", ["2026-01-02 20:00"]),
        ("en 2 semanas", ["2026-01-15 12:00"]),
        ("30d", ["2026-01-31 12:00"]),
        ("31 dic", ["2027-01-01 00:00"]),
        ("2030-03-31 18:00 -3", ["2030-03-31 21:00"]),
        ("dentro de un mes", ["2026-02-01 12:00"]),
        ("en 2 horas", ["2026-01-01 14:00"]),
        ("el sábado a las 8 de la noche", ["2026-01-03 20:00"]),
        ("sabado 20h", ["2026-01-03 20:00"]),
        ("hoy 21:30 hs", ["2026-01-01 21:30"]),
        ("esta noche a las 9", ["2026-01-01 21:00"]),
        ("mañana a las 9 de la mañana", ["2026-01-02 09:00"]),
        ("mañana por la tarde a las 5", ["2026-01-02 17:00"]),
        ("pasado mañana al mediodía", ["2026-01-03 12:00"]),
        ("domingo a las 6 y media de la tarde", ["2026-01-04 18:30"]),
        ("1º de marzo 8 p. m.", ["2026-03-01 20:00"]),
        ("15 de marzo de 2026 a medianoche", ["2026-03-16 00:00"]),
        ("mar 20:00", ["2026-01-06 20:00"]),
        ("el próximo viernes 20:00", ["2026-01-02 20:00", "2026-01-09 20:00"]),
        ("sábado a las 12 de la mañana", ["2026-01-03 00:00", "2026-01-03 12:00"]),
    ],
)
def test_dates_as_admins_type_them(typed, meanings, locale):
    """It is noon in UTC on Thursday 1 January 2026. A date with two meanings is asked about."""
    found = DateReader(int(NOON), "UTC", locale).meanings(typed)

    assert [moment.at for moment in found] == [
        datetime.fromisoformat(f"{each}Z").timestamp() for each in meanings
    ]
