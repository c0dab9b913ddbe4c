"""Whole servers' balances, in and out."""

from collections.abc import AsyncIterator, Callable, Mapping

from bot.bank import bulk
from bot.bank.ledger import Ledger
from bot.caller import Caller
from bot.clock import Clock
from bot.community.admin_log import log_action
from bot.store.base import ROWS_PER_STATEMENT, Database, Tx


class Balances:
    def __init__(self, db: Database, clock: Clock) -> None:
        self._db = db
        self._clock = clock

    async def of(self, guild_id: int) -> list[tuple[int, int]]:
        async def work(tx: Tx) -> list[tuple[int, int]]:
            return [row async for row in each_balance(tx, guild_id)]

        return await self._db.read(work, slow=True)

    async def set_all(
        self,
        admin: Caller,
        balances: Mapping[int, int],
        progress: Callable[[int], None] = lambda done: None,
    ) -> int:
        """Set the named wallets, and give how many that changed."""
        now = self._clock.now()
        return await self._db.write(
            admin.guild_id, lambda tx: import_balances(tx, admin, balances, now, progress)
        )


async def import_balances(
    tx: Tx, admin: Caller, balances: Mapping[int, int], now: float, progress: Callable[[int], None]
) -> int:
    await log_action(tx, admin, now, "import", amount=len(balances))
    members, changed = sorted(balances), 0
    for start in range(0, len(members), ROWS_PER_STATEMENT):
        some = {user: balances[user] for user in members[start : start + ROWS_PER_STATEMENT]}
        changed += await bulk.import_balances(Ledger(tx, now), admin.guild_id, some, admin.request)
        progress(start + len(some))
    return changed


async def each_balance(tx: Tx, guild_id: int) -> AsyncIterator[tuple[int, int]]:
    async for user_id, balance in tx.pages(
        "SELECT user_id, balance FROM wallets WHERE guild_id = ? AND user_id > ? ORDER BY user_id",
        guild_id,
    ):
        if user_id > 0:
            yield user_id, balance
