"""The results that a deal has replaced, in one small line."""

from bot.casino.tables.display import BLACKJACK_TOTAL, LastHand
from bot.casino.tables.table import Table
from bot.ui.i18n import Translator
from bot.ui.views.outcome import listed_nets


def last_round_line(tr: Translator, table: Table, only: int | None = None) -> str:
    """For the whole table, or for `only` one seat.

    A player who has made a move has had time to read the line, so their new result does without.
    """
    assert table.round_log
    state, players, kept = table.round_log.round, table.players, table.display.last_round
    if only is not None:
        kept = [last for last in kept if last.user_id == players[only].user_id]
    if state.is_over:
        has_read = {
            players[move.seat].user_id
            for step, move in enumerate(state.moves)
            if step not in table.round_log.timed_out
        }
        kept = [last for last in kept if last.user_id not in has_read]
    if not kept:
        return ""
    is_own = only is not None or [p.user_id for p in players] == [last.user_id for last in kept]
    if is_own and len(kept) == 1 and kept[0].totals:
        return _last_hand(tr, kept[0])
    nets = listed_nets(tr, table, [(last.user_id, last.net) for last in kept])
    return tr("table.last_round", results=nets)


def _last_hand(tr: Translator, last: LastHand) -> str:
    totals = tr.listing([_total(tr, points) for points in last.totals])
    return tr("table.last_hand", totals=totals, dealer=_total(tr, last.dealer_total), net=last.net)


def _total(tr: Translator, points: int) -> str:
    if points == BLACKJACK_TOTAL:
        return tr("seat.blackjack")
    return tr("table.last_bust", points=points) if points > 21 else str(points)
