"""The exchange: a member's receipt, and what admins read before they open it or settle a doubt."""

from collections.abc import Iterator

from bot.casino.announcements import Announcement
from bot.casino.bank.amounts import MAX_TYPED, Amount
from bot.features.exchange.admin import ExchangeOverview
from bot.features.exchange.service import Receipt
from bot.features.exchange.terms import ExchangeTerms
from bot.features.exchange.transfers import IN_DOUBT_STATES, State, Transfer
from bot.ui.components import (
    Accent,
    Component,
    Style,
    button,
    custom_id,
    labelled,
    row,
    separator,
    text,
    text_box,
)
from bot.ui.i18n import Translator
from bot.ui.screen import Modal, Screen, panel

DOUBTS_SHOWN = 5
SAME_CAP = -1
"""In a button that leaves the cap alone, since one may be set before it is pressed."""


def receipt_text(tr: Translator, receipt: Receipt, asked: Amount) -> str:
    transfer, refusal = receipt
    cash, chips = transfer.cash, transfer.chips
    lines = [tr.refusal(refusal)] if refusal else []
    match transfer.state:
        case State.DONE:
            lines.append(tr(f"exchange.done.{transfer.direction}", cash=cash, amount=chips))
            if isinstance(asked, int) and asked != chips:
                lines.append(tr("exchange.rounded", rate=transfer.rate))
        case State.IN_DOUBT if transfer.missing:
            lines.append(tr("exchange.short", cash=cash, rose=cash - transfer.missing))
        case State.IN_DOUBT:
            lines.append(tr(f"exchange.in_doubt.{transfer.direction}", cash=cash, amount=chips))
        case State.RETURN_IN_DOUBT:
            lines.append(tr("exchange.return_in_doubt", cash=cash))
        case State.OWED:
            lines.append(tr("exchange.owed", cash=cash))
        case State.SENDING | State.RETURNING:
            lines = [tr("exchange.unstored")]
        case State.FAILED if refusal and refusal.reason == "exchange_overdrawn":
            lines.append(tr("exchange.put_back", cash=cash))
    if transfer.state in IN_DOUBT_STATES:
        lines.append(tr("exchange.ask_admin", reason=transfer.reason))
    return "\n".join(lines)


def transfer_news_screen(tr: Translator, announcement: Announcement) -> Screen:
    [member], state = announcement.members, announcement.facts["state"]
    name = f"<@{member.id}>" if member.id > 0 else tr("format.nameless")
    news = State.IN_DOUBT if state in IN_DOUBT_STATES else state
    which = tr("exchange.news.which", key=announcement.facts["key"])
    return Screen(text(tr(f"exchange.news.{news}", member=name), which))


def exchange_form(tr: Translator, rate: int) -> Modal:
    amount, hint = text_box("amount", limit=MAX_TYPED), tr("exchange.form_hint", rate=rate)
    field = labelled(tr("exchange.form_amount"), amount, hint)
    return Modal(tr("exchange.form"), custom_id("exchange_in", rate), field)


def _cap_line(tr: Translator, terms: ExchangeTerms) -> str | None:
    return tr("exchange.cap", cap=terms.daily_cap) if terms.daily_cap else None


def opening_screen(
    tr: Translator, old: ExchangeTerms, new: ExchangeTerms, bought: int, last_rate: int
) -> Screen:
    """Any rate but the last changes what the chips that are already `bought` are worth."""
    cash, before = bought // new.rate, bought // last_rate if last_rate else 0
    if old.rate:
        question, verb = tr("exchange.new_rate", rate=new.rate, old=old.rate), "change"
    else:
        question, verb = tr("exchange.question", rate=new.rate), "open"
    cap = SAME_CAP if new.daily_cap == old.daily_cap else new.daily_cap
    confirm = custom_id("exchange_open", new.rate, cap, 0)
    return panel(
        Accent.BLUE,
        text(
            question,
            tr("exchange.worth", bought=bought, before=before, cash=cash) if bought else None,
            tr("exchange.terms"),
            _cap_line(tr, new),
            tr("exchange.play_money"),
        ),
        row(
            button(tr(f"exchange.{verb}_button"), confirm, Style.GREEN),
            button(tr("button.cancel"), custom_id("cancel")),
        ),
    )


def state_screen(tr: Translator, overview: ExchangeOverview) -> Screen:
    terms, in_doubt = overview.terms, overview.in_doubt
    state = tr("exchange.open", rate=terms.rate) if terms.rate else tr("exchange.closed")
    parts = [text(tr("exchange.title"), state, _cap_line(tr, terms))]
    listed = tr("exchange.doubts", doubts=len(in_doubt)) if in_doubt else tr("exchange.no_doubts")
    owing = tr("exchange.owing", owed=len(overview.owed)) if overview.owed else None
    parts += [separator(), text(owing, listed)]
    for doubt in in_doubt[:DOUBTS_SHOWN]:
        parts += _doubt(tr, doubt)
    if in_doubt[DOUBTS_SHOWN:]:
        parts.append(text(tr("exchange.more")))
    return panel(Accent.RED if in_doubt else Accent.BLUE, *parts)


def settled_screen(tr: Translator, doubt: Transfer, *, has_arrived: bool) -> Screen:
    """Not the list, where a second tap would land on the next transfer's button."""
    back = button(tr("exchange.the_rest"), custom_id("exchange_state"))
    key, answer = doubt.key, _answer(tr, doubt, has_arrived)
    return panel(Accent.BLUE, text(tr("exchange.settled", key=key, answer=answer)), row(back))


def _doubt(tr: Translator, doubt: Transfer) -> Iterator[Component]:
    sign, effect = (
        "+" if doubt.cash_change > 0 else "−",
        "return" if doubt.is_return else doubt.direction,
    )
    chips = doubt.chips
    if doubt.missing:
        effect, chips = "short", doubt.missing * doubt.rate
    elif doubt.state == State.RETURN_REFUSED:
        effect = "refused"
    facts = {"reason": doubt.reason, "member": f"<@{doubt.user_id}>", "at": doubt.at}
    yield separator()
    yield text(
        tr("exchange.doubt", sign=sign, cash=doubt.cash, **facts),
        tr(f"exchange.effect.{effect}", amount=chips, rose=doubt.cash - doubt.missing),
    )
    yield row(
        button(_answer(tr, doubt, True), custom_id("settle", doubt.key, doubt.step, 1)),
        button(_answer(tr, doubt, False), custom_id("settle", doubt.key, doubt.step, 0)),
    )


def _answer(tr: Translator, doubt: Transfer, has_arrived: bool) -> str:
    if doubt.missing:
        return tr("exchange.paid_in_full" if has_arrived else "exchange.return_rest")
    if doubt.state == State.RETURN_REFUSED:
        return tr("exchange.mended" if has_arrived else "exchange.send_again")
    return tr("exchange.arrived" if has_arrived else "exchange.not_arrived")
