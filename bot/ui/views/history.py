"""A member's past: their rounds card by card, and their statistics."""

from collections.abc import Iterator, Sequence

from bot.coach.findings import Verdict
from bot.game.payout import settle
from bot.history.rounds import PastRound, Stats
from bot.ui.card_emoji import as_text, spell
from bot.ui.components import MAX_TEXT, Accent, container, length, picture, separator, text
from bot.ui.i18n import Words
from bot.ui.screen import Screen
from bot.ui.views.hands import hand_total, net_of, total_of
from bot.ui.views.paging import pager
from bot.ui.views.table import COMMITMENT_DIGITS


def history_screen(
    words: Words, rounds: Sequence[tuple[PastRound, list[Verdict]]], page: int, has_more: bool
) -> Screen:
    if not rounds:
        return Screen(text(words("history.empty")))
    room = MAX_TEXT // len(rounds)
    parts = []
    for past, verdicts in rounds:
        told = "\n".join(_round(words, past, verdicts))
        if length(told) > room:
            told = "\n".join(_round(words, past, verdicts, briefly=True))
        parts += [text(told), separator()]
    return Screen(container(Accent.BLUE, *parts[:-1], pager(words, page, has_more, "history")))


def _round(
    words: Words, past: PastRound, verdicts: list[Verdict], *, briefly: bool = False
) -> Iterator[str]:
    state = past.round_log.round
    seat, result = state.seats[past.seat], settle(state)[past.seat]
    yield words("history.round", net=net_of(words, result.net), at=past.settled_at, bet=seat.bet)
    yield words("history.dealer", cards=as_text(state.dealer), total=total_of(words, state.dealer))
    for hand, (outcome, net) in zip(seat.hands, result.hands, strict=True):
        ending = words(f"outcome.{outcome}", amount=abs(net))
        cards, total = as_text(hand.cards), hand_total(words, hand)
        yield words("history.hand", cards=cards, total=total, outcome=ending)
    if seat.insurance:
        yield words("history.insurance", amount=seat.insurance, net=result.insurance_net)
    if briefly:
        marks = "".join("❌" if verdict.cost else "✅" for verdict in verdicts)
        yield words("history.brief", marks=marks, cost=sum(verdict.cost for verdict in verdicts))
    else:
        yield from (_decision(words, verdict) for verdict in verdicts)
    yield words("history.shoe", shoe=past.round_log.commitment[:COMMITMENT_DIGITS])


def _decision(words: Words, verdict: Verdict) -> str:
    line = words(
        "history.wrong" if verdict.cost else "history.best",
        cards=" ".join(spell(card[0]) for card in verdict.position.hand),
        chosen=verdict.chosen,
        best=verdict.best,
        cost=max(1, verdict.cost),
    )
    if verdict.was_usual:
        line += words("history.was_usual")
    return line + words("history.timed_out") if verdict.timed_out else line


def stats_screen(words: Words, stats: Stats, image: bytes, rounds_drawn: int) -> Screen:
    streak = "won" if stats.streak > 0 else "lost" if stats.streak else "none"
    return Screen(
        container(
            Accent.GOLD,
            text(
                words(
                    "stats.record",
                    rounds=stats.rounds,
                    hands=stats.hands,
                    wins=stats.wins,
                    pushes=stats.pushes,
                    losses=stats.losses,
                    blackjacks=stats.blackjacks,
                    streak=words(f"stats.streak_{streak}", rounds=abs(stats.streak)),
                    best_streak=stats.best_streak,
                    worst_streak=-stats.worst_streak,
                    net=stats.net,
                    best_win=stats.best_win,
                )
            ),
            separator(),
            text(*_coaching(words, stats)),
            picture("bankroll.png", words("stats.chart_alt")),
            text(words("stats.chart", count=rounds_drawn)),
        ),
        files={"bankroll.png": image},
    )


def _coaching(words: Words, stats: Stats) -> Iterator[str]:
    if stats.decisions:
        share = stats.best_decisions / stats.decisions
        yield words("stats.accuracy", share=share, best=stats.best_decisions, of=stats.decisions)
    # Rounded first, so that the three parts add up to the whole as shown.
    edge, mistakes = round(stats.expected), -round(stats.given_up)
    luck = stats.reviewed_net - edge - mistakes
    yield words("stats.split", net=stats.reviewed_net, edge=edge, mistakes=mistakes, luck=luck)
    if waiting := stats.rounds - stats.reviewed_rounds:
        yield words("stats.unreviewed", count=waiting)
