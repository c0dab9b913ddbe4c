"""Every round and ledger entry of a run, including those that pruning has since deleted."""

from bot.store.base import Row, Tx

_ROUNDS = "SELECT id, settled_at, channel_id, story FROM rounds"
_ENTRIES = "SELECT id, at, key, user_id, kind, wallet FROM ledger WHERE kind <> 'carried'"


class History:
    """It remembers only what may be pruned, so pruning anything newer shows as a loss."""

    def __init__(self) -> None:
        self.prunable_before = 0
        self._remembered: dict[str, dict[int, Row]] = {_ROUNDS: {}, _ENTRIES: {}}

    async def allow_pruning(self, tx: Tx, before: int) -> None:
        for sql, rows in self._remembered.items():
            rows |= {row[0]: row for row in await tx.all(sql) if row[1] < before}
        self.prunable_before = before

    async def rounds(self, tx: Tx) -> list[Row]:
        """Each one's channel and log."""
        return await self._all(tx, _ROUNDS)

    async def entries(self, tx: Tx) -> list[Row]:
        """Each one's key, member, kind and change to the wallet."""
        return await self._all(tx, _ENTRIES)

    async def _all(self, tx: Tx, sql: str) -> list[Row]:
        stored = {row[0]: row for row in await tx.all(sql)}
        return [row[2:] for row in (self._remembered[sql] | stored).values()]
