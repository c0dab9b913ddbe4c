"""What every reader hands over: the file's rows, read but not yet judged."""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from bot.imports.limits import MAX_MEMBERS
from bot.refusal import Refusal

_EXCERPT_CHARS = 60


class Row(NamedTuple):
    number: int
    user: int | Refusal
    balance: Decimal | str | Refusal
    """Chips; or what stood there, if it is no number; or a more particular complaint."""


@dataclass
class Listing:
    source: str
    rows: list[Row] = field(default_factory=list)
    warnings: list[Refusal] = field(default_factory=list)


def require_room_for(members: int) -> None:
    if members > MAX_MEMBERS:
        raise Refusal("import_too_many_members", limit=MAX_MEMBERS)


def excerpt(value: object) -> str:
    """Enough of a value to find it in the file, and safe to print or send."""
    text = str(value)
    shown = "".join(char if char.isprintable() else " " for char in text[:_EXCERPT_CHARS])
    return shown + "…" if len(text) > _EXCERPT_CHARS else shown
