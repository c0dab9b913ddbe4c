"""What a server calls its chips, for one and for many."""

from functools import lru_cache
from typing import NamedTuple


class ChipName(NamedTuple):
    one: str
    many: str


@lru_cache(maxsize=1024)
def forms_of(setting: str) -> ChipName:
    """Work out the singular: `gold coins` by English rules, and `ficha/fichas` as it is given."""
    one, slash, many = map(str.strip, setting.partition("/"))
    if slash and one and one[:1].casefold() == many[:1].casefold():
        return ChipName(one, many)
    noun, of, rest = setting.partition(" of ")
    if len(noun) > 2 and noun.endswith(("s", "S")):
        from pluralizer import Pluralizer  # loading it compiles all of its rules

        noun = Pluralizer().singular(noun)  # type: ignore[no-untyped-call]
    return ChipName(noun + of + rest, setting)
