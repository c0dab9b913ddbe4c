"""Forms for amounts, and private receipts. `table.py` draws a bet that is dealt."""

from bot.bank.amounts import MAX_TYPED
from bot.tables.service import Bankroll
from bot.tables.table import Table
from bot.ui.components import (
    Component,
    Style,
    button,
    custom_id,
    labelled,
    link_button,
    row,
    text,
    text_box,
)
from bot.ui.i18n import Words
from bot.ui.screen import Form, Screen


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


def linked_notice(words: Words, sentence: str, link: str, *buttons: Component | None) -> Screen:
    return Screen(text(sentence), row(*buttons, link_button(words("button.to_table"), link)))


def receipt(words: Words, table: Table, user_id: int, link: str) -> Screen:
    """For a bet that has to wait, with the ways not to."""
    waiting = table.bet_of(user_id)
    if waiting is None:
        return linked_notice(words, words("notice.dealt"), link)
    deal = button(words("button.deal_now"), custom_id("deal_now", table.number + 1), Style.GREEN)
    solo = button(words("button.solo"), custom_id("solo_instead", waiting.bet), Style.BLUE)
    return linked_notice(
        words,
        words("notice.queued" if table.open_round else "notice.seated", bet=waiting.bet),
        link,
        None if table.open_round else deal,
        None if table.settings.solo == "off" else solo,
    )


def sealed_receipt(words: Words, table: Table, user_id: int, link: str) -> Screen:
    assert table.tournament
    stack = table.tournament.stack_of(user_id)
    assert stack
    sentence = words(
        "notice.sealed", bet=stack.sealed_bet, round=table.number + 1, chips=stack.chips
    )
    return linked_notice(words, sentence, link)


def seat_receipt(words: Words, table: Table, user_id: int, link: str) -> Screen:
    """Where an entrant sits, and what they have."""
    assert table.tournament
    stack = table.tournament.stack_of(user_id)
    assert stack
    sentence = words("notice.your_table", number=table.tournament.table_number, chips=stack.chips)
    return linked_notice(words, sentence, link)
