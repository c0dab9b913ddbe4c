"""Summing up old ledger entries, so that the ledger stops growing and still balances."""

from collections import defaultdict

from bot.casino.bank.ledger import Account, Kind
from bot.store.base import Row, Tx, placeholders

_NOT_CARRIED = f"kind <> '{Kind.CARRIED}'"


async def prune_entries(tx: Tx, guild_id: int, before: int, first: int, limit: int) -> int | None:
    """Prune about `limit` entries, starting with the member whose id is `first`.

    Return the id to continue from, or None once every member is done.
    """
    members = await tx.all(
        f"""SELECT user_id, (SELECT at FROM ledger WHERE guild_id = w.guild_id
            AND user_id = w.user_id AND {_NOT_CARRIED} ORDER BY id LIMIT 1)
        FROM wallets AS w WHERE guild_id = ? AND user_id >= ? ORDER BY user_id LIMIT ?""",
        *(guild_id, first, limit + 1),
    )
    if due := [user_id for user_id, at in members[:limit] if at is not None and at < before]:
        most = limit + len(Account)  # each account may have a carried entry already
        rows = await tx.all(
            f"""SELECT id, at, user_id, account, wallet, held, bought FROM ledger WHERE guild_id = ?
            AND user_id IN ({placeholders(len(due))}) ORDER BY user_id, id LIMIT ?""",
            *(guild_id, *due, most),
        )
        await _carry_forward(tx, guild_id, [row for row in rows if row[1] < before])
        if len(rows) == most:
            return int(rows[-1][2])  # this member may have more old entries
    return members[-1][0] if len(members) > limit else None


async def _carry_forward(tx: Tx, guild_id: int, old: list[Row]) -> None:
    """Replace these entries with one sum for each member and account."""
    by_account: defaultdict[tuple[int, str], list[Row]] = defaultdict(list)
    for entry_id, at, user_id, account, *amounts in old:
        # A stake has no account, so it is summed with the house's payout that returned it.
        by_account[user_id, account or Account.HOUSE.value].append((entry_id, at, *amounts))
    await tx.run(
        f"DELETE FROM ledger WHERE id IN ({placeholders(len(old))})", *(row[0] for row in old)
    )
    for (user_id, account), entries in by_account.items():
        ids, times, wallet, held, bought = zip(*entries, strict=True)
        await tx.defer(
            "INSERT INTO ledger (id, guild_id, user_id, key, kind, wallet, held, account, other,"
            " at, bought, note) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, '')",
            *(ids[0], guild_id, user_id, f"carried:{ids[0]}", Kind.CARRIED.value),
            *(sum(wallet), sum(held), account, -sum(wallet) - sum(held), max(times), sum(bought)),
        )
