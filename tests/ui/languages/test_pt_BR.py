"""Amounts and dates as they are typed in Brazil."""

from datetime import datetime

import pytest

from bot.casino.bank.amounts import Share
from bot.casino.settings.time_zones import load_zone
from bot.features.schedule.dates import DateReader
from bot.game.chips import CHIP
from bot.refusal import Refusal
from bot.ui.i18n import Translator
from tests.support.clock import NOON

ZONE = "America/Sao_Paulo"


@pytest.mark.parametrize(
    ("typed", "means"),
    [
        ("10", 10 * CHIP),
        ("1.000", 1000 * CHIP),
        ("1 000 fichas", 1000 * CHIP),
        ("1 ficha", CHIP),
        ("50 moedas", 50 * CHIP),
        ("1,5", 150),
        ("0,01", 1),
        ("1.234,56", 123_456),
        ("1k", 1000 * CHIP),
        ("2,5k", 2500 * CHIP),
        ("1,5 mi", 1_500_000 * CHIP),
        ("2 milhões", 2_000_000 * CHIP),
        ("1bi", 10**9 * CHIP),
        ("Apostar 25", 25 * CHIP),
        ("metade", Share.HALF),
        ("Tudo", Share.ALL),
        ("máximo", Share.ALL),
        ("all in", Share.ALL),
        ("bastante", "amount_unreadable"),
    ],
)
def test_amounts_as_members_type_them(typed, means):
    try:
        read = Translator("pt-BR").read_amount(typed)
    except Refusal as refusal:
        read = refusal.reason

    assert read == means


@pytest.mark.parametrize(
    ("typed", "means"),
    [
        ("sexta 20h", "2026-01-02 20:00"),
        ("sexta-feira às 20:30", "2026-01-02 20:30"),
        ("na sexta feira as 20h30", "2026-01-02 20:30"),
        ("sáb 8 da noite", "2026-01-03 20:00"),
        ("domingo ao meio-dia", "2026-01-04 12:00"),
        ("segunda às 3 e meia da tarde", "2026-01-05 15:30"),
        ("hoje à noite às 9", "2026-01-01 21:00"),
        ("hoje à meia-noite", "2026-01-02 00:00"),
        ("às 20h", "2026-01-01 20:00"),
        ("amanhã às 10 da manhã", "2026-01-02 10:00"),
        ("depois de amanha 19 horas", "2026-01-03 19:00"),
        ("dia 15 de março às 18h", "2026-03-15 18:00"),
        ("1º de maio 20h", "2026-05-01 20:00"),
        ("25/12/2026 21:00", "2026-12-25 21:00"),
        ("31 dez", "2027-01-01 00:00"),
        ("2030-03-31 18:00 -3", "2030-03-31 18:00"),
        ("sexta 20h BRT", "2026-01-02 20:00"),
        ("30d", "2026-01-31 09:00"),
        ("em 2 semanas", "2026-01-15 09:00"),
        ("daqui a um mês", "2026-02-01 09:00"),
        ("em 2h", "2026-01-01 11:00"),
        ("20h", "date_ambiguous"),  # At eight in the evening, or in twenty hours.
        ("sexta que vem 20h", "date_ambiguous"),
        ("qualquer hora", "date_unreadable"),
    ],
)
def test_dates_as_admins_type_them(typed, means):
    """It is nine in the morning in São Paulo, on Thursday 1 January 2026."""
    try:
        at = DateReader(int(NOON), ZONE, "pt-BR").read(typed).at
        read = f"{datetime.fromtimestamp(at, load_zone(ZONE)):%Y-%m-%d %H:%M}"
    except Refusal as refusal:
        read = refusal.reason

    assert read == means
