"""Summing up old ledger entries, so that the ledger stops growing and still balances."""

from collections import defaultdict

from bot.bank.ledger import Account, Kind
from bot.store.base import Row, Tx, placeholders

_NOT_CARRIED = f"kind <> '{Kind.CARRIED}'"


async def prune_entries(tx: Tx, guild_id: int, before: int, first: int, limit: int) -> int | None:
    """Work through the members from the id `first` on, for about `limit` entries.

    Gives the member to go on from, or None once every member is done.
    """
    members = await tx.all(
        f"""SELECT user_id, (SELECT at FROM ledger WHERE guild_id = w.guild_id
            AND user_id = w.user_id AND {_NOT_CARRIED} ORDER BY id LIMIT 1)
        FROM wallets AS w WHERE guild_id = ? AND user_id >= ? ORDER BY user_id LIMIT ?""",
        *(guild_id, first, limit + 1),
    )
    budget = limit
    for user_id, oldest in members[:limit]:
        if oldest is not None and oldest < before:
            budget -= await _carry_forward(tx, guild_id, user_id, before, limit)
            if budget <= 0:
                return int(user_id)  # they may have more
    return members[-1][0] if len(members) > limit else None


async def _carry_forward(tx: Tx, guild_id: int, user_id: int, before: int, limit: int) -> int:
    """Put one entry for each account in place of the oldest ones. Gives how many were read."""
    rows = await tx.all(
        "SELECT id, at, account, wallet, held FROM ledger WHERE guild_id = ? AND user_id = ?"
        " ORDER BY id LIMIT ?",
        *(guild_id, user_id, limit + len(Account)),  # each account may have a carried entry already
    )
    old = [row for row in rows if row[1] < before]
    by_account: defaultdict[str, list[Row]] = defaultdict(list)
    for row in old:
        # Stakes are summed with the payouts that they came back in.
        by_account[row[2] or Account.HOUSE.value].append(row)
    await tx.run(
        f"DELETE FROM ledger WHERE id IN ({placeholders(len(old))})", *(row[0] for row in old)
    )
    for account, entries in by_account.items():
        ids, times, _, wallet, held = zip(*entries, strict=True)
        await tx.defer(
            "INSERT INTO ledger (id, guild_id, user_id, key, kind, wallet, held, account, other,"
            " at, note) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, '')",
            *(ids[0], guild_id, user_id, f"carried:{ids[0]}", Kind.CARRIED.value),
            *(sum(wallet), sum(held), account, -sum(wallet) - sum(held), max(times)),
        )
    return len(rows)
