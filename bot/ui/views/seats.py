"""The dealer's hand and the seats, as lines of text."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from bot.casino.history.round_log import RoundLog
from bot.casino.tables.table import Player, Table
from bot.game.cards import POINTS, Card
from bot.game.hand import Action, Hand, Seat
from bot.game.round import Phase, Round
from bot.ui import escape
from bot.ui.card_emoji import BACK, CardEmoji, as_text, spell
from bot.ui.components import length
from bot.ui.i18n import Translator, translator_for
from bot.ui.views import results
from bot.ui.views.hands import hand_total, net_of
from bot.ui.views.names import SHORT_NAME, names_at

LARGE_HANDS = 2
"""More than this at a group's table would push the dealer off a phone's screen."""
SEATS_WITH_BALANCES = 4

_CHEER_MARKS = {"blackjack": "🌟", "big_win": "🎉"}


class _Layout(NamedTuple):
    tr: Translator
    cards: Callable[[Iterable[Card]], str]
    heading: str = ""
    """If there is one, cards get a line of their own under the name. In it, emoji are large."""
    explains: bool = True

    def line(self, name: str, cards: Iterable[Card], *facts: str) -> str:
        if self.heading:
            return f"{' · '.join((name, *facts))}\n{self.heading} {self.cards(cards)}"
        return f"{name} {self.cards(cards)} {' · '.join(facts)}"


class _Seated(NamedTuple):
    seat: int
    player: Player
    name: str
    by_clock: set[Action]
    """The moves that were made for it when its time ran out."""
    has_balance: bool


def dealer_and_seats(
    tr: Translator, table: Table, emoji: CardEmoji, room: int, only: int | None = None
) -> tuple[str, str]:
    """In the handsomest layout that takes no more than `room` characters.

    `only` is a seat to draw by itself, as fully as a lone player's.
    """
    assert table.round_log
    round_log, state = table.round_log, table.round_log.round
    seats = range(len(state.seats)) if only is None else [only]
    for layout in _layouts(tr, emoji, state, seats):
        names = names_at(tr, table, escape.MAX_NAME if layout.heading else SHORT_NAME)
        seated = [
            _Seated(
                *(seat, player := table.players[seat], names[player.user_id]),
                by_clock=_by_clock(round_log, seat),
                has_balance=player.user_id > 0 and not table.tournament,
            )
            for seat in seats
        ]
        draw = _settled_seats if state.is_over else _open_seats
        dealer, lines = _dealer(layout, state), "\n".join(draw(layout, round_log, seated))
        if length(dealer + lines) <= room:
            break
    return dealer, lines


def _by_clock(round_log: RoundLog, seat: int) -> set[Action]:
    late_moves = map(round_log.round.moves.__getitem__, round_log.timed_out)
    return {move.action for move in late_moves if move.seat == seat}


def _layouts(
    tr: Translator, emoji: CardEmoji, state: Round, seats: Sequence[int]
) -> Iterator[_Layout]:
    hands = sum(len(state.seats[seat].hands) for seat in seats)
    if len(seats) == 1 or hands <= LARGE_HANDS:
        yield _Layout(tr, emoji.show, "#" if emoji.has_art and hands <= LARGE_HANDS else "##")
    yield _Layout(tr, emoji.show)
    yield _Layout(tr, as_text)
    yield _Layout(
        translator_for(tr.language),
        lambda cards: f"`{' '.join([spell(card[0]) for card in cards])}`",
        explains=False,
    )


def _dealer(layout: _Layout, state: Round) -> str:
    tr, cards = layout.tr, state.dealer
    if state.is_over:
        fact = _total(tr, Hand(cards, 0))
    else:
        cards = (cards[0], BACK) if state.rules.hole_card else cards[:1]
        fact = tr("seat.shows", card=spell(cards[0][0]))
    if layout.heading:
        return layout.line(f"**{tr('seat.dealer')}**", cards, fact)
    return f"### {layout.line(tr('seat.dealer'), cards, fact)}"


def _total(tr: Translator, hand: Hand) -> str:
    """Hard is the usual kind, and soft matters only while there is a choice."""
    if hand.is_blackjack:
        return tr("seat.blackjack")
    return tr("seat.bust", points=hand.total.points) if hand.is_bust else str(hand.total.points)


def _label(tr: Translator, name: str, number: int) -> str:
    return tr("seat.split_hand", number=number + 1) if number else f"**{name}**"


def _said_once(tr: Translator, notes: Sequence[tuple[str, Iterable[str]]]) -> Iterator[str]:
    """Each seat's name with its notes. A note is said once, after every name that it is about."""
    about = defaultdict(list)
    for name, own in notes:
        for note in own:
            about[note].append(name)
    by_names = defaultdict(list)
    for note, names in about.items():
        by_names[tr.listing(names)].append(note)
    for listed, shared in by_names.items():
        said = tr("format.gap").join(shared)
        yield f"-# {tr('seat.note', names=listed, note=said) if len(notes) > 1 else said}"


def _open_seats(layout: _Layout, round_log: RoundLog, seated: list[_Seated]) -> Iterator[str]:
    tr, state = layout.tr, round_log.round
    for each in seated:
        yield from _open_hands(layout, state, each)
    if layout.explains and POINTS[state.dealer[0]] == 1:
        yield from _said_once(tr, [(s.name, _against_ace(tr, state, s)) for s in seated])


def _open_hands(layout: _Layout, state: Round, seated: _Seated) -> Iterator[str]:
    tr, index, seat = layout.tr, seated.seat, state.seats[seated.seat]
    active = (state.active_hand(index) or 0) if index in state.to_move else None
    for number, hand in enumerate(seat.hands):
        is_soft = hand.total.soft and not hand.ended_by and hand.total.points < 21
        facts = [hand_total(tr, hand) if is_soft else _total(tr, hand)]
        if Action.STAND in seated.by_clock and hand.ended_by is Action.STAND:
            facts.append(tr("seat.timed_out"))
        elif hand.ended_by not in (None, Action.STAND) and not hand.is_bust:
            facts.append(tr(f"ended_by.{hand.ended_by}", stake=hand.stake))
        elif not number or layout.heading:
            facts.append(tr("seat.bet", bet=seat.bet))
        mark = "⏳" if number == active else _waiting_mark(state, index, number, hand)
        yield layout.line(f"{mark} {_label(tr, seated.name, number)}", hand.cards, *facts)


def _against_ace(tr: Translator, state: Round, seated: _Seated) -> Iterator[str]:
    if insurance := state.seats[seated.seat].insurance:
        yield tr("seat.insured", insurance=insurance)
        if state.phase is not Phase.ACE and state.rules.hole_card:
            yield tr("seat.insurance_lost")
    elif seated.by_clock == {Action.DECLINE}:
        yield tr("result.offer_ran_out")


def _waiting_mark(state: Round, index: int, number: int, hand: Hand) -> str:
    if hand.is_bust:
        return "💥"
    if hand.is_blackjack:
        return "🌟"
    active = state.active_hand(index)
    return "✋" if active is None or number < active else "▫️"


def _settled_seats(layout: _Layout, round_log: RoundLog, seated: list[_Seated]) -> Iterator[str]:
    for each in seated:
        yield from _settled_hands(layout, round_log, each, is_alone=len(seated) == 1)
    if not layout.explains:
        return
    if len(seated) == 1:
        yield from _lone_result(layout.tr, round_log, seated[0])
    else:
        yield from _shared_result(layout.tr, round_log, seated)


def _cheer(round_log: RoundLog, seated: _Seated) -> str:
    seat, result = round_log.round.seats[seated.seat], round_log.results[seated.seat]
    if results.has_won_blackjack(result):
        return "blackjack"
    return "big_win" if results.is_big_win(seat, result, seated.player.balance) else ""


def _settled_hands(
    layout: _Layout, round_log: RoundLog, seated: _Seated, *, is_alone: bool
) -> Iterator[str]:
    tr, cheer = layout.tr, _cheer(round_log, seated)
    seat, result = round_log.round.seats[seated.seat], round_log.results[seated.seat]
    is_split = len(seat.hands) > 1
    for number, (hand, (_, net)) in enumerate(zip(seat.hands, result.hands, strict=True)):
        net = net if is_split else result.net
        mark = _CHEER_MARKS[cheer] if cheer and net > 0 else _net_mark(net)
        facts = [_total(tr, hand)]
        if is_split or not is_alone:
            facts.append(tr("seat.net", net=net))
        yield layout.line(f"{mark} {_label(tr, seated.name, number)}", hand.cards, *facts)


def _net_mark(net: int) -> str:
    return "🟢" if net > 0 else "🔴" if net else "⚪"


def _lone_result(tr: Translator, round_log: RoundLog, seated: _Seated) -> Iterator[str]:
    state, cheer = round_log.round, _cheer(round_log, seated)
    seat, result = state.seats[seated.seat], round_log.results[seated.seat]
    yield f"### {tr(f'cheer.{cheer}') if cheer else ''}{net_of(tr, result.net)}"
    if feats := results.feats(tr, seat, result, seated.player.streak):
        yield tr("format.gap").join(feats)
    yield results.explain(tr, state, seat, result, seated.by_clock)
    if seated.has_balance:
        yield f"-# {tr('seat.balance', balance=seated.player.balance)}"


def _shared_result(tr: Translator, round_log: RoundLog, seated: list[_Seated]) -> Iterator[str]:
    state = round_log.round
    yield f"-# {results.explain_together(tr, state, round_log.results)}"
    notes = []
    for each, seat, result in zip(seated, state.seats, round_log.results, strict=True):
        feats = results.feats(tr, seat, result, each.player.streak)
        notes.append((each.name, [*feats, *results.particulars(tr, seat, result, each.by_clock)]))
    yield from _said_once(tr, notes)
    bets = [_bet(tr, each.name, state.seats[each.seat]) for each in seated]
    yield f"-# {tr('seat.bets', bets=tr.listing(bets))}"  # what Bet again will stake
    balances = [
        tr("table.bet", name=each.name, bet=each.player.balance)
        for each in seated
        if each.has_balance
    ]
    if balances and len(seated) <= SEATS_WITH_BALANCES:
        yield f"-# {tr('seat.balances', balances=tr.listing(balances))}"


def _bet(tr: Translator, name: str, seat: Seat) -> str:
    is_doubled = len(seat.hands) == 1 and seat.hands[0].ended_by is Action.DOUBLE
    return tr("seat.doubled" if is_doubled else "table.bet", name=name, bet=seat.bet)
