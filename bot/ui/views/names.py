"""Names that are short enough for a phone's line, and can still be told apart."""

from collections.abc import Iterable, Mapping

from bot.casino.tables.display import LastHand, LeftOut
from bot.casino.tables.table import Player, Table
from bot.casino.tables.tournament import Stack
from bot.ui import escape
from bot.ui.i18n import Translator

SHORT_NAME = 12
_LEAD = 4
"""How much is kept of a start that several names share."""


def names_at(tr: Translator, table: Table, limit: int = SHORT_NAME) -> Mapping[int, str]:
    """By id, for everyone whom the table's message may name."""
    stacks = table.tournament.stacks if table.tournament else ()
    named: tuple[LastHand | LeftOut | Player | Stack, ...]
    named = (
        *table.display.last_round,
        *table.display.left_out,
        *table.bets,
        *table.players,
        *stacks,
    )
    by_id = {each.user_id: each.name for each in named}
    user_ids = sorted(by_id)  # so that namesakes keep their numbers from round to round
    names = short_names(tr, [by_id[user_id] for user_id in user_ids], limit)
    return dict(zip(user_ids, names, strict=True))


def short_names(tr: Translator, names: Iterable[str], limit: int = SHORT_NAME) -> tuple[str, ...]:
    """Those that would be cut alike show where they differ. Namesakes are numbered."""
    whole = [escape.one_line(name) for name in names]
    shown = [escape.plain(_telling(name, whole, limit), limit) or tr.name("") for name in whole]
    return tuple(
        tr("format.namesake", name=name, number=shown[: place + 1].count(name))
        if shown.count(name) > 1
        else name
        for place, name in enumerate(shown)
    )


def _telling(name: str, names: list[str], limit: int) -> str:
    alike = {other for other in names if len(other) > limit and other.startswith(name[: limit - 1])}
    if len(name) <= limit or len(alike) < 2:
        return name
    others = alike - {name}
    shared = max(n for n in range(len(name) + 1) for other in others if other[:n] == name[:n])
    word_start = name.rfind(" ", 0, shared + 1) + 1
    return f"{name[:_LEAD]}…{name[max(word_start, shared - _LEAD) :]}"


def addressed(tr: Translator, names: Iterable[str]) -> str:
    """As a list in a sentence, where a language may give each its own honorific."""
    return tr.listing([tr("format.addressed", name=name) for name in names])
