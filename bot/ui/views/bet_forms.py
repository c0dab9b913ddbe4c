"""Forms for amounts."""

from bot.casino.bank.amounts import MAX_TYPED
from bot.casino.tables.service import Bankroll
from bot.ui.components import (
    labelled,
    text_box,
)
from bot.ui.i18n import Translator
from bot.ui.screen import Modal


def bet_form(tr: Translator, bankroll: Bankroll, submit: str) -> Modal:
    wallet, placed, settings = bankroll
    limits = tr("form.bet_limits", least=settings.min_bet, most=settings.max_bet)
    last = tr("form.bet_last", bet=wallet.last_bet) if wallet.last_bet else tr("form.bet_hint")
    field = labelled(
        tr("form.bet_amount", balance=wallet.balance + placed),
        text_box("amount", limit=MAX_TYPED),
        tr("format.gap").join((limits, last)),
    )
    return Modal(tr("form.bet"), submit, field)


def insurance_form(tr: Translator, most: int, submit: str) -> Modal:
    amount = text_box("amount", limit=MAX_TYPED)
    field = labelled(tr("form.insurance_amount"), amount, tr("form.insurance_hint", most=most))
    return Modal(tr("form.insurance"), submit, field)
