"""The table: the one message that everyone in a channel plays on."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from bot.game.cards import Card
from bot.game.hand import Seat
from bot.game.payout import SeatResult, settle
from bot.game.round import Phase, Round
from bot.tables.table import Player, Table
from bot.ui.card_emoji import BACK, CardEmoji, as_text, spell
from bot.ui.components import MAX_TEXT, Accent, container, length, separator, text
from bot.ui.i18n import Words, words_for, words_under
from bot.ui.screen import Screen
from bot.ui.views.controls import controls
from bot.ui.views.hands import hand_total, net_of, total_of

COMMITMENT_DIGITS = 16
HANDS_DRAWN_LARGEST = 4


class _Layout(NamedTuple):
    words: Words
    cards: Callable[[Iterable[Card]], str]
    labels_split_hands: bool = True


def table_words(table: Table) -> Words:
    return words_under(table.language, table.settings)


def moved_screen(table: Table) -> Screen:
    return Screen(text(table_words(table)("table.moved")))


def table_screen(table: Table, card_emoji: CardEmoji, now: float, note: str = "") -> Screen:
    words = table_words(table)
    status = "\n".join(filter(None, (note, *_status(words, table, now))))
    footer = _footer(words, table)
    room = MAX_TEXT - length(status) - length(footer)
    felt = ""
    if table.round_log:
        state = table.round_log.round
        for layout in _layouts(words, card_emoji, state):
            felt = "\n".join(_felt(layout, table, state))
            if length(felt) <= room:
                break
    return Screen(
        container(
            _accent(table),
            text(felt or words("table.title")),
            separator() if status else None,
            text(status) if status else None,
            *controls(words, table),
            text(footer),
        )
    )


def _layouts(words: Words, card_emoji: CardEmoji, state: Round) -> Iterator[_Layout]:
    """From the handsomest to the shortest. Emoji in a heading are drawn large."""
    hands = sum(len(seat.hands) for seat in state.seats)
    heading = "#" if card_emoji.has_art and hands <= HANDS_DRAWN_LARGEST else "##"
    yield _Layout(words, lambda cards: f"{heading} {card_emoji.show(cards)}\n")
    yield _Layout(words, lambda cards: f"{as_text(cards)} ")
    yield _Layout(
        words_for(words.language),
        lambda cards: f"`{' '.join([spell(card[0]) for card in cards])}` ",
        labels_split_hands=False,
    )


def _accent(table: Table) -> Accent:
    if table.open_round:
        return Accent.FELT
    if table.is_live:
        return Accent.BLUE
    if not table.round_log:
        return Accent.GREY
    best = max(result.net for result in settle(table.round_log.round))
    return Accent.GOLD if best > 0 else Accent.RED if best else Accent.GREY


def _felt(layout: _Layout, table: Table, state: Round) -> Iterator[str]:
    words, cards, _ = layout
    if state.is_over:
        yield cards(state.dealer) + words("table.dealer", total=total_of(words, state.dealer))
    else:
        up = state.dealer[0]
        showing = (up, BACK) if state.rules.hole_card else (up,)
        yield cards(showing) + words("table.dealer_shows", card=spell(up[0]))
    results = settle(state) if state.is_over else None
    for index, (player, seat) in enumerate(zip(table.players, state.seats, strict=True)):
        yield from _seat(layout, state, index, player, results[index] if results else None)
        if results:
            yield _outcome(words, player, seat, results[index])


def _seat(
    layout: _Layout, state: Round, index: int, player: Player, result: SeatResult | None
) -> Iterator[str]:
    words, cards, seat = layout.words, layout.cards, state.seats[index]
    is_split = len(seat.hands) > 1 and layout.labels_split_hands
    for number, hand in enumerate(seat.hands):
        facts = [] if number else [_names(words, [player])]
        if is_split:
            facts.append(("↳ " if number else "") + words("table.hand", number=number + 1))
        facts += [hand_total(words, hand), words("table.stake", stake=hand.stake)]
        if seat.insurance and not number:
            facts.append(words("table.insured", amount=seat.insurance))
        if result and is_split:
            outcome, net = result.hands[number]
            facts.append(words(f"outcome.{outcome}", amount=abs(net)))
        elif hand.ended_by and not result:
            facts.append(words(f"ended_by.{hand.ended_by}"))
        pointer = "👉 " if state.turn == (index, number) or seat.deciding else ""
        yield cards(hand.cards) + pointer + " · ".join(facts)


def _outcome(words: Words, player: Player, seat: Seat, result: SeatResult) -> str:
    causes = [words(f"cause.{result.hands[0].outcome}")] if len(result.hands) == 1 else []
    if seat.insurance:
        kind = "paid" if result.insurance_net > 0 else "lost"
        causes.append(words(f"cause.insurance_{kind}", amount=abs(result.insurance_net)))
    net = net_of(words, result.net)
    line = words("table.result", causes=words("format.gap").join(causes), net=net).strip()
    balance = words("table.balance", balance=player.balance) if player.user_id > 0 else ""
    return f"{'🟢' if result.net > 0 else '🔴' if result.net else '⚪'} {line}{balance}"


def _names(words: Words, players: Iterable[Player]) -> str:
    return words.listing([f"**{words.name(player.name)}**" for player in players])


def _status(words: Words, table: Table, now: float) -> Iterator[str]:
    state, settings = table.open_round, table.settings
    if table.voided:
        yield words("table.voided")
    if state:
        names = _names(words, (table.players[seat] for seat in state.to_move))
        key = "table.ace" if state.phase is Phase.ACE else "table.turn"
        yield words(key, names=names, deadline=table.deadline)
    elif table.is_live:
        yield words("table.betting", deadline=table.deadline)
        if not table.bets:
            yield words("table.limits", least=settings.min_bet, most=settings.max_bet)
    elif not table.round_log:
        yield words("table.idle")
    elif late := {table.round_log.record.moves[step].seat for step in table.round_log.timed_out}:
        yield words(
            "table.timed_out", names=_names(words, (table.players[s] for s in sorted(late)))
        )
    if table.bets:
        bets = words.listing(words("table.bet", name=b.name, bet=b.bet) for b in table.bets)
        yield words("table.next_bets", bets=bets, taken=len(table.bets), seats=settings.seats)
    if table.is_live and not state and (awaited := table.awaited(now)):
        yield words("table.waiting_for", names=_names(words, awaited))


def _footer(words: Words, table: Table) -> str:
    upcoming, state = table.next_commitment[:COMMITMENT_DIGITS], table.open_round
    if table.shoe:
        drawn = len(state.cards) if state else 0
        left = max(0, table.shoe.size - table.shoe.position - drawn)
        in_use = table.shoe.commitment[:COMMITMENT_DIGITS]
        return words("table.shoe", left=left, size=table.shoe.size, shoe=in_use, next=upcoming)
    if table.round_log:
        ended = table.round_log.commitment[:COMMITMENT_DIGITS]
        return words("table.shoe_ended", shoe=ended, next=upcoming)
    return words("table.no_shoe", next=upcoming)
