"""A member's past rounds, card by card."""

from collections.abc import Iterator, Sequence

from bot.casino.history.rounds import PastRound
from bot.features.coach.findings import Verdict
from bot.ui.card_emoji import as_text, spell
from bot.ui.components import MAX_TEXT, Accent, length, separator, text
from bot.ui.i18n import Translator
from bot.ui.screen import Screen, panel
from bot.ui.views.coach import reason_for
from bot.ui.views.hands import hand_total, net_of, total_of
from bot.ui.views.paging import pager
from bot.ui.views.shoe import COMMITMENT_DIGITS


def history_screen(
    tr: Translator,
    rounds: Sequence[tuple[PastRound, list[Verdict] | None]],
    page: int,
    has_more: bool,
) -> Screen:
    if not rounds:
        return Screen(text(tr("history.empty")))
    room = MAX_TEXT // len(rounds)
    parts = []
    for past, verdicts in rounds:
        told = "\n".join(_round(tr, past, verdicts))
        if length(told) > room:
            told = "\n".join(_round(tr, past, verdicts, briefly=True))
        parts += [text(told), separator()]
    return panel(Accent.BLUE, *parts[:-1], pager(tr, page, has_more, "history"))


def _round(
    tr: Translator, past: PastRound, verdicts: list[Verdict] | None, *, briefly: bool = False
) -> Iterator[str]:
    state = past.round_log.round
    seat, result = state.seats[past.seat], past.round_log.results[past.seat]
    yield tr("history.round", net=net_of(tr, result.net), at=past.settled_at, bet=seat.bet)
    yield tr("history.dealer", cards=as_text(state.dealer), total=total_of(tr, state.dealer))
    for hand, (outcome, net) in zip(seat.hands, result.hands, strict=True):
        ending = tr(f"outcome.{outcome}", amount=abs(net))
        cards, total = as_text(hand.cards), hand_total(tr, hand)
        yield tr("history.hand", cards=cards, total=total, outcome=ending)
    if seat.insurance:
        yield tr("history.insurance", amount=seat.insurance, net=result.insurance_net)
    if verdicts is None:
        yield tr("history.unmarked")
    elif briefly:
        marks = "".join("❌" if verdict.is_mistake else "✅" for verdict in verdicts)
        cost = sum(verdict.cost for verdict in verdicts if verdict.is_mistake)
        yield tr("history.brief", marks=marks, cost=cost)
    else:
        for verdict in verdicts:
            yield from _decision(tr, verdict)
    yield tr("history.shoe", shoe=past.round_log.commitment[:COMMITMENT_DIGITS])


def _decision(tr: Translator, verdict: Verdict) -> Iterator[str]:
    advice, cost = verdict.advice, max(1, verdict.cost)
    cards = " ".join(spell(card[0]) for card in advice.position.hand)
    mark = "history.wrong" if verdict.is_mistake else "history.best"
    line = tr(mark, cards=cards, chosen=verdict.chosen)
    yield tr("history.timed_out", decision=line) if verdict.timed_out else line
    if verdict.is_mistake:
        why = reason_for(tr, advice, verdict.chosen)
        yield tr("history.better", best=advice.best, cost=cost, why=why)
    elif verdict.cost:
        yield tr("history.was_usual", best=advice.best, cost=cost)
