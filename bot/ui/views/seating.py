"""Who the next round waits for, and who the last deal left out."""

from collections import defaultdict
from collections.abc import Iterator

from bot.casino.tables.display import LeftOut
from bot.casino.tables.table import Table
from bot.clock import SteadyTime
from bot.ui.i18n import Translator
from bot.ui.views.names import addressed, names_at

NAMES_LISTED = 3


def awaited_line(tr: Translator, table: Table, steady: SteadyTime) -> str:
    """For a betting window. It promises a seat only while there is one for each."""
    awaited, free = table.awaited(steady), table.settings.seats - len(table.bets)
    if not awaited or free <= 0:
        return ""
    if len(awaited) > free:
        return tr("table.seats_left", count=free)
    if len(awaited) > NAMES_LISTED:
        return tr("table.waiting_for_many", count=len(awaited))
    names = names_at(tr, table)
    return tr("table.waiting_for", names=addressed(tr, (names[p.user_id] for p in awaited)))


def why_left_out(tr: Translator, table: Table, member: LeftOut) -> str:
    """It names nobody, so it also serves as a private message."""
    settings = table.settings
    why = tr(f"left_out.{member.reason}", least=settings.min_bet, most=settings.max_bet)
    returned = tr("left_out.returned", bet=member.returned) if member.returned else ""
    return tr("format.gap").join(filter(None, (why, returned)))


def left_out_lines(tr: Translator, table: Table) -> Iterator[str]:
    told = defaultdict(list)
    for member in table.display.left_out:
        if table.left_out_of(member.user_id):
            told[why_left_out(tr, table, member)].append(names_at(tr, table)[member.user_id])
    for why, names in told.items():
        yield tr("left_out.line", names=addressed(tr, names), why=why)
