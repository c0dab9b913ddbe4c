"""A member's own picture of a table: the dealer, their cards, their clock and their moves."""

from collections.abc import Iterator, Sequence

from bot.clock import Clock
from bot.coach.findings import Verdict
from bot.game.round import Phase, Round
from bot.tables.table import AWAY_SECONDS, Table
from bot.tables.tournament import Stack, TournamentState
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
    separator,
    text,
)
from bot.ui.i18n import Words, words_under
from bot.ui.screen import Screen
from bot.ui.table_message import HandMessage
from bot.ui.views import controls
from bot.ui.views.controls import Buttons
from bot.ui.views.hands import net_of, total_of
from bot.ui.views.names import addressed, names_at
from bot.ui.views.seating import NAMES_LISTED, why_left_out
from bot.ui.views.seats import dealer_and_seats
from bot.ui.views.shoe import shoe_line
from bot.ui.views.short import is_short, short_line
from bot.ui.views.table import last_hand_line, result_accent, solo_line
from bot.ui.views.table_ids import table_custom_id
from bot.ui.views.tournament_table import round_name, tournament_title


def stage_of(table: Table, user_id: int) -> object:
    """What must change for the hand to be worth an edit.

    Other seats' moves count only while it waits for them. Under a finger, an edit could land after
    the answer to a move, and at a tournament's ten tables there would be too many.
    """
    seat, bet, state = table.seat_of(user_id), table.bet_of(user_id), table.open_round
    stage: list[object] = [table.voided, table.left_out_of(user_id), bet and bet.bet]
    if tournament := table.tournament:
        stack = tournament.stack_of(user_id)
        stage += [tournament.is_over, stack and (stack.rank, stack.is_out, stack.sealed_bet)]
        if stack is None or (stack.is_out and seat is None):
            return stage
        stage += [tournament.round, stack.is_away]
    elif seat is None and bet is None:
        return stage
    stage += [table.number, state.phase if state else table.deadline]
    if seat is not None and state:
        is_to_move = seat in state.to_move
        stage += [
            state.seats[seat],
            is_to_move and (table.deadline_of(seat), table.affordable(seat)),
        ]
        stage.append(is_to_move or table.tournament is not None or state.to_move)
    elif seat is not None:
        stage += [table.players[seat].balance, user_id in table.left]
    return stage


def hand_screen(hand: HandMessage, emoji: CardEmoji, clock: Clock) -> Screen:
    return _Picture(hand, clock).screen(emoji)


def coach_line(words: Words, mistakes: Sequence[Verdict]) -> str:
    """On the dearest of a round's mistakes."""
    worst = max(mistakes, key=lambda verdict: verdict.cost)
    position = worst.advice.position
    return words(
        "hand.mistake",
        hand=total_of(words, position.hand, may_be_blackjack=not position.from_split),
        up=spell(position.up[0]),
        best=worst.advice.best,
        chosen=worst.chosen,
        cost=max(1, worst.cost),
    )


class _Picture:
    def __init__(self, hand: HandMessage, clock: Clock) -> None:
        self.hand, self.table, self.played = hand, hand.table, hand.played
        self.words = words_under(hand.language, hand.table.settings)
        self.now, self.steady = clock.now(), clock.steady()
        self.skew = round(self.now - self.steady)
        self.seat = (self.played.seat_of(hand.user_id) or 0) if self.played else 0
        self.state = self.played.open_round if self.played else None
        self.bet = self.table.bet_of(hand.user_id)
        tournament = self.table.tournament
        self.stack = tournament.stack_of(hand.user_id) if tournament else None
        self.is_waiting = (
            bool(self.bet or (self.stack and self.stack.sealed_bet)) and not self.state
        )

    def screen(self, emoji: CardEmoji) -> Screen:
        words, hand = self.words, self.hand
        header = "\n".join(filter(None, self._header()))
        status = "\n".join(filter(None, (hand.coach_line, *self._status(), hand.note)))
        footer = shoe_line(words, self.table)
        cards: list[Component | None] = [text(header) if header else None]
        if self.played and not self.is_waiting:
            room = MAX_TEXT - length(f"{header}\n{status}{footer}")
            dealer, own = dealer_and_seats(words, self.played, emoji, room, only=self.seat)
            cards = [text(header or None, dealer), separator(), text(own)]
        return Screen(
            container(self._accent(), *cards, text(status) if status else None, text(footer)),
            *controls.two_rows(self._buttons()),
            is_measured=True,
        )

    def _accent(self) -> Accent:
        if self.state:
            return Accent.FELT
        if self.is_waiting or not self.played:
            return Accent.BLUE
        return result_accent(self.played, [self.seat])

    def _header(self) -> Iterator[str]:
        words, table, played = self.words, self.table, self.played
        if table.tournament:
            shown = played.number if played and not self.is_waiting else 0
            yield tournament_title(words, table.tournament, shown)
        if table.is_solo and table.players:
            yield solo_line(words, table, self.steady, self.skew)
        if not (played and played.round_log):
            return
        net = played.players[self.seat].last_net
        if self.is_waiting:
            net = played.round_log.results[self.seat].net
        elif played.last_hand:
            yield last_hand_line(words, played.last_hand)
        if net is not None:
            yield words("table.last_round", results=net_of(words, net))

    def _status(self) -> Iterator[str]:
        words, table, state = self.words, self.table, self.state
        if state:
            yield from self._turn(state)
        if table.tournament and self.stack:
            yield from self._in_tournament(table.tournament, self.stack)
            return
        if table.voided:
            yield words("table.voided")
        if left_out := table.left_out_of(self.hand.user_id):
            yield why_left_out(words, table, left_out)
        if self.bet:
            yield words("notice.queued" if table.open_round else "notice.seated", bet=self.bet.bet)
        elif not (self.played or table.is_solo):
            yield words("hand.no_bet")
        elif self.played and not state and is_short(table, self.played.players[self.seat]):
            yield short_line(words, self.played.players[self.seat], self.now)
        is_awaited = self.played is table and self.hand.user_id not in table.left
        if table.deadline and not table.open_round and (self.bet or is_awaited):
            key = "hand.deal_at" if self.bet else "table.betting"
            yield words(key, deadline=table.deadline + self.skew)

    def _turn(self, state: Round) -> Iterator[str]:
        words, table, seat = self.words, self.table, self.seat
        others = [table.players[each] for each in state.to_move if each != seat]
        if seat in state.to_move:
            deadline = table.deadline_of(seat) + self.skew
            yield words("hand.ace" if state.phase is Phase.ACE else "hand.turn", deadline=deadline)
            if state.phase is Phase.ACE:
                yield words(f"table.offer.{state.actions(seat)[0]}")
        elif len(others) <= NAMES_LISTED:
            names = names_at(words, table)
            yield words("hand.waiting", names=addressed(words, (names[p.user_id] for p in others)))
        else:
            yield words("hand.waiting_for_many", count=len(others))
        if len(state.seats) > 1:
            yield self._others(state)

    def _others(self, state: Round) -> str:
        words, names = self.words, names_at(self.words, self.table)
        others = []
        for index, (player, seat) in enumerate(zip(self.table.players, state.seats, strict=True)):
            if index != self.seat:
                totals = "/".join([str(hand.total.points) for hand in seat.hands])
                mark = (
                    "" if state.has_play_left(index) else "💥" if seat.hands[-1].is_bust else "✋"
                )
                others.append(f"{mark}{names[player.user_id]}\N{NO-BREAK SPACE}{totals}")
        return words("hand.others", at=self.now - 1, others=words.listing(others))

    def _in_tournament(self, tournament: TournamentState, stack: Stack) -> Iterator[str]:
        words, table = self.words, self.table
        if tournament.is_over and tournament.was_cancelled:
            yield words("tournament.called_off")
            return
        key = "hand.stack_and_place" if stack.rank else "hand.stack"
        yield words(key, stack=stack.chips, rank=stack.rank)
        if tournament.is_over:
            yield words("tournament.over")
            return
        if stack.is_out:
            yield words("hand.out")
            return
        if table.players[self.seat].is_away if self.state else stack.is_away:
            yield words("hand.away", seconds=AWAY_SECONDS)
        if self.state:
            return
        if stack.sealed_bet:
            yield words("notice.sealed", bet=stack.sealed_bet, round=table.number + 1)
        if tournament.round <= table.number or not table.deadline:
            yield words("tournament.waiting") if tournament.tables > 1 else ""
        elif stack.sealed_bet:
            yield words("hand.deal_at", deadline=table.deadline + self.skew)
        else:
            name, settings = round_name(words, tournament.round, tournament.rounds), table.settings
            yield words("tournament.betting", round=name, deadline=table.deadline + self.skew)
            yield words("tournament.how_to_bet", least=settings.min_bet, most=settings.max_bet)

    def _buttons(self) -> Buttons:
        words, table, state = self.words, self.table, self.state
        if state and self.seat in state.to_move:
            return [
                *controls.moves(words, table, state, self.seat),
                controls.hint_button(words, table),
            ]
        # After a restart only a click can bring a hand up to date, so one that waits has this.
        refresh = button(words("button.refresh"), table_custom_id(table.slot, "refresh"))
        if state:
            return [refresh]
        if tournament := table.tournament:
            is_in = bool(self.stack and not self.stack.is_out)
            bet, ranking = controls.tournament_buttons(words, table, tournament, may_bet=is_in)
            return [bet, ranking, None if tournament.is_over else refresh]
        if self.bet:
            return self._while_waiting(self.bet.bet)
        if self.played is None:
            join = button(words("button.join"), custom_id("join"), Style.BLUE)
            return [controls.change_button(words, table) if table.is_solo else join]
        bets = controls.next_bets(words, self.played, self.played.players[self.seat], self.now)
        if table.is_solo:
            share = table_custom_id(table.slot, "share", self.played.number)
            rejoin = controls.rejoin_button(words, table, self.steady)
            return [*bets, button(words("button.share"), share), rejoin]
        is_awaited = self.played is table and self.hand.user_id not in table.left
        return [*bets, controls.leave_button(words) if is_awaited and table.has_company else None]

    def _while_waiting(self, bet: int) -> Buttons:
        words, table = self.words, self.table
        deal = button(words("button.deal_now"), custom_id("deal_now", table.number + 1))
        solo = button(words("button.solo"), custom_id("solo_instead", bet), Style.BLUE)
        return [
            controls.change_button(words, table),
            None if table.settings.solo == "off" else solo,
            None if table.open_round else deal,
            controls.leave_button(words),
        ]
