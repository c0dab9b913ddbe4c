"""Importing and exporting all of a server's balances."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import ClassVar

from pydantic import Field, SkipValidation

from bot.casino.admin_log import log_action
from bot.casino.bank import bulk
from bot.casino.bank.ledger import Ledger
from bot.casino.bank.wallet import each_balance
from bot.casino.jobs.job import Batch, Cursor, Job, Stage
from bot.casino.jobs.runner import Jobs
from bot.runtime.caller import Caller
from bot.store.base import Database, Tx

PENDING_PER_WALLET = 8
"""A pending balance costs about an eighth of setting a wallet, so a batch takes more of them."""


class Import(Job, frozen=True):
    """No wallet changes until the whole file is stored. Until then, a restart undoes it."""

    kind: ClassVar[str] = "import"

    request: str
    admin: SkipValidation[Caller | None] = Field(None, exclude=True)
    user_ids: SkipValidation[list[int]] = Field([], exclude=True)
    balances: SkipValidation[Mapping[int, int]] = Field({}, exclude=True)

    def stages(self) -> dict[str, Stage]:
        return {"store": self._store, "apply": self._apply}

    async def _store(self, batch: Batch) -> bool:
        size, cursor = PENDING_PER_WALLET * batch.limit, batch.cursor
        if self.admin is None:  # a restart lost the file, so discard the part that was stored
            return len(await _take_pending(batch, size)) == size
        await batch.tx.insert_many(
            "pending_balances (guild_id, user_id, balance)",
            [
                (batch.guild_id, user_id, self.balances[user_id])
                for user_id in self.user_ids[cursor.position : cursor.position + size]
            ],
        )
        cursor.position += size
        if cursor.position < len(self.user_ids):
            return True
        await log_action(batch.tx, self.admin, batch.now, "import", amount=len(self.user_ids))
        return False

    async def _apply(self, batch: Batch) -> bool:
        if balances := await _take_pending(batch, batch.limit):
            ledger = Ledger(batch.tx, batch.now)
            batch.cursor.position += len(balances)
            batch.cursor.changed += await bulk.import_balances(
                ledger, batch.guild_id, balances, self.request
            )
        return len(balances) == batch.limit


async def _take_pending(batch: Batch, limit: int) -> dict[int, int]:
    rows = await batch.tx.all(
        "SELECT user_id, balance FROM pending_balances WHERE guild_id = ? ORDER BY user_id LIMIT ?",
        *(batch.guild_id, limit),
    )
    if rows:
        await batch.tx.run(
            "DELETE FROM pending_balances WHERE guild_id = ? AND user_id <= ?",
            *(batch.guild_id, rows[-1][0]),
        )
    return {row[0]: row[1] for row in rows}


@dataclass
class BulkBalances:
    db: Database
    jobs: Jobs

    async def of(self, guild_id: int) -> list[tuple[int, int]]:
        async def work(tx: Tx) -> list[tuple[int, int]]:
            return [row async for row in each_balance(tx, guild_id)]

        return await self.db.read(work, slow=True)

    async def set_all(
        self,
        admin: Caller,
        balances: Mapping[int, int],
        progress: Callable[[int], None] = lambda done: None,
    ) -> int:
        """Set the named wallets, and return how many changed."""
        job = Import(
            request=admin.request, admin=admin, user_ids=sorted(balances), balances=balances
        )

        def report(cursor: Cursor) -> None:
            progress(cursor.position if cursor.stage == "apply" else 0)

        changed = await self.jobs.run(admin.guild_id, job, report)
        progress(len(balances))
        return changed
