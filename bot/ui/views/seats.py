"""A round as text, from top to bottom: its outcome, the dealer, the seats, and what follows."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from bot.casino.tables.table import Table
from bot.game.cards import POINTS, Card, total
from bot.game.hand import Action, Hand
from bot.game.round import Phase, Round
from bot.ui import escape
from bot.ui.card_emoji import BACK, CardEmoji, as_text, spell
from bot.ui.components import Component, length, separator, space, text
from bot.ui.i18n import Translator, translator_for
from bot.ui.views import outcome
from bot.ui.views.hands import hand_total
from bot.ui.views.names import SHORT_NAME, names_at
from bot.ui.views.points import crowned

LARGE_HANDS = 2
"""More than this at a group's table would push the dealer off a phone's screen."""


class RoundText(NamedTuple):
    headline: str
    """Empty while the round is open."""
    dealer: str
    seats: str
    notes: str = ""
    """Under a result: one player's standing, or a group's notes."""

    def components(self, header: str, *below: str) -> list[Component | None]:
        """The parts of a container: a rule above and below the cards sets them apart."""
        top = "\n".join(filter(None, (header, self.headline)))
        bottom = "\n".join(filter(None, (self.notes, *below)))
        return [
            text(top) if top else None,
            separator() if self.headline else None,
            text(self.dealer),
            space(),
            text(self.seats),
            separator() if bottom else None,
            text(bottom) if bottom else None,
        ]


class _Layout(NamedTuple):
    tr: Translator
    cards: Callable[[Iterable[Card]], str]
    heading: str = ""
    """If there is one, cards and total get a line under the name. In it, emoji are large."""
    explains: bool = True

    def line(self, name: str, cards: str, hand: Hand, *facts: str, is_open: bool = False) -> str:
        """Hard is the usual kind of total, and soft matters only while the hand `is_open`."""
        tr, (points, is_soft) = self.tr, hand.total
        shown = hand_total(tr, hand) if is_open and is_soft and points < 21 else str(points)
        if self.heading:
            if hand.is_blackjack or hand.is_bust:
                facts += (tr("seat.went_bust" if hand.is_bust else "seat.blackjack"),)
            label = " · ".join(filter(None, (name, *facts)))
            return f"{label}\n{self.heading} {cards} {shown}"
        if hand.is_blackjack or hand.is_bust:
            shown = tr("seat.bust" if hand.is_bust else "seat.blackjack", points=points)
        return f"{name} {cards} {' · '.join(filter(None, (shown, *facts)))}"


def round_text(
    tr: Translator, table: Table, emoji: CardEmoji, room: int, only: int | None = None
) -> RoundText:
    """In the handsomest layout that takes no more than `room` characters.

    `only` is a seat to draw by itself, as fully as a lone player's.
    """
    assert table.round_log
    state = table.round_log.round
    seats = range(len(state.seats)) if only is None else [only]
    for layout in _layouts(tr, emoji, state, seats):
        names = names_at(tr, table, escape.MAX_NAME if layout.heading else SHORT_NAME)
        players = {seat: table.players[seat] for seat in seats}
        named = {seat: crowned(names[each.user_id], each) for seat, each in players.items()}
        drawn = (_settled if state.is_over else _open)(layout, table, state, named)
        if length("\n".join(drawn)) < room:
            break
    return drawn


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


def _label(tr: Translator, name: str, number: int) -> str:
    return tr("seat.split_hand", number=number + 1) if number else f"**{name}**"


def _stake(tr: Translator, hand: Hand, bet: int) -> str:
    if hand.ended_by in (None, Action.STAND):
        return tr("seat.bet", bet=bet)
    return tr(f"ended_by.{hand.ended_by}", stake=hand.stake)


def _open(layout: _Layout, table: Table, state: Round, named: Mapping[int, str]) -> RoundText:
    tr, up = layout.tr, state.dealer[0]
    cards = layout.cards((up, BACK) if state.rules.hole_card else (up,))
    if layout.heading:
        dealer = f"**{tr('seat.dealer')}**\n{layout.heading} {cards}"
    else:
        dealer = f"### {tr('seat.dealer')} {cards}"
    lines = [line for each in named.items() for line in _open_hands(layout, table, state, *each)]
    if layout.explains and POINTS[up] == 1:
        notes = [(name, _against_ace(tr, table, state, seat)) for seat, name in named.items()]
        lines += outcome.said_once(tr, notes)
    return RoundText("", dealer, "\n".join(lines))


def _open_hands(
    layout: _Layout, table: Table, state: Round, index: int, name: str
) -> Iterator[str]:
    tr, seat = layout.tr, state.seats[index]
    active = (state.active_hand(index) or 0) if index in state.to_move else None
    for number, hand in enumerate(seat.hands):
        if hand.ended_by is Action.STAND and Action.STAND in outcome.moves_by_clock(table, index):
            fact = tr("seat.timed_out")
        elif number and not layout.heading and hand.ended_by in (None, Action.STAND):
            fact = ""
        else:
            fact = _stake(tr, hand, seat.bet)
        mark = "⏳" if number == active else _waiting_mark(state, index, number, hand)
        label, cards = f"{mark} {_label(tr, name, number)}", layout.cards(hand.cards)
        yield layout.line(label, cards, hand, fact, is_open=not hand.ended_by)


def _against_ace(tr: Translator, table: Table, state: Round, seat: int) -> Iterator[str]:
    if insurance := state.seats[seat].insurance:
        yield tr("seat.insured", insurance=insurance)
        if state.phase is not Phase.ACE and state.rules.hole_card:
            yield tr("seat.insurance_lost")
    elif outcome.moves_by_clock(table, seat) == {Action.DECLINE}:
        yield tr("result.offer_ran_out")


def _waiting_mark(state: Round, index: int, number: int, hand: Hand) -> str:
    if hand.is_bust:
        return "💥"
    if hand.is_blackjack:
        return "🌟"
    active = state.active_hand(index)
    return "✋" if active is None or number < active else "▫️"


def _settled(layout: _Layout, table: Table, state: Round, named: Mapping[int, str]) -> RoundText:
    tr, dealer, is_alone = layout.tr, _settled_dealer(layout, state), len(named) == 1
    lines = [
        line
        for each in named.items()
        for line in _settled_hands(layout, table, *each, is_alone=is_alone)
    ]
    if not layout.explains:
        return RoundText("", dealer, "\n".join(lines))
    if is_alone:
        [seat] = named
        above, below = outcome.own_headline(tr, table, seat), outcome.own_standing(tr, table, seat)
    else:
        above = outcome.group_headline(tr, table)
        below = outcome.group_notes(tr, table, list(named.values()))
    return RoundText("\n".join(above), dealer, "\n".join(lines), "\n".join(below))


def _settled_dealer(layout: _Layout, state: Round) -> str:
    """The cards that were drawn stand apart from the first two, with the total after each."""
    name, hand = layout.tr("seat.dealer"), Hand(state.dealer, 0)
    cards, steps = layout.cards(hand.cards[:2]), ""
    if drawn := hand.cards[2:]:
        cards += f" {layout.cards(drawn)}"
        steps = _running_totals(layout.tr, hand.cards)
    if layout.heading:
        return layout.line(f"**{name}**", cards, hand, steps)
    return f"### {layout.line(name, cards, hand)}" + (f"\n-# {steps}" if steps else "")


def _running_totals(tr: Translator, cards: tuple[Card, ...]) -> str:
    """A soft total is named, since the next may be lower, or the dealer may draw to a soft 17."""
    on_the_way = [total(cards[:count]) for count in range(2, len(cards))]
    steps = [
        tr("total.soft", points=points) if soft else str(points) for points, soft in on_the_way
    ]
    return " → ".join([*steps, str(total(cards).points)])


def _settled_hands(
    layout: _Layout, table: Table, index: int, name: str, *, is_alone: bool
) -> Iterator[str]:
    assert table.round_log
    tr, cheer = layout.tr, outcome.cheer_of(table, index)
    seat, result = table.round_log.round.seats[index], table.round_log.results[index]
    is_split = len(seat.hands) > 1
    for number, (hand, (_, net)) in enumerate(zip(seat.hands, result.hands, strict=True)):
        net = net if is_split else result.net
        label, facts = _label(tr, name, number), [_stake(tr, hand, seat.bet)] if is_alone else []
        if is_split or not is_alone:  # otherwise the headline has said it
            mark = outcome.CHEER_MARKS[cheer] if cheer and net > 0 else outcome.net_mark(net)
            label = f"{mark} {label}"
            facts.append(tr("seat.net", net=net))
        yield layout.line(label, layout.cards(hand.cards), hand, *facts)
