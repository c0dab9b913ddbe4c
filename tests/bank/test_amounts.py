import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.bank.amounts import Share, parse_amount
from bot.game.chips import MAX_WALLET, to_decimal
from bot.refusal import Refusal
from tests.support.casino import refused


@pytest.mark.parametrize(
    ("typed", "hundredths"),
    [
        (" 10 ", 1000),
        ("1,000", 100_000),
        ("2.5K", 250_000),
        (".5", 50),
        ("-1", -100),
        ("１０", 1000),
        ("1万5千", 1_500_000),
        ("Half", Share.HALF),
        ("全部", Share.ALL),
    ],
)
def test_amounts_are_read_as_people_type_them(typed, hundredths):
    assert parse_amount(typed) == hundredths


@pytest.mark.parametrize(
    "typed", ["", "ten", "1.000", "1,5", "1e3", "nan", "--1", "1." + "0" * 27 + "1"]
)
def test_an_amount_that_is_in_doubt_is_refused(typed):
    with refused("amount_unreadable"):
        parse_amount(typed)


@pytest.mark.parametrize("typed", ["0.001", "1.000000000000000000001"])
def test_an_amount_finer_than_a_hundredth_is_refused(typed):
    with refused("amount_too_fine"):
        parse_amount(typed)


@given(st.integers(0, MAX_WALLET))
def test_any_balance_can_be_typed_back(hundredths):
    assert parse_amount(f"{to_decimal(hundredths):,f}") == hundredths


@given(st.text("0123456789.,kmb万億 +-", max_size=32))
def test_whatever_is_typed_is_refused_or_fits_the_database(typed):
    try:
        amount = parse_amount(typed)
    except Refusal:
        return
    assert abs(amount) < 2**63
