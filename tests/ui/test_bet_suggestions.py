import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.casino.bank.wallet import Wallet
from bot.casino.settings.layers import Settings
from bot.casino.tables.betting import bet_size
from bot.casino.tables.service import Bankroll
from bot.game.chips import CHIP
from bot.runtime.catalogs import LANGUAGES
from bot.ui.i18n import translator_for
from bot.ui.views.bet_suggestions import bet_suggestions
from tests.support.casino import refused


def bankroll(chips=3000, last=10, placed=0, least=1, most=100_000):
    wallet = Wallet(1, 2, balance=round(chips * CHIP), last_bet=last * CHIP)
    return Bankroll(wallet, placed * CHIP, Settings(min_bet=least * CHIP, max_bet=most * CHIP))


@pytest.mark.parametrize(
    ("typed", "state", "labels"),
    [
        ("", {}, ["Last bet: 10", "Half: 1,500", "All: 3,000"]),
        ("2.5k", {}, ["Bet 2,500", "Last bet: 10", "Half: 1,500", "All: 3,000"]),
        ("10%", {"last": 0, "placed": 1000}, ["Bet 400", "Half: 2,000", "All: 4,000"]),
        ("all", {}, ["All: 3,000", "Last bet: 10", "Half: 1,500"]),
        ("Ha", {}, ["Half: 1,500"]),
        ("全", {}, ["All: 3,000"]),
        ("", {"most": 500}, ["Last bet: 10", "Table maximum: 500"]),
        ("", {"chips": 70.5, "least": 50}, ["Table minimum: 50", "All: 70"]),
        ("", {"chips": 0.5}, []),
        ("5000", {}, []),
        ("10²", {}, []),
    ],
)
def test_what_is_offered(typed, state, labels):
    assert list(bet_suggestions(translator_for("en"), bankroll(**state), typed).values()) == labels


@given(
    st.builds(bankroll, *[st.integers(0, 3000)] * 3, st.integers(1, 500), st.integers(500, 2000)),
    st.text("0159.k%hal", max_size=4),
    st.sampled_from(LANGUAGES),
)
def test_a_suggestion_is_accepted_and_stakes_what_it_shows(state, typed, language):
    tr = translator_for(language)
    for value, label in bet_suggestions(tr, state, typed).items():
        assert bet_size(tr.read_amount(value), *state) == int(value) * CHIP
        assert tr._as_number(int(value)) in label
        assert tr.read_amount(label) == int(value) * CHIP


@pytest.mark.parametrize("typed", ["Half: all", "Bet", "Half: 10%", "Bet 10をベット", "Half: 1 2"])
def test_a_label_is_read_only_around_a_number(typed):
    with refused("amount_unreadable"):
        translator_for("en").read_amount(typed)
