"""Whole servers' balances, in and out."""

from collections.abc import AsyncIterator, Callable, Mapping

from bot.bank import tombstones
from bot.bank.accounts import open_wallet
from bot.bank.ledger import ENTRY_COLUMNS, Account, Kind, Ledger
from bot.caller import Caller
from bot.community.admin_log import log_action
from bot.store.base import ROWS_PER_STATEMENT, Tx


async def import_balances(
    tx: Tx,
    admin: Caller,
    balances: Mapping[int, int],
    now: float,
    progress: Callable[[int], None] = lambda done: None,
) -> int:
    """Set the named wallets, and give how many that changed. `progress` may be in any thread."""
    guild_id, changed = admin.guild_id, 0
    await log_action(tx, admin, now, "import", amount=len(balances))
    await _restore_deleted(Ledger(tx, now), guild_id, balances)
    members = sorted(balances)
    for start in range(0, len(members), ROWS_PER_STATEMENT):
        chunk = members[start : start + ROWS_PER_STATEMENT]
        rows = await tx.all(
            "SELECT user_id, balance FROM wallets WHERE guild_id = ? AND user_id BETWEEN ? AND ?",
            *(guild_id, chunk[0], chunk[-1]),
        )
        before = {row[0]: row[1] for row in rows}
        moved = {u: balances[u] - before.get(u, 0) for u in chunk if before.get(u) != balances[u]}
        await tx.insert_many(
            "wallets (guild_id, user_id, balance)",
            [(guild_id, user, balances[user]) for user in moved],
            "ON CONFLICT (guild_id, user_id) DO UPDATE SET balance = excluded.balance",
        )
        key, kind, mint = admin.request, Kind.IMPORT.value, Account.MINT.value
        await tx.insert_many(
            f"ledger ({ENTRY_COLUMNS})",
            [(guild_id, u, key, kind, by, 0, mint, -by, int(now), "") for u, by in moved.items()],
        )
        changed += len(moved)
        progress(start + len(chunk))
    return changed


async def _restore_deleted(ledger: Ledger, guild_id: int, balances: Mapping[int, int]) -> None:
    """A member who deleted their data comes back with their bar or their break."""
    rows = await ledger.tx.all("SELECT subject FROM marks WHERE guild_id = ?", guild_id)
    if marked := {subject for (subject,) in rows}:
        subject_of = await tombstones.hasher(ledger.tx, guild_id)
        for user_id in balances:
            if subject_of(user_id) in marked:
                await open_wallet(ledger, guild_id, user_id, "", starting_chips=0)


async def each_balance(tx: Tx, guild_id: int) -> AsyncIterator[tuple[int, int]]:
    async for user_id, balance in tx.pages(
        "SELECT user_id, balance FROM wallets WHERE guild_id = ? AND user_id > ? ORDER BY user_id",
        guild_id,
    ):
        if user_id > 0:
            yield user_id, balance
