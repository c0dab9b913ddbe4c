"""What an import's preview needs to know of the wallets as they are."""

import heapq
from collections.abc import Mapping
from typing import NamedTuple

from bot.casino.bank.bulk import imported_balance
from bot.casino.bank.wallet import wallets_of
from bot.game.chips import MAX_WALLET
from bot.store.base import Tx

MEMBERS_SHOWN = 5


class Change(NamedTuple):
    user_id: int
    before: int | None
    """None if the member has no wallet yet."""
    after: int
    name: str = ""
    """The member's last known name, if any."""


async def wallets_past_limit(tx: Tx, guild_id: int) -> dict[int, int]:
    """Return the balances that are above the wallet limit, which only winnings can cause."""
    query = "SELECT user_id, balance FROM wallets WHERE guild_id = ? AND balance > ?"
    return {row[0]: row[1] for row in await tx.all(query, guild_id, MAX_WALLET)}


def members_to_show(balances: Mapping[int, int]) -> dict[int, int]:
    """Pick the richest members: an admin knows their balances, and would notice a misread."""
    return dict(heapq.nlargest(MEMBERS_SHOWN, balances.items(), key=lambda entry: entry[1]))


async def changes(tx: Tx, guild_id: int, shown: Mapping[int, int]) -> list[Change]:
    wallets = await wallets_of(tx, guild_id, shown)
    return [
        Change(user_id, wallet.balance, imported_balance(wallet, after), wallet.name)
        if (wallet := wallets.get(user_id))
        else Change(user_id, None, after)
        for user_id, after in shown.items()
    ]
