"""The dealer's hand and the seats, as lines of text."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from bot.game.cards import Card
from bot.game.hand import Action, Hand
from bot.game.round import Phase, Round
from bot.history.round_log import RoundLog
from bot.tables.table import Player, Table
from bot.ui import escape
from bot.ui.card_emoji import BACK, CardEmoji, as_text, spell
from bot.ui.components import length
from bot.ui.i18n import Words, words_for
from bot.ui.views.hands import hand_total, net_of
from bot.ui.views.results import explain, has_won_blackjack, is_big_win

LARGE_HANDS = 2
"""More than this at a group's table would push the dealer off a phone's screen."""
SHORT_NAME = 12
SEATS_WITH_BALANCES = 4


class _Layout(NamedTuple):
    words: Words
    cards: Callable[[Iterable[Card]], str]
    heading: str = ""
    """If there is one, cards get a line of their own under the name. In it, emoji are large."""
    explains: bool = True
    has_balances: bool = True

    def name(self, player: Player) -> str:
        limit = escape.MAX_NAME if self.heading else SHORT_NAME
        return f"**{escape.plain(player.name, limit) or self.words.name('')}**"

    def line(self, name: str, cards: Iterable[Card], *facts: str) -> str:
        if self.heading:
            return f"{' · '.join((name, *facts))}\n{self.heading} {self.cards(cards)}"
        return f"{name} {self.cards(cards)} {' · '.join(facts)}"


def short_name(words: Words, name: str) -> str:
    return escape.plain(name, SHORT_NAME) or words.name("")


def dealer_and_seats(words: Words, table: Table, emoji: CardEmoji, room: int) -> tuple[str, str]:
    """In the handsomest layout that takes no more than `room` characters."""
    assert table.round_log
    for each in _layouts(words, emoji, table.round_log.round):
        layout = each._replace(has_balances=False) if table.tournament else each
        dealer = _dealer(layout, table.round_log.round)
        seats = "\n".join(_seats(layout, table.round_log, table.players))
        if length(dealer + seats) <= room:
            break
    return dealer, seats


def _layouts(words: Words, emoji: CardEmoji, state: Round) -> Iterator[_Layout]:
    hands = sum(len(seat.hands) for seat in state.seats)
    if len(state.seats) == 1 or hands <= LARGE_HANDS:
        yield _Layout(words, emoji.show, "#" if emoji.has_art and hands <= LARGE_HANDS else "##")
    yield _Layout(words, emoji.show)
    yield _Layout(words, as_text)
    yield _Layout(
        words_for(words.language),
        lambda cards: f"`{' '.join([spell(card[0]) for card in cards])}`",
        explains=False,
    )


def _dealer(layout: _Layout, state: Round) -> str:
    words, cards = layout.words, state.dealer
    if state.is_over:
        fact = _total(words, Hand(cards, 0))
    else:
        cards = (cards[0], BACK) if state.rules.hole_card else cards[:1]
        fact = words("seat.shows", card=spell(cards[0][0]))
    if layout.heading:
        return layout.line(f"**{words('seat.dealer')}**", cards, fact)
    return f"### {layout.line(words('seat.dealer'), cards, fact)}"


def _total(words: Words, hand: Hand) -> str:
    """Hard is the usual kind, and soft matters only while there is a choice."""
    if hand.is_blackjack:
        return words("seat.blackjack")
    return words("seat.bust", points=hand.total.points) if hand.is_bust else str(hand.total.points)


def _seats(layout: _Layout, round_log: RoundLog, players: list[Player]) -> Iterator[str]:
    state = round_log.round
    late_moves = [state.moves[step] for step in round_log.timed_out]
    for index, player in enumerate(players):
        by_clock = {move.action for move in late_moves if move.seat == index}
        if state.is_over:
            yield from _settled_seat(layout, round_log, index, player, by_clock)
        else:
            yield from _open_seat(layout, state, index, layout.name(player), by_clock)


def _open_seat(
    layout: _Layout, state: Round, index: int, name: str, by_clock: set[Action]
) -> Iterator[str]:
    words, seat = layout.words, state.seats[index]
    active = (state.active_hand(index) or 0) if index in state.to_move else None
    for number, hand in enumerate(seat.hands):
        is_soft = hand.total.soft and not hand.ended_by and hand.total.points < 21
        facts = [hand_total(words, hand) if is_soft else _total(words, hand)]
        if Action.STAND in by_clock and hand.ended_by is Action.STAND:
            facts.append(words("seat.timed_out"))
        elif hand.ended_by not in (None, Action.STAND) and not hand.is_bust:
            facts.append(words(f"ended_by.{hand.ended_by}", stake=hand.stake))
        elif not number or layout.heading:
            facts.append(words("seat.bet", bet=seat.bet))
        mark = "⏳" if number == active else _waiting_mark(state, index, number, hand)
        yield layout.line(f"{mark} {_label(words, name, number)}", hand.cards, *facts)
    if seat.insurance and layout.explains:
        is_lost = state.phase is not Phase.ACE and state.rules.hole_card
        key = "seat.insurance_lost" if is_lost else "seat.insured"
        yield f"-# {words(key, insurance=seat.insurance)}"
    elif by_clock == {Action.DECLINE} and layout.explains:
        yield f"-# {words('result.offer_ran_out')}"


def _waiting_mark(state: Round, index: int, number: int, hand: Hand) -> str:
    if hand.is_bust:
        return "💥"
    if hand.is_blackjack:
        return "🌟"
    active = state.active_hand(index)
    return "✋" if active is None or number < active else "▫️"


def _label(words: Words, name: str, number: int) -> str:
    return words("seat.split_hand", number=number + 1) if number else name


def _settled_seat(
    layout: _Layout, round_log: RoundLog, index: int, player: Player, by_clock: set[Action]
) -> Iterator[str]:
    words, state, name = layout.words, round_log.round, layout.name(player)
    seat, result = state.seats[index], round_log.results[index]
    is_split, is_lone = len(seat.hands) > 1, len(state.seats) == 1
    cheer = ""
    if has_won_blackjack(result):
        cheer = "blackjack"
    elif is_big_win(seat, result, player.balance):
        cheer = "big_win"
    for number, (hand, (_, net)) in enumerate(zip(seat.hands, result.hands, strict=True)):
        net = net if is_split else result.net
        mark = _CHEER_MARKS[cheer] if cheer and net > 0 else _net_mark(net)
        facts = [_total(words, hand)]
        if is_split or not is_lone:
            facts.append(words("seat.net", net=net))
        yield layout.line(f"{mark} {_label(words, name, number)}", hand.cards, *facts)
    if not layout.explains:
        return
    reasons = explain(words, state, seat, result, by_clock)
    has_balance = layout.has_balances and player.user_id > 0
    balance = words("seat.balance", balance=player.balance) if has_balance else ""
    if is_lone:
        yield f"### {words(f'cheer.{cheer}') if cheer else ''}{net_of(words, result.net)}"
        yield f"{reasons}\n-# {balance}" if balance else reasons
    else:
        told = [reasons, words("result.in_all", net=result.net) if is_split else ""]
        told.append(balance if len(state.seats) <= SEATS_WITH_BALANCES else "")
        yield f"-# {words('format.gap').join(filter(None, told))}"


_CHEER_MARKS = {"blackjack": "🌟", "big_win": "🎉"}


def _net_mark(net: int) -> str:
    return "🟢" if net > 0 else "🔴" if net else "⚪"
