"""Hints, and what the daily ten promises beyond the audit, which works every point out again."""

from collections.abc import Awaitable, Callable

from bot.casino.history.round_log import decode_round_log
from bot.casino.tables.table import Table
from bot.runtime.caller import Caller
from bot.store.base import Tx
from tests.simulation.history import History
from tests.simulation.witness import require
from tests.support.casino import Casino


class PointsDeeds:
    def __init__(self, casino: Casino, history: History) -> None:
        self._casino = casino
        self._history = history
        self._hinted: set[tuple[str, tuple[int, ...], int]] = set()
        """The shoe, its cards before the deal, and the seat of each Hint that was shown."""

    def hint(self, screen: Table) -> Callable[[Caller], Awaitable[None]]:
        async def deed(caller: Caller) -> None:
            await self._casino.tables.note_hint(caller, screen.number, screen.slot)
            table = await self._casino.tables.find(caller.place, screen.slot)
            round_log, seat = screen.round_log, screen.seat_of(caller.member.id)
            if table and table.round_log and table.round_log.commitment == round_log.commitment:
                self._hinted.add((round_log.commitment, round_log.unseen, seat))

        return deed

    async def check_all_are_judged(self, tx: Tx) -> None:
        """Call after a quiet night."""
        waiting = await tx.all("SELECT user_id, day FROM daily_tens WHERE awaits_solver = 1")
        require(not waiting, f"points: hands were never judged: {waiting}")
        for _, stored in await self._history.rounds(tx):
            log = decode_round_log(stored)
            for seat in set(range(len(log.record.bets))) - set(log.hinted):
                was_shown = (log.commitment, log.unseen, seat) in self._hinted
                require(not was_shown, "points: a Hint was forgotten")
