"""A position from an untrusted line of JSON."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError

from bot.game.cards import POINTS, is_natural, parse_cards, total
from bot.game.rules import Rules
from bot.strategy.counting import CARD_OF
from bot.strategy.position import Position, fresh_position, full_shoe

MAX_UNSEEN = full_shoe(8)
"""Counts are held to the largest shoe and not to `decks`, which a line with counts may omit."""


class _Line(BaseModel, strict=True):
    hand: str
    up: str
    unseen: Annotated[list[int], Field(min_length=10, max_length=10)] | None = None
    facing_ace: bool = False
    from_split: bool = False
    hands_held: int = 2
    hands_waiting: int = 0


def read_position(line: Mapping[str, Any]) -> Position:
    """The position, or a `ValueError` that names the field at fault."""
    rules = Rules.parse({} if line.get("rules") is None else line["rules"])
    try:
        given = _Line.model_validate(dict(line))
    except ValidationError as error:
        raise ValueError("{loc[0]}: {msg}".format_map(error.errors()[0])) from None
    hand, up = parse_cards(given.hand), parse_cards(given.up)
    if len(hand) < 2:
        raise ValueError("hand must be two cards or more")
    if total(hand).points > 21:
        raise ValueError("the hand is bust, so it has no moves")
    if len(up) != 1:
        raise ValueError("up must be one card")

    if given.unseen is None:
        position = fresh_position(rules, hand, up[0])
    elif not any(given.unseen):
        raise ValueError("unseen must hold at least one card")
    else:
        for card, count, most in zip(CARD_OF.values(), given.unseen, MAX_UNSEEN, strict=True):
            _require_within(count, f"the unseen count of {card}", 0, most)
        position = Position(rules, hand, up[0], tuple(given.unseen))
    if given.from_split:
        position = _with_split(position, given)
    elif line.get("hands_held", 1) != 1 or given.hands_waiting:
        raise ValueError("hands_held and hands_waiting need from_split")
    if given.facing_ace:
        return _facing_ace(position)
    _check_peek(position)
    return position


def _require_within(value: int, name: str, least: int, most: int) -> None:
    if not least <= value <= most:
        raise ValueError(f"{name} must be a whole number from {least} to {most}")


def _with_split(position: Position, given: _Line) -> Position:
    held, waiting = given.hands_held, given.hands_waiting
    if position.rules.max_hands == 1:
        raise ValueError("from_split needs rules that allow a split")
    _require_within(held, "hands_held", 2, position.rules.max_hands)
    _require_within(waiting, "hands_waiting", 0, held - 1)
    if given.unseen is None:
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
