"""A table's message: the cards, what it is waiting for, its buttons and its shoe."""

from collections.abc import Iterator, Sequence

from bot.casino.tables.display import SoloReason
from bot.casino.tables.table import Table
from bot.clock import Clock, SteadyTime
from bot.game.cards import Card
from bot.game.round import Phase, Round
from bot.ui.card_emoji import CardEmoji, spell
from bot.ui.components import MAX_TEXT, Accent, Component, container, length, text
from bot.ui.i18n import Translator, translator_with
from bot.ui.screen import Screen
from bot.ui.views.controls import controls, move_notes
from bot.ui.views.hands import net_of
from bot.ui.views.last_round import last_round_line
from bot.ui.views.names import addressed, names_at
from bot.ui.views.outcome import cheer_of, listed_nets, settled_nets
from bot.ui.views.seating import NAMES_LISTED, awaited_line, left_out_lines
from bot.ui.views.seats import round_text
from bot.ui.views.shoe import COMMITMENT_DIGITS, shoe_line
from bot.ui.views.short import is_short, short_line
from bot.ui.views.table_ids import pack_steps
from bot.ui.views.tournament_table import (
    between_rounds,
    stacks_in_play,
    tournament_header,
    tournament_title,
)


def table_words(table: Table) -> Translator:
    return translator_with(table.language, table.settings)


def moved_screen(table: Table) -> Screen:
    return Screen(text(table_words(table)("table.moved")))


def final_screen(table: Table) -> Screen:
    """A message that the table has left shrinks to its results, unless it only repeated them."""
    if table.round_log is None or table.open_round or table.invited or table.display.nobody_bet:
        return moved_screen(table)
    tr, round_log = table_words(table), table.round_log
    state, names = round_log.round, names_at(tr, table)

    def line(name: str, *hands: tuple[Card, ...]) -> str:
        return f"-# {name} {' / '.join([_briefly(cards) for cards in hands])}"

    seats = (
        f"{line(names[player.user_id], *(hand.cards for hand in seat.hands))}"
        f" · {net_of(tr, result.net, of_stack=bool(table.tournament))}"
        for player, seat, result in zip(table.players, state.seats, round_log.results, strict=True)
    )
    return Screen(
        text(
            tournament_title(tr, table.tournament, table.number) if table.tournament else None,
            line(tr("seat.dealer"), state.dealer),
            *seats,
            tr("table.final", shoe=round_log.commitment[:COMMITMENT_DIGITS]),
        )
    )


def _briefly(cards: tuple[Card, ...]) -> str:
    return f"`{' '.join([spell(card[0]) for card in cards])}`"


def table_screen(table: Table, emoji: CardEmoji, clock: Clock, note: str = "") -> Screen:
    tr = table_words(table)
    now, steady = clock.now(), clock.steady()
    skew = round(now - steady)  # Discord counts down by the members' own clocks
    header = "\n".join(_header(tr, table, steady, skew))
    lines = (note, *_status(tr, table, steady, skew), *_small_print(tr, table))
    below = "\n".join(filter(None, lines))
    parts: list[Component | None]
    if _shows_cards(table):
        drawn = round_text(tr, table, emoji, MAX_TEXT - length(header + below))
        parts = drawn.components(header, below)
    else:
        parts = [text(header or None, None if table.tournament else tr("table.title")), text(below)]
    return Screen(
        container(_accent(table), *parts, id=pack_steps(table.open_round)),
        *controls(tr, table, now, steady),  # the container's margins would cost a third row
    )


def _shows_cards(table: Table) -> bool:
    return not (table.round_log is None or table.invited or table.display.nobody_bet)


def _small_print(tr: Translator, table: Table) -> Iterator[str]:
    if _shows_cards(table):
        yield last_round_line(tr, table)
    elif table.round_log:
        yield tr("table.last_round", results=listed_nets(tr, table, settled_nets(table)))
    yield shoe_line(tr, table, 0 if len(table.players) == 1 else None)


def _accent(table: Table) -> Accent:
    if table.open_round:
        return Accent.FELT
    if table.is_live:
        return Accent.BLUE
    return (
        Accent.GREY if table.display.nobody_bet else result_accent(table, range(len(table.players)))
    )


def result_accent(table: Table, seats: Sequence[int]) -> Accent:
    if not table.round_log:
        return Accent.GREY
    if any(cheer_of(table, seat) for seat in seats):
        return Accent.GOLD
    best = max(table.round_log.results[seat].net for seat in seats)
    return Accent.FELT if best > 0 else Accent.RED if best else Accent.GREY


def _header(tr: Translator, table: Table, steady: SteadyTime, skew: float) -> Iterator[str]:
    if table.tournament:
        yield tournament_header(tr, table, table.tournament)
    if table.is_solo and table.players:
        yield solo_line(tr, table, steady, skew)
    if not (table.round_log and _shows_cards(table)):
        return
    waited = [f"<@{p.user_id}>" for p in table.players if p.is_mentioned and p.user_id > 0]
    if waited and (table.open_round or not table.round_log.record.moves):
        yield tr("table.dealt_to", mentions=" ".join(waited))


def solo_line(tr: Translator, table: Table, steady: SteadyTime, skew: float) -> str:
    is_let_back = (
        table.display.solo_reason is SoloReason.TIMED_OUT and table.timers.sent_solo_until <= steady
    )
    reason = "chosen" if is_let_back else table.display.solo_reason or "chosen"
    until = table.timers.sent_solo_until + skew
    return tr(f"table.solo.{reason}", name=table.players[0].name, until=until)


def _bets_to_repeat(tr: Translator, table: Table) -> str:
    names = names_at(tr, table)
    each = (tr("table.bet", name=names[p.user_id], bet=p.bet) for p in table.players)
    return tr("table.bets_to_repeat", bets=tr.listing(each))


def _status(tr: Translator, table: Table, steady: SteadyTime, skew: float) -> Iterator[str]:
    state, settings = table.open_round, table.settings
    deadline = (table.timers.deadline or 0) + skew
    if table.tournament:
        if state:
            yield from _waiting_for_moves(tr, table, state, skew)
            yield stacks_in_play(tr, table, table.tournament)
        else:
            yield from between_rounds(tr, table, table.tournament, deadline)
        return
    if table.display.voided:
        yield tr("table.voided")
    if state:
        yield from _waiting_for_moves(tr, table, state, skew)
    elif table.is_live:
        yield tr("table.betting", deadline=deadline)
        if not table.bets:
            yield tr("table.limits", least=settings.min_bet, most=settings.max_bet)
    elif table.display.nobody_bet:
        yield tr("table.nobody_bet")
        yield _bets_to_repeat(tr, table) if len(table.players) > 1 else ""
    elif not table.round_log and not table.is_solo:
        yield tr("table.idle")
    elif len(table.players) == 1 and is_short(table, table.players[0]):
        yield short_line(tr, table.players[0], steady + skew)
    if table.bets:
        names = names_at(tr, table)
        bets = tr.listing(tr("table.bet", name=names[b.user_id], bet=b.bet) for b in table.bets)
        yield tr("table.next_bets", bets=bets, taken=len(table.bets), seats=settings.seats)
    if table.is_live and not (state or table.invited):
        yield awaited_line(tr, table, steady)
    yield from left_out_lines(tr, table)


def _waiting_for_moves(tr: Translator, table: Table, state: Round, skew: float) -> Iterator[str]:
    """The few seconds of an entrant who is away are told apart, so as not to hurry the others."""
    away = [seat for seat in state.to_move if table.players[seat].is_away]
    if present := [seat for seat in state.to_move if seat not in away] if away else state.to_move:
        first = min(map(table.deadline_of, present)) if away else table.timers.deadline or 0
        question = "ace" if state.phase is Phase.ACE else "turn"
        if len(table.players) == 1:
            yield tr(f"hand.{question}", deadline=first + skew)
        else:
            yield tr(f"table.{question}", names=_called(tr, table, present), deadline=first + skew)
        yield from move_notes(tr, table, state, state.to_move)
    if away:
        names, deadline = names_at(tr, table), min(map(table.deadline_of, away)) + skew
        called = addressed(tr, (names[table.players[seat].user_id] for seat in away))
        yield tr("tournament.away_turn", names=called, deadline=deadline)


def _called(tr: Translator, table: Table, seats: Sequence[int]) -> str:
    if len(seats) > NAMES_LISTED:
        return tr("table.everyone")
    names = names_at(tr, table)
    return addressed(tr, [names[table.players[seat].user_id] for seat in seats])
