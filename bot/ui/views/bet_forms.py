"""Forms for amounts."""

from bot.bank.amounts import MAX_TYPED
from bot.tables.service import Bankroll
from bot.ui.components import (
    labelled,
    text_box,
)
from bot.ui.i18n import Words
from bot.ui.screen import Form


def bet_form(words: Words, bankroll: Bankroll, submit: str) -> Form:
    wallet, placed, settings = bankroll
    limits = words("form.bet_limits", least=settings.min_bet, most=settings.max_bet)
    last = (
        words("form.bet_last", bet=wallet.last_bet) if wallet.last_bet else words("form.bet_hint")
    )
    field = labelled(
        words("form.bet_amount", balance=wallet.balance + placed),
        text_box("amount", limit=MAX_TYPED),
        words("format.gap").join((limits, last)),
    )
    return Form(words("form.bet"), submit, field)


def insurance_form(words: Words, most: int, submit: str) -> Form:
    amount = text_box("amount", limit=MAX_TYPED)
    field = labelled(
        words("form.insurance_amount"), amount, words("form.insurance_hint", most=most)
    )
    return Form(words("form.insurance"), submit, field)
