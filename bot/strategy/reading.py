"""A position from an untrusted line of JSON."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bot.game.cards import POINTS, Card, is_natural, parse_cards, total
from bot.game.rules import Rules
from bot.strategy.counting import CARD_OF, Counts
from bot.strategy.position import Position, fresh_position, full_shoe

MAX_UNSEEN = full_shoe(8)
"""Counts are held to the largest shoe and not to `decks`, which a line with counts may omit."""


def read_position(line: Mapping[str, Any]) -> Position:
    """The position, or a `ValueError` that names the field at fault."""
    rules = Rules.parse({} if line.get("rules") is None else line["rules"])
    hand, up = _cards(line, "hand"), _cards(line, "up")
    if len(hand) < 2:
        raise ValueError("hand must be two cards or more")
    if total(hand).points > 21:
        raise ValueError("the hand is bust, so it has no moves")
    if len(up) != 1:
        raise ValueError("up must be one card")

    if line.get("unseen") is None:
        position = fresh_position(rules, hand, up[0])
    else:
        position = Position(rules, hand, up[0], _unseen(line["unseen"]))
    position = _with_split(position, line)
    if _flag(line, "facing_ace"):
        return _facing_ace(position)
    _check_peek(position)
    return position


def _cards(line: Mapping[str, Any], field: str) -> tuple[Card, ...]:
    if not isinstance(text := line.get(field), str):
        raise ValueError(f'{field} must be text, as in {{"hand": "T 6", "up": "9"}}')
    return parse_cards(text)


def _flag(line: Mapping[str, Any], field: str) -> bool:
    if not isinstance(value := line.get(field, False), bool):
        raise ValueError(f"{field} must be true or false")
    return value


def _whole(value: object, name: str, least: int, most: int) -> int:
    if type(value) is not int or not least <= value <= most:
        raise ValueError(f"{name} must be a whole number from {least} to {most}")
    return value


def _unseen(counts: object) -> Counts:
    if not isinstance(counts, list) or len(counts) != len(MAX_UNSEEN):
        raise ValueError("unseen must be ten counts: aces, twos to nines, and ten-values")
    unseen = tuple(
        _whole(count, f"the unseen count of {card}", 0, most)
        for card, count, most in zip(CARD_OF.values(), counts, MAX_UNSEEN, strict=True)
    )
    if not any(unseen):
        raise ValueError("unseen must hold at least one card")
    return unseen


def _with_split(position: Position, line: Mapping[str, Any]) -> Position:
    if not _flag(line, "from_split"):
        if line.get("hands_held", 1) != 1 or line.get("hands_waiting", 0) != 0:
            raise ValueError("hands_held and hands_waiting need from_split")
        return position
    if position.rules.max_hands == 1:
        raise ValueError("from_split needs rules that allow a split")
    held = _whole(line.get("hands_held", 2), "hands_held", 2, position.rules.max_hands)
    waiting = _whole(line.get("hands_waiting", 0), "hands_waiting", 0, held - 1)
    if line.get("unseen") is None:
        # Each of the other hands took a card of the pair out of the shoe.
        seen = position.hand + position.hand[:1] * (held - 1)
        position = replace(
            position, unseen=fresh_position(position.rules, seen, position.up).unseen
        )
    return replace(position, from_split=True, hands_held=held, hands_waiting=waiting)


def _facing_ace(position: Position) -> Position:
    if POINTS[position.up] != 1 or len(position.hand) != 2 or position.from_split:
        raise ValueError("facing_ace needs an ace up and the two cards dealt")
    rule = "even_money" if is_natural(position.hand) else "insurance"
    if not getattr(position.rules, rule):
        raise ValueError(f"facing_ace needs the rule {rule} for this hand")
    return replace(position, facing_ace=True)


def _check_peek(position: Position) -> None:
    hole_cards = (
        card for card, count in zip(CARD_OF.values(), position.unseen, strict=True) if count
    )
    peeks = position.rules.peeks_under(POINTS[position.up])
    if peeks and all(is_natural((position.up, card)) for card in hole_cards):
        raise ValueError("every unseen card gives the dealer blackjack, so the peek ends the round")
