"""JSON within bounds, with exact numbers, and with the repeated keys that `json` would drop."""

import json
import re
from collections.abc import Iterable
from decimal import Decimal, InvalidOperation

from bot.imports.limits import MAX_JSON_DEPTH, MAX_JSON_VALUES
from bot.imports.rows import too_complex
from bot.refusal import Refusal

REPEATED = object()
"""Stands for the value of a field that a row has twice."""

_SPACE = re.compile(r"[\s\x1a]*")
_NESTING_READ = 3


class _WithRepeats(dict[str, object]):
    """An object that has some key more than once."""

    def __init__(self, pairs: list[tuple[str, object]]) -> None:
        super().__init__(pairs)
        self.pairs = pairs


def parse(text: str) -> list[object]:
    """Each document in the text. JSON Lines has one a line."""
    if count_values(text) > MAX_JSON_VALUES:
        raise too_complex("JSON values", MAX_JSON_VALUES)
    # Hooks written in Python also give the event loop its turns at the GIL.
    decoder = json.JSONDecoder(
        object_pairs_hook=object_of,
        parse_int=_integer,
        parse_float=_decimal,
        parse_constant=_decimal,
        strict=False,
    )
    documents: list[object] = []
    end = 0
    try:
        while (space := _SPACE.match(text, end)) and (start := space.end()) < len(text):
            if text[start] not in "[{":
                raise json.JSONDecodeError("", text, start)
            document, end = decoder.raw_decode(text, start)
            documents.append(document)
    except json.JSONDecodeError as error:
        raise Refusal("import_bad_json", line=error.lineno, column=error.colno) from None
    except RecursionError:
        raise too_complex("JSON levels", MAX_JSON_DEPTH) from None
    require_shallow(documents)
    return documents


def count_values(text: str) -> int:
    """Roughly, and before any is built."""
    return sum(map(text.count, ",[{"))


def pairs(node: object) -> list[tuple[str, object]]:
    """Every key and value of an object, repeats included. Anything else has none."""
    if isinstance(node, _WithRepeats):
        return node.pairs
    return list(node.items()) if isinstance(node, dict) else []


def at(node: object, *path: str) -> object:
    """What the keys lead to, or None."""
    for key in path:
        if isinstance(node, _WithRepeats) and sum(name == key for name, _ in node.pairs) > 1:
            raise Refusal("import_key_twice", key=key)
        node = node.get(key) if isinstance(node, dict) else None
    return node


def cells_of(row: object, prefix: str = "") -> dict[str, object]:
    """A row's values by name: `economy.bank` for a nested one, and from 1 up in a list."""
    if isinstance(row, list):
        return {str(position): value for position, value in enumerate(row, 1)}
    cells: dict[str, object] = {}
    for key, value in pairs(row):
        name = prefix + key
        if not isinstance(value, dict) or prefix.count(".") >= _NESTING_READ:
            found = {name: value}
        elif len(value) == 1 and next(iter(value)).startswith("$"):
            found = {name: next(iter(value.values()))}  # MongoDB's {"$numberLong": "5"}
        else:
            found = {} if key.isdecimal() else cells_of(value, f"{name}.")
        for field, cell in found.items():
            cells[field] = REPEATED if field in cells else cell
    return cells


def object_of(pairs: list[tuple[str, object]]) -> dict[str, object]:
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


def require_shallow(level: list[object]) -> None:
    for _ in range(MAX_JSON_DEPTH):
        level = [
            child for node in level for child in _children(node) if isinstance(child, (dict, list))
        ]
    if level:
        raise too_complex("JSON levels", MAX_JSON_DEPTH)


def _children(node: object) -> Iterable[object]:
    if isinstance(node, dict):
        return node.values()
    return node if isinstance(node, list) else ()
