"""Amounts and dates as Russian speakers type them, and the forms of the chips' name."""

from datetime import datetime

import pytest

from bot.casino.bank.amounts import Share
from bot.casino.settings.time_zones import load_zone
from bot.features.schedule.dates import DateReader
from bot.game.chips import CHIP
from bot.ui.i18n import Translator
from tests.support.casino import refused
from tests.support.clock import NOON

MOSCOW = "Europe/Moscow"
COINS = "монета/монеты/монет"


def read_date(typed):
    """It is 15:00 in Moscow on Thursday 1 January 2026."""
    return DateReader(int(NOON), MOSCOW, "ru").read(typed).at


@pytest.mark.parametrize(
    ("typed", "means"),
    [
        ("10", 10 * CHIP),
        ("1 000", 1000 * CHIP),
        ("1,5", 150),
        ("0,01", 1),
        ("1к", 1000 * CHIP),
        ("2,5к", 2500 * CHIP),
        ("2,500К", 2500 * CHIP),
        ("5 тыс. фишек", 5000 * CHIP),
        ("2 тысячи", 2000 * CHIP),
        ("1кк", 10**6 * CHIP),
        ("1,5 млн", 1_500_000 * CHIP),
        ("1ккк", 10**9 * CHIP),
        ("21 фишку", 21 * CHIP),
        ("100 монет", 100 * CHIP),
        ("половина", Share.HALF),
        ("все", Share.ALL),
        ("Всё", Share.ALL),
        ("ва-банк", Share.ALL),
        ("олл-ин", Share.ALL),
    ],
)
def test_amounts_as_members_type_them(typed, means):
    assert Translator("ru").read_amount(typed) == means


@pytest.mark.parametrize(
    ("typed", "means"),
    [
        ("в пятницу в 20:00", "2026-01-02 20:00"),
        ("пт 20:00", "2026-01-02 20:00"),
        ("во вторник в 19.30", "2026-01-06 19:30"),
        ("в эту субботу в полдень", "2026-01-03 12:00"),
        ("в воскресенье в 10 утра", "2026-01-04 10:00"),
        ("сегодня вечером в 8", "2026-01-01 20:00"),
        ("завтра в 8 часов вечера", "2026-01-02 20:00"),
        ("послезавтра в полночь", "2026-01-04 00:00"),
        ("15-го в 18:00", "2026-01-15 18:00"),
        ("9 мая 2026 г. в 21:00", "2026-05-09 21:00"),
        ("31 декабря", "2027-01-01 00:00"),
        ("25.03.2026 18:00", "2026-03-25 18:00"),
        ("2030-03-31 18:00 +3", "2030-03-31 18:00"),
        ("30д", "2026-01-31 15:00"),
        ("3 дня", "2026-01-04 15:00"),
        ("2 часа", "2026-01-01 17:00"),
        ("через 2 недели", "2026-01-15 15:00"),
        ("через месяц", "2026-02-01 15:00"),
        ("через 1 час 30 минут", "2026-01-01 16:30"),
    ],
)
def test_dates_as_admins_type_them(typed, means):
    assert (
        read_date(typed)
        == datetime.fromisoformat(means).replace(tzinfo=load_zone(MOSCOW)).timestamp()
    )


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("в следующую пятницу в 20:00", "date_ambiguous"),
        ("3м", "date_ambiguous"),
        ("завтра в 11 часов дня", "date_unreadable"),
        ("в пятницу в 2 часа ночи", "date_unreadable"),
    ],
)
def test_a_date_that_could_be_misread_is_refused(typed, reason):
    with refused(reason):
        read_date(typed)


@pytest.mark.parametrize(
    ("hundredths", "by_default", "renamed"),
    [
        (0, "0 фишек", "0 монет"),
        (100, "1 фишка", "1 монета"),
        (150, "1,5 фишки", "1,5 монеты"),
        (200, "2 фишки", "2 монеты"),
        (500, "5 фишек", "5 монет"),
        (750, "7,5 фишки", "7,5 монеты"),
        (1100, "11 фишек", "11 монет"),
        (1200, "12 фишек", "12 монет"),
        (2100, "21 фишка", "21 монета"),
        (2400, "24 фишки", "24 монеты"),
        (11100, "111 фишек", "111 монет"),
        (100100, "1\u00a0001 фишка", "1\u00a0001 монета"),
    ],
)
def test_the_chips_name_follows_its_number(hundredths, by_default, renamed):
    for tr, written in ((Translator("ru"), by_default), (Translator("ru", COINS), renamed)):
        assert tr("leaderboard.score.chips", score=hundredths) == written
        assert tr.read_amount(written) == hundredths


@pytest.mark.parametrize(("name", "question"), [("", "Сколько фишек?"), (COINS, "Сколько монет?")])
def test_the_name_alone_is_in_the_genitive_plural(name, question):
    assert Translator("ru", name)("exchange.form_amount") == question
