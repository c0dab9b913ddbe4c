"""The line at the foot of a table: the shoe in use during a round, and the next between rounds."""

from bot.casino.tables.table import Table
from bot.ui.i18n import Translator

COMMITMENT_DIGITS = 16


def shoe_line(
    tr: Translator, table: Table, only: int | None = None, *, is_beside_table: bool = False
) -> str:
    """A shoe's first round has both. A table's first shoe was never the next, and the next must be
    committed to before anyone can add a phrase to it.

    In the middle of a shoe, a hand that is shown alone, as seat `only`, has the line just for a
    player who missed the round before. A result that `is_beside_table` leaves it to that table.
    """
    shoe, upcoming = table.shoe, table.next_commitment[:COMMITMENT_DIGITS]
    if table.round_log is None:
        return tr("table.no_shoe", next=upcoming)
    record, in_use = table.round_log.record, table.round_log.commitment[:COMMITMENT_DIGITS]
    if table.open_round and shoe and shoe.position:
        if only is not None and table.display.last_hand_of(table.players[only].user_id):
            return ""
        left = max(0, shoe.size - shoe.position - len(record.cards))
        return tr("table.shoe", shoe=in_use, count=left)
    may_be_first = shoe is None or shoe.position == len(record.cards)
    if table.open_round or (may_be_first and not record.moves):  # it ended with the deal
        return tr("table.both_shoes", shoe=in_use, next=upcoming)
    if shoe is None and table.tournament and table.tournament.is_over:
        return tr("table.last_shoe_ended")
    if shoe is None:
        return tr("table.shoe_ended", next=upcoming)
    if is_beside_table:
        return ""
    return tr("table.next_shoe", count=max(0, shoe.size - shoe.position), next=upcoming)
