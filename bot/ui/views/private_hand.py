"""A member's own picture of a table: the dealer, their cards, their clock and their moves."""

from collections.abc import Iterator, Sequence

from bot.casino.tables.table import AWAY_SECONDS, Table
from bot.casino.tables.tournament import Stack, TournamentState
from bot.clock import Clock
from bot.features.coach.findings import Verdict
from bot.game.round import Phase, Round
from bot.ui.card_emoji import CardEmoji, spell
from bot.ui.components import (
    MAX_TEXT,
    Accent,
    Component,
    Style,
    button,
    container,
    custom_id,
    length,
    text,
)
from bot.ui.i18n import Translator, translator_with
from bot.ui.live.hand_message import HandMessage
from bot.ui.screen import Screen
from bot.ui.views import controls
from bot.ui.views.controls import Buttons
from bot.ui.views.hands import total_of
from bot.ui.views.last_round import last_round_line
from bot.ui.views.names import addressed, names_at
from bot.ui.views.outcome import listed_nets, settled_nets
from bot.ui.views.points import share_button
from bot.ui.views.seating import NAMES_LISTED, why_left_out
from bot.ui.views.seats import round_text
from bot.ui.views.shoe import shoe_line
from bot.ui.views.short import is_short, short_line
from bot.ui.views.table import result_accent, solo_line
from bot.ui.views.table_ids import table_custom_id
from bot.ui.views.tournament_table import round_name, tournament_title


def stage_of(table: Table, user_id: int) -> object:
    """What must change for the hand to be worth an edit.

    Other seats' moves count only while it waits for them. Under a finger, an edit could land after
    the answer to a move, and at a tournament's ten tables there would be too many.
    """
    seat, bet, state = table.seat_of(user_id), table.bet_of(user_id), table.open_round
    stage: list[object] = [table.display.voided, table.left_out_of(user_id), bet and bet.bet]
    if tournament := table.tournament:
        stack = tournament.stack_of(user_id)
        stage += [tournament.is_over, stack and (stack.rank, stack.is_out, stack.sealed_bet)]
        if stack is None or (stack.is_out and seat is None):
            return stage
        stage += [tournament.round, stack.is_away]
    elif seat is None and bet is None:
        return stage
    stage += [table.number, state.phase if state else table.timers.deadline]
    if seat is not None and state:
        is_to_move = seat in state.to_move
        stage += [
            state.seats[seat],
            is_to_move and (table.deadline_of(seat), table.affordable(seat)),
        ]
        stage.append(is_to_move or table.tournament is not None or state.to_move)
    elif seat is not None:
        stage += [table.players[seat].balance, table.players[seat].ten, user_id in table.left]
    return stage


def hand_screen(hand: HandMessage, emoji: CardEmoji, clock: Clock) -> Screen:
    return _Picture(hand, clock).screen(emoji)


def coach_line(tr: Translator, mistakes: Sequence[Verdict]) -> str:
    """On the dearest of a round's mistakes."""
    worst = max(mistakes, key=lambda verdict: verdict.cost)
    position = worst.advice.position
    return tr(
        "hand.mistake",
        hand=total_of(tr, position.hand, may_be_blackjack=not position.from_split),
        up=spell(position.up[0]),
        best=worst.advice.best,
        chosen=worst.chosen,
        cost=max(1, worst.cost),
    )


class _Picture:
    def __init__(self, hand: HandMessage, clock: Clock) -> None:
        self.hand, self.table, self.played = hand, hand.table, hand.played
        self.tr = translator_with(hand.language, hand.table.settings)
        self.now, self.steady = clock.now(), clock.steady()
        self.skew = round(self.now - self.steady)
        self.seat = (self.played.seat_of(hand.user_id) or 0) if self.played else 0
        self.state = self.played.open_round if self.played else None
        self.bet = self.table.bet_of(hand.user_id)
        tournament = self.table.tournament
        self.stack = tournament.stack_of(hand.user_id) if tournament else None

    def screen(self, emoji: CardEmoji) -> Screen:
        """A result stays while the player's next bet waits, so that they have time to read it."""
        tr, hand, played = self.tr, self.hand, self.played
        header = "\n".join(self._header())
        lines = (hand.coach_line, *self._status(), hand.note, *self._small_print())
        below = "\n".join(filter(None, lines))
        parts: list[Component | None] = [text(header) if header else None, text(below)]
        if played:
            drawn = round_text(tr, played, emoji, MAX_TEXT - length(header + below), self.seat)
            parts = drawn.components(header, below)
        return Screen(container(self._accent(), *parts), *self._rows())

    def _accent(self) -> Accent:
        if self.state:
            return Accent.FELT
        return result_accent(self.played, [self.seat]) if self.played else Accent.BLUE

    def _header(self) -> Iterator[str]:
        tr, table = self.tr, self.table
        if table.tournament:
            yield tournament_title(tr, table.tournament, self.played.number if self.played else 0)
        if table.is_solo and table.players and table.display.solo_reason:
            yield solo_line(tr, table, self.steady, self.skew)

    def _small_print(self) -> Iterator[str]:
        tr, played = self.tr, self.played
        if played and not self.state and len(played.players) > 1:
            nets = [each for each in settled_nets(played) if each[0] != self.hand.user_id]
            yield tr("hand.others_won", others=listed_nets(tr, played, nets))
        if played:
            yield last_round_line(tr, played, self.seat)
        only = self.seat if self.state else None
        yield shoe_line(tr, self.table, only, is_beside_table=not self.table.is_solo)

    def _status(self) -> Iterator[str]:
        tr, table, state = self.tr, self.table, self.state
        if state:
            yield from self._turn(state)
        if table.tournament and self.stack:
            yield from self._in_tournament(table.tournament, self.stack)
            return
        if table.display.voided:
            yield tr("table.voided")
        if left_out := table.left_out_of(self.hand.user_id):
            yield why_left_out(tr, table, left_out)
        if self.bet:
            yield tr("notice.queued" if table.open_round else "notice.seated", bet=self.bet.bet)
        elif not (self.played or table.is_solo):
            yield tr("hand.no_bet")
        elif self.played and not state and is_short(table, self.played.players[self.seat]):
            yield short_line(tr, self.played.players[self.seat], self.now)
        is_awaited = self.played is table and self.hand.user_id not in table.left
        if table.timers.deadline and not table.open_round and (self.bet or is_awaited):
            key = "hand.deal_at" if self.bet else "table.betting"
            yield tr(key, deadline=table.timers.deadline + self.skew)

    def _turn(self, state: Round) -> Iterator[str]:
        tr, table, seat = self.tr, self.table, self.seat
        others = [table.players[each] for each in state.to_move if each != seat]
        if seat in state.to_move:
            deadline = table.deadline_of(seat) + self.skew
            yield tr("hand.ace" if state.phase is Phase.ACE else "hand.turn", deadline=deadline)
            yield from controls.move_notes(tr, table, state, [seat])
        elif len(others) <= NAMES_LISTED:
            names = names_at(tr, table)
            yield tr("hand.waiting", names=addressed(tr, (names[p.user_id] for p in others)))
        else:
            yield tr("hand.waiting_for_many", count=len(others))
        if len(state.seats) > 1:
            yield self._others(state)

    def _others(self, state: Round) -> str:
        tr, names = self.tr, names_at(self.tr, self.table)
        others = []
        for index, (player, seat) in enumerate(zip(self.table.players, state.seats, strict=True)):
            if index != self.seat:
                totals = "/".join([str(hand.total.points) for hand in seat.hands])
                mark = (
                    "" if state.has_play_left(index) else "💥" if seat.hands[-1].is_bust else "✋"
                )
                others.append(f"{mark}{names[player.user_id]}\N{NO-BREAK SPACE}{totals}")
        return tr("hand.others", at=self.now - 1, others=tr.listing(others))

    def _in_tournament(self, tournament: TournamentState, stack: Stack) -> Iterator[str]:
        tr, table = self.tr, self.table
        if tournament.is_over and tournament.was_cancelled:
            yield tr("tournament.called_off", title=tournament.title)
            return
        key = "hand.stack_and_place" if stack.rank else "hand.stack"
        yield tr(key, stack=stack.chips, rank=stack.rank)
        if tournament.is_over:
            yield tr("tournament.finished", title=tournament.title)
            return
        if stack.is_out:
            yield tr("hand.out")
            return
        if table.players[self.seat].is_away if self.state else stack.is_away:
            yield tr("hand.away", seconds=AWAY_SECONDS)
        if self.state:
            return
        if stack.sealed_bet:
            yield tr("notice.sealed", bet=stack.sealed_bet, round=table.number + 1)
        if tournament.round <= table.number or not table.timers.deadline:
            yield tr("tournament.waiting") if tournament.tables > 1 else ""
        elif stack.sealed_bet:
            yield tr("hand.deal_at", deadline=table.timers.deadline + self.skew)
        else:
            name, settings = round_name(tr, tournament.round, tournament.rounds), table.settings
            yield tr("tournament.betting", round=name, deadline=table.timers.deadline + self.skew)
            if not self.played:
                yield tr("tournament.how_to_bet", least=settings.min_bet, most=settings.max_bet)

    def _rows(self) -> list[Component]:
        tr, table, state = self.tr, self.table, self.state
        if state and self.seat in state.to_move:
            moves = controls.moves(tr, table, state, self.seat)
            return controls.two_rows(moves, [controls.hint_button(tr, table)])
        return controls.two_rows(self._buttons())

    def _buttons(self) -> Buttons:
        tr, table, state = self.tr, self.table, self.state
        # After a restart only a click can bring a hand up to date, so one that waits has this.
        refresh = button(tr("button.refresh"), table_custom_id(table.slot, "refresh"))
        if state and self.bet and not table.is_playing(self.hand.user_id):
            return [refresh, controls.change_button(tr, table), controls.leave_button(tr)]
        if state:
            return [refresh]
        if tournament := table.tournament:
            is_in = bool(self.stack and not self.stack.is_out)
            bet, ranking = controls.tournament_buttons(tr, table, tournament, may_bet=is_in)
            return [bet, ranking, None if tournament.is_over else refresh]
        if self.bet:
            return self._while_waiting(self.bet.bet)
        if self.played is None:
            join = button(tr("button.join"), custom_id("join"), Style.BLUE)
            return [controls.change_button(tr, table) if table.is_solo else join]
        bets = controls.next_bets(tr, self.played, self.played.players[self.seat], self.now)
        share_ten = share_button(tr, self.played.players[self.seat].ten)
        if table.is_solo:
            share = table_custom_id(table.slot, "share", self.played.number)
            rejoin = controls.rejoin_button(tr, table, self.steady)
            return [*bets, share_ten or button(tr("button.share"), share), rejoin]
        is_awaited = self.played is table and self.hand.user_id not in table.left
        leave = controls.leave_button(tr) if is_awaited and table.has_company else None
        return [*bets, share_ten, leave]

    def _while_waiting(self, bet: int) -> Buttons:
        tr, table = self.tr, self.table
        deal = button(tr("button.deal_now"), custom_id("deal_now", table.number + 1))
        solo = button(tr("button.solo"), custom_id("solo_instead", bet), Style.BLUE)
        return [
            controls.change_button(tr, table),
            None if table.settings.solo == "off" else solo,
            None if table.open_round else deal,
            controls.leave_button(tr),
        ]
