"""A table's message: the cards, what it is waiting for, its buttons and its shoe."""

from collections.abc import Iterable, Iterator

from bot.clock import Clock
from bot.game.payout import SeatResult
from bot.game.round import Phase, Round
from bot.tables.table import BLACKJACK_TOTAL, Table
from bot.ui.card_emoji import CardEmoji
from bot.ui.components import MAX_TEXT, Accent, Component, container, length, separator, text
from bot.ui.i18n import Words, words_under
from bot.ui.screen import Screen, panel
from bot.ui.views.controls import controls, pack_steps
from bot.ui.views.hands import net_of
from bot.ui.views.names import addressed, names_at
from bot.ui.views.results import has_won_blackjack, is_big_win
from bot.ui.views.seating import NAMES_LISTED, awaited_line, left_out_lines
from bot.ui.views.seats import dealer_and_seats
from bot.ui.views.shoe import COMMITMENT_DIGITS, shoe_line
from bot.ui.views.tournament_table import between_rounds, stacks_in_play, tournament_header


def table_words(table: Table) -> Words:
    return words_under(table.language, table.settings)


def moved_screen(table: Table) -> Screen:
    return Screen(text(table_words(table)("table.moved")))


def final_screen(table: Table, emoji: CardEmoji) -> Screen:
    """A message that the table has left keeps its results, unless it only repeated them."""
    if table.round_log is None or table.open_round or table.invited:
        return moved_screen(table)
    words = table_words(table)
    footer = words("table.final", shoe=table.round_log.commitment[:COMMITMENT_DIGITS])
    header = tournament_header(words, table, table.tournament) if table.tournament else ""
    cards = _cards(words, table, emoji, header, MAX_TEXT - length(footer))
    return panel(_result_accent(table), *cards, text(footer))


def table_screen(table: Table, emoji: CardEmoji, clock: Clock, note: str = "") -> Screen:
    words = table_words(table)
    steady = clock.steady()
    skew = round(clock.now() - steady)  # Discord counts down by the members' own clocks
    header = "\n".join(_header(words, table, skew))
    status = "\n".join(filter(None, (note, *_status(words, table, steady, skew))))
    footer = shoe_line(words, table)
    room = MAX_TEXT - length(status + footer)
    return Screen(
        container(
            _accent(table),
            *_cards(words, table, emoji, header, room),
            separator() if status and len(table.players) > 1 and not table.invited else None,
            text(status) if status else None,
            *controls(words, table),
            text(footer),
            id=pack_steps(table.open_round),
        ),
        is_measured=True,
    )


def _cards(words: Words, table: Table, emoji: CardEmoji, header: str, room: int) -> list[Component]:
    if table.round_log is None or table.invited:
        return [text(header or None, None if table.tournament else words("table.title"))]
    dealer, seats = dealer_and_seats(words, table, emoji, room - length(header) - len("\n"))
    return [text(header or None, dealer), separator(), text(seats)]


def _accent(table: Table) -> Accent:
    if table.open_round:
        return Accent.FELT
    return Accent.BLUE if table.is_live else _result_accent(table)


def _result_accent(table: Table) -> Accent:
    if not table.round_log:
        return Accent.GREY
    state, results = table.round_log.round, table.round_log.results
    for player, seat, result in zip(table.players, state.seats, results, strict=True):
        if has_won_blackjack(result) or is_big_win(seat, result, player.balance):
            return Accent.GOLD
    best = max(result.net for result in results)
    return Accent.FELT if best > 0 else Accent.RED if best else Accent.GREY


def _header(words: Words, table: Table, skew: float) -> Iterator[str]:
    if table.tournament:
        yield tournament_header(words, table, table.tournament)
    if table.is_solo and table.players:
        key, until = f"table.solo.{table.solo_reason or 'chosen'}", table.sent_solo_until + skew
        yield words(key, name=table.players[0].name, until=until)
    if table.round_log and table.invited:
        yield _last_round(words, table, table.round_log.results)
        return
    if last := table.last_hand if table.round_log else None:
        totals = words.listing([_last_total(words, points) for points in last.totals])
        dealer = _last_total(words, last.dealer_total)
        net = net_of(words, last.net)
        yield words("table.last_hand", totals=totals, dealer=dealer, net=net)
    waited = [f"<@{p.user_id}>" for p in table.players if p.is_mentioned and p.user_id > 0]
    if waited and table.round_log and (table.open_round or not table.round_log.record.moves):
        yield words("table.dealt_to", mentions=" ".join(waited))


def _last_total(words: Words, points: int) -> str:
    if points == BLACKJACK_TOTAL:
        return words("seat.blackjack")
    return words("table.last_bust", points=points) if points > 21 else str(points)


def _last_round(words: Words, table: Table, results: Iterable[SeatResult]) -> str:
    names = names_at(words, table)
    each = (
        words("table.last_result", name=names[player.user_id], net=net_of(words, result.net))
        for player, result in zip(table.players, results, strict=True)
    )
    return words("table.last_round", results=words.listing(each))


def _status(words: Words, table: Table, steady: float, skew: float) -> Iterator[str]:
    state, settings = table.open_round, table.settings
    deadline = _deadline_shown(table) + skew
    if table.tournament:
        if state:
            yield _waiting_for_moves(words, table, state, deadline)
            yield stacks_in_play(words, table, table.tournament)
        else:
            yield from between_rounds(words, table, table.tournament, deadline)
        return
    if table.voided:
        yield words("table.voided")
    if state:
        yield _waiting_for_moves(words, table, state, deadline)
    elif table.is_live:
        yield words("table.betting", deadline=deadline)
        if not table.bets:
            yield words("table.limits", least=settings.min_bet, most=settings.max_bet)
    elif not table.round_log and not table.is_solo:
        yield words("table.idle")
    elif len(table.players) == 1 and table.players[0].balance < settings.min_bet:
        yield words("table.out_of_chips")
    if table.bets:
        names = names_at(words, table)
        bets = words.listing(
            words("table.bet", name=names[b.user_id], bet=b.bet) for b in table.bets
        )
        yield words("table.next_bets", bets=bets, taken=len(table.bets), seats=settings.seats)
    if table.is_live and not (state or table.invited):
        yield awaited_line(words, table, steady)
    yield from left_out_lines(words, table)


def _deadline_shown(table: Table) -> float:
    """The few seconds of an entrant who is away are not to hurry the others."""
    if table.tournament and (state := table.open_round):
        present = [seat for seat in state.to_move if not table.players[seat].is_away]
        return min(map(table.deadline_of, present or state.to_move))
    return table.deadline or 0


def _waiting_for_moves(words: Words, table: Table, state: Round, deadline: float) -> str:
    by_id = names_at(words, table)
    each = [by_id[table.players[seat].user_id] for seat in state.to_move]
    names = addressed(words, each) if len(each) <= NAMES_LISTED else words("table.everyone")
    if state.phase is not Phase.ACE:
        return words("table.turn", names=names, deadline=deadline)
    offers = sorted({state.actions(seat)[0] for seat in state.to_move}, reverse=True)
    hints = [words(f"table.offer.{offer}") for offer in offers]
    return "\n".join([words("table.ace", names=names, deadline=deadline), *hints])
