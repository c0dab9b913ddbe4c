"""Follows bought chips through the ledger, entry by entry.

The audit checks that they and the cash paid out are covered by the cash paid in and their winnings.
It takes those winnings on trust, so here each one is held to the share of its seat.
"""

from collections import Counter, defaultdict
from fractions import Fraction

from bot.casino.tables.dealer import ledger_key
from bot.casino.tables.table import Table
from bot.store.base import Tx
from tests.simulation.witness import require

AT_A_TABLE = {"bet", "double", "split", "insure", "surrender", "refund", "settle"}
MAY_GAIN = {"exchange_in", "exchange_refund", "gift_received", "entry_refund", "purchase_refund"}
MAY_LOSE = {
    *("exchange_out", "gift_sent", "entry_fee", "purchase", "cog_spend"),
    *("take", "set", "deletion"),
}


class BoughtChips:
    def __init__(self) -> None:
        self._shares: dict[tuple[str, int], Fraction] = {}
        """Each seat's as it was first shown, by the start of its ledger keys and its member."""
        self.moved_by: Counter[str] = Counter()
        """How many entries of each kind moved bought chips."""
        self._counted: set[int] = set()

    def shown(self, table: Table) -> None:
        if table.open_round and not table.tournament:
            for player in table.players:
                seat = (ledger_key(table, ""), player.user_id)
                self._shares.setdefault(seat, Fraction(*player.share))

    async def check(self, tx: Tx) -> None:
        wallets: dict[tuple[int, int], Counter[str]] = defaultdict(Counter)
        # A deletion moves a member's entries in batches, so its server waits for the next check.
        for entry_id, guild_id, user_id, key, kind, change, held, bought in await tx.all(
            "SELECT id, guild_id, user_id, key, kind, wallet, held, bought FROM ledger"
            " WHERE guild_id NOT IN (SELECT guild_id FROM jobs) ORDER BY id"
        ):
            before, name = wallets[guild_id, user_id], f"{kind} {key} of {user_id}"
            if kind in AT_A_TABLE:
                share = self._share(key, user_id, kind, before)
                is_off = share is not None and abs(bought - change * share) >= 1
                require(not is_off, f"bought: {name} moved {bought} of {change}, at {share}")
            elif bought and kind != "carried":
                require(kind in (MAY_GAIN if bought > 0 else MAY_LOSE), f"bought: {name}: {bought}")
            before.update(balance=change, held=held, bought=bought)
            if bought and entry_id not in self._counted:
                self._counted.add(entry_id)
                self.moved_by[kind] += 1

    def _share(self, key: str, user_id: int, kind: str, before: Counter[str]) -> Fraction | None:
        """None where it is not known: a bet may replace another, and a crash hides a round."""
        if kind == "bet":
            return None if before["held"] else Fraction(before["bought"], before["balance"])
        seat, _, step = key.rpartition(":")
        return self._shares.get((f"{seat}:", user_id)) if step.isdigit() or step == "end" else None
