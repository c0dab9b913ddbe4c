"""What a reader hands over, and what is made of it: records of named fields, then rows."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import islice
from typing import NamedTuple

from bot.imports.limits import MAX_MEMBERS
from bot.refusal import Refusal

_EXCERPT_CHARS = 60
_NAMES_SHOWN = 8


@dataclass(frozen=True)
class Fields:
    """The answers to an import's questions. What is not given is worked out, or asked."""

    member: str | None = None
    money: tuple[str, ...] = ()
    """These are added up."""
    server: str | None = None
    """Empty to import every row, whatever its server."""
    table: str | None = None
    decimal_mark: str | None = None
    """A point or a comma. It tells whether 12.500 is twelve and a half."""
    trust_ids: bool = False
    """Whether ids that look rounded are real."""

    def __post_init__(self) -> None:
        if self.decimal_mark not in (None, ".", ","):
            raise ValueError("The decimal mark is a point or a comma.")


class RawRow(NamedTuple):
    number: int
    cells: Mapping[str, object]
    flaw: Refusal | None = None
    """Why its cells cannot be trusted."""


@dataclass
class RawTable:
    source: str
    fields: list[str]
    records: Iterable[RawRow]
    name: str = ""
    warnings: list[Refusal] = field(default_factory=list)
    known: Fields = field(default_factory=Fields)
    """What the reader can tell from knowing the bot that wrote it."""
    has_names: bool = True
    """False if the reader had to make up the fields' names."""
    is_empty: bool = False
    rank: int = 0
    """Of a file's tables that hold members and money, only those of the lowest are likely."""


class Row(NamedTuple):
    number: int
    user: int | Refusal
    balance: Decimal | str | Refusal
    """Chips; or what stood there, if it is no number; or a more particular complaint."""


def require_room_for(members: int) -> None:
    if members > MAX_MEMBERS:
        raise Refusal("import_too_many_members", limit=MAX_MEMBERS)


def too_complex(what: str, limit: int) -> Refusal:
    """For the limits that a plain CSV of ids and balances never reaches."""
    return Refusal("import_too_complex", limit=f"{what} > {limit:,}")


def listed(fields: Iterable[str]) -> list[str]:
    """As many names as a sentence can hold."""
    names = [*map(excerpt, islice(fields, _NAMES_SHOWN + 1))]
    return names if len(names) <= _NAMES_SHOWN else [*names[:-1], "…"]


def excerpt(value: object) -> str:
    """Enough of a value to find it in the file, and safe to print or send."""
    text = str(value)
    shown = "".join(char if char.isprintable() else " " for char in text[:_EXCERPT_CHARS])
    return shown + "…" if len(text) > _EXCERPT_CHARS else shown
