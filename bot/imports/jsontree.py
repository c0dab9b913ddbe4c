"""JSON within bounds, with exact numbers, and with the repeated keys that `json` would drop."""

import json
import re
from collections.abc import Iterable
from decimal import Decimal, InvalidOperation

from bot.imports.limits import MAX_JSON_DEPTH, MAX_JSON_VALUES
from bot.refusal import Refusal

_NUMBER = re.compile(r"[+-]?(?:[0-9]{1,400}(?:\.[0-9]{1,400})?(?:[eE][+-]?[0-9]{1,9})?|Infinity)")


class _WithRepeats(dict[str, object]):
    """An object that has some key more than once."""

    def __init__(self, pairs: list[tuple[str, object]]) -> None:
        super().__init__(pairs)
        self.pairs = pairs


def parse(text: str) -> object:
    if sum(map(text.count, ",[{")) > MAX_JSON_VALUES:
        raise Refusal("import_too_many_values", limit=MAX_JSON_VALUES)
    try:
        # Hooks written in Python also give the event loop its turns at the GIL.
        tree = json.loads(
            text,
            object_pairs_hook=_object,
            parse_int=_integer,
            parse_float=_decimal,
            parse_constant=_decimal,
            strict=False,
        )
    except json.JSONDecodeError as error:
        raise Refusal("import_bad_json", line=error.lineno, column=error.colno) from None
    except RecursionError:
        raise Refusal("import_too_deep", limit=MAX_JSON_DEPTH) from None
    _require_shallow(tree)
    return tree


def pairs(node: object) -> list[tuple[str, object]]:
    """Every key and value of an object, repeats included. Anything else has none."""
    if isinstance(node, _WithRepeats):
        return node.pairs
    return list(node.items()) if isinstance(node, dict) else []


def is_repeated(node: object, key: str) -> bool:
    return isinstance(node, _WithRepeats) and sum(name == key for name, _ in node.pairs) > 1


def at(node: object, *path: str) -> object:
    """What the keys lead to, or None."""
    for key in path:
        if is_repeated(node, key):
            raise Refusal("import_key_twice", key=key)
        node = node.get(key) if isinstance(node, dict) else None
    return node


def balance_in(entry: object, key: str, row: int) -> Decimal | str | Refusal:
    """The number under a key of one member's entry, even if it is in quotes."""
    if is_repeated(entry, key):
        return Refusal("import_field_twice", row=row, key=key)
    value = at(entry, key)
    if isinstance(value, Decimal):
        return value
    text = as_text(value)
    return Decimal(text) if _NUMBER.fullmatch(text) else text


def as_text(value: object) -> str:
    match value:
        case None:
            return ""
        case dict():
            return "{…}"
        case list():
            return "[…]"
        case bool():
            return json.dumps(value)
        case _:
            return str(value).strip()


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    node = dict(pairs)
    return node if len(node) == len(pairs) else _WithRepeats(pairs)


def _integer(text: str) -> int | Decimal:
    """`int` takes quadratic time over a long number, and refuses a very long one."""
    return int(text) if len(text) <= 20 else Decimal(text)


def _decimal(text: str) -> Decimal | str:
    try:
        return Decimal(text)
    except InvalidOperation:  # Its exponent is beyond even Decimal.
        return text


def _require_shallow(tree: object) -> None:
    level = [tree]
    for _ in range(MAX_JSON_DEPTH):
        level = [
            child for node in level for child in _children(node) if isinstance(child, (dict, list))
        ]
    if level:
        raise Refusal("import_too_deep", limit=MAX_JSON_DEPTH)


def _children(node: object) -> Iterable[object]:
    if isinstance(node, dict):
        return node.values()
    return node if isinstance(node, list) else ()
