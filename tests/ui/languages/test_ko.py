"""Amounts and dates as Korean speakers type them."""

from datetime import datetime

import pytest

from bot.casino.bank.amounts import Share
from bot.features.schedule.dates import DateReader
from bot.game.chips import CHIP
from bot.refusal import Refusal
from bot.ui.i18n import Translator


def in_seoul(local):
    return int(datetime.fromisoformat(f"{local}+09:00").timestamp())


@pytest.mark.parametrize(
    ("typed", "means"),
    [
        ("10", 10 * CHIP),
        ("1,000", 1000 * CHIP),
        ("1.5", 150),
        ("100칩", 100 * CHIP),
        ("100개", 100 * CHIP),
        ("1천", 1000 * CHIP),
        ("5천", 5000 * CHIP),
        ("오천 원", 5000 * CHIP),
        ("이백오십", 250 * CHIP),
        ("만", 10_000 * CHIP),
        ("1만", 10_000 * CHIP),
        ("1.5만", 15_000 * CHIP),
        ("만오천", 15_000 * CHIP),
        ("1만 5000칩", 15_000 * CHIP),
        ("1,000만", 10_000_000 * CHIP),
        ("1억2천만", 120_000_000 * CHIP),
        ("일억 이천만", 120_000_000 * CHIP),
        ("절반", Share.HALF),
        ("반", Share.HALF),
        ("올인", Share.ALL),
        ("전부", Share.ALL),
        ("1만5", "amount_ambiguous"),
        ("1억2천", "amount_ambiguous"),
        ("조금만", "amount_unreadable"),
        ("반만", "amount_unreadable"),
    ],
)
def test_amounts(typed, means):
    try:
        read = Translator("ko").read_amount(typed)
    except Refusal as refusal:
        read = refusal.reason

    assert read == means


@pytest.mark.parametrize(
    ("typed", "means"),
    [
        ("금요일 20:00", "2026-01-02 20:00"),
        ("2주 후", "2026-01-15 12:00"),
        ("30일 후", "2026-01-31 12:00"),
        ("12월 31일", "2027-01-01 00:00"),
        ("2030-03-31 18:00 +9", "2030-03-31 18:00"),
        ("오늘 밤 9시", "2026-01-01 21:00"),
        ("내일 저녁 8시 반", "2026-01-02 20:30"),
        ("내일 낮 12시", "2026-01-02 12:00"),
        ("모레 오후 3시 15분에", "2026-01-03 15:15"),
        ("이번 주 토요일 21시", "2026-01-03 21:00"),
        ("일요일 자정까지", "2026-01-05 00:00"),
        ("다음 주 목요일 오전 10시", "2026-01-08 10:00"),
        ("2026년 3월 6일 (금) 오후 8시", "2026-03-06 20:00"),
        ("1시간 30분 뒤", "2026-01-01 13:30"),
        ("한 달 후", "2026-02-01 12:00"),
    ],
)
def test_dates(typed, means):
    reader = DateReader(in_seoul("2026-01-01 12:00"), "Asia/Seoul", "ko")

    assert reader.read(typed).at == in_seoul(means)
