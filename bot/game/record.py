"""A round as its rules, bets, cards and moves: what is stored, exported and replayed."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from itertools import pairwise
from typing import Any

from bot.game import chips
from bot.game.cards import Card, parse_cards
from bot.game.hand import ACE_ACTIONS, Action
from bot.game.round import Move, Round, deal, play
from bot.game.rules import MAX_SEATS, Rules
from bot.refusal import Refusal

_SEAT = re.compile("([0-9]{1,9}):")


@dataclass(frozen=True, slots=True)
class Record:
    rules: Rules
    bets: tuple[int, ...]
    cards: tuple[Card, ...]
    moves: tuple[Move, ...]
    at_once: bool = False

    @classmethod
    def of(cls, state: Round) -> "Record":
        bets = tuple(seat.bet for seat in state.seats)
        return cls(state.rules, bets, state.cards, state.moves, state.at_once)

    def states(self) -> Iterator[Round]:
        """The round after the deal, and then after each move."""
        state = deal(self.rules, self.bets, self.cards.__getitem__, at_once=self.at_once)
        yield state
        for move in self.moves:
            state = play(state, move, self.cards.__getitem__)
            yield state

    def replay(self) -> Round:
        *_, last = self.states()
        return last

    def as_line(self) -> dict[str, Any]:
        """The JSON Lines form, which `replay_line` reads."""
        # Seats answer an ace in any order, but the format lists them by seat.
        on_ace = sorted(move for move in self.moves if move.action in ACE_ACTIONS)
        played = self.moves[len(on_ace) :]
        names_seats = any(first.seat > second.seat for first, second in pairwise(played))
        return {
            "rules": self.rules.as_dict(),
            "bets": [chips.to_json(bet) for bet in self.bets],
            "cards": " ".join(self.cards),
            "moves": " ".join(_spell(move, names_seats) for move in (*on_ace, *played)),
        }


def replay_line(line: Mapping[str, Any]) -> Round:
    """Play an untrusted JSON Lines round to its end, or raise a `ValueError` that says why not."""
    rules = Rules.parse({} if line.get("rules") is None else line["rules"])
    bets = _read_bets(line.get("bets"))
    cards = parse_cards(_text(line.get("cards"), "cards"))

    def draw(nth: int) -> Card:
        if nth >= len(cards):
            raise ValueError(f"too few cards: the round needs more than {len(cards)}")
        return cards[nth]

    words = _text(line.get("moves", ""), "moves").split()
    state = deal(rules, bets, draw, at_once=any(map(_SEAT.match, words)))
    for number, word in enumerate(words, 1):
        if state.is_over:
            raise ValueError(f"too many moves: the round is over before move {number}")
        move = _read_move(state, word)
        try:
            state = play(state, move, draw)
        except Refusal:
            offer = _offer(state, move.seat)
            raise ValueError(f"move {number}, {word}, is illegal: {offer}") from None
    if not state.is_over:
        raise ValueError(f"too few moves: {_offer(state, state.to_move[0])}")
    if len(state.cards) < len(cards):
        raise ValueError(f"too many cards: the round uses {len(state.cards)} of {len(cards)}")
    return state


def _offer(state: Round, seat: int) -> str:
    if seat not in state.to_move:
        return f"seat {seat + 1} has no decision, and {_offer(state, state.to_move[0])}"
    most = chips.to_decimal(state.max_insurance(seat))
    options = (
        f"insure (above 0, up to {most})" if action is Action.INSURE else action
        for action in state.actions(seat)
    )
    return f"seat {seat + 1} may {' or '.join(options)}"


def _text(value: object, field: str) -> str:
    if not isinstance(value, str):
        raise ValueError(f"{field} must be text, with spaces between the {field}")
    return value


def _read_bets(bets: Any) -> Sequence[int]:
    if not isinstance(bets, list) or not 1 <= len(bets) <= MAX_SEATS:
        raise ValueError(f"bets must be a list of 1 to {MAX_SEATS} amounts")
    for bet in bets:
        if type(bet) not in (int, float) or not 1 <= bet <= 10**12 or bet % 1:
            raise ValueError("each bet must be a whole number of chips, from 1 to 10^12")
    return [int(bet) * chips.CHIP for bet in bets]


def _read_move(state: Round, word: str) -> Move:
    seat = state.to_move[0]
    if named := _SEAT.match(word):
        seat, word = int(named[1]) - 1, word[named.end() :]
        if not 0 <= seat < len(state.seats):
            raise ValueError(f"a move of seat {named[1]} is illegal: the round has no such seat")
    name, colon, amount = word.lower().partition(":")
    if name not in tuple(Action) or bool(colon) != (name == Action.INSURE):
        known = ", ".join(f"{a}:AMOUNT" if a is Action.INSURE else a for a in Action)
        raise ValueError(f"{word[:20]!r} is not a move: use {known}")
    try:
        return Move(seat, Action(name), chips.from_decimal(Decimal(amount)) if colon else 0)
    except InvalidOperation:
        raise ValueError(f"{amount[:20]!r} is not an amount of insurance") from None


def _spell(move: Move, names_seat: bool) -> str:
    word = f"{move.action}:{chips.to_decimal(move.amount)}" if move.amount else move.action
    return f"{move.seat + 1}:{word}" if names_seat else word
