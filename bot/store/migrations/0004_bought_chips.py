"""Wallets learn how many of their chips are bought, since only those can now be taken out.

Where the exchange is open, whatever a member could take out is bought. Where it is closed, that is
what they paid in and have not taken out. Chips that are away from the wallet count too, after it:
stakes, fees that may be refunded, and the price of a role that has yet to be given.
"""

import json
from collections import defaultdict
from itertools import count
from typing import Any

from bot.store.base import Tx

_SCHEMA = """
ALTER TABLE wallets ADD COLUMN bought BIGINT NOT NULL DEFAULT 0 CHECK (bought >= 0);
ALTER TABLE wallets ADD COLUMN held_bought BIGINT NOT NULL DEFAULT 0 CHECK (held_bought >= 0);
-- The bought part of the entry's posting to the wallet.
ALTER TABLE ledger ADD COLUMN bought BIGINT NOT NULL DEFAULT 0;
ALTER TABLE entrants ADD COLUMN fee_bought BIGINT NOT NULL DEFAULT 0;
ALTER TABLE role_grants ADD COLUMN price_bought BIGINT NOT NULL DEFAULT 0;
"""


class Allotment:
    """Counts one server's bought chips, a place at a time, until each member's are used up."""

    def __init__(self, tx: Tx, guild_id: int, *, is_open: bool) -> None:
        self.tx = tx
        self.guild_id = guild_id
        self.is_open = is_open
        self.left: defaultdict[int, int] = defaultdict(int)
        self.counted: defaultdict[int, int] = defaultdict(int)

    def take(self, user_id: int, chips: int) -> int:
        bought = max(0, min(chips, self.left[user_id]))
        self.left[user_id] -= bought
        self.counted[user_id] += bought
        return bought

    async def take_paid(self, user_id: int, chips: int, account: str) -> int:
        """Count chips that were paid to an account. An open exchange would take any refund."""
        if self.is_open:
            self.left[user_id] += chips
        bought = self.take(user_id, chips)
        await self.post_to(account, user_id, bought)
        return bought

    async def post_to(self, account: str, user_id: int, bought: int) -> None:
        """Show bought chips leaving the wallet, in the member's last entry with that account."""
        await self.tx.defer(
            """UPDATE ledger SET bought = bought - ? WHERE id = (SELECT MAX(id) FROM ledger
            WHERE guild_id = ? AND user_id = ?
            AND CASE account WHEN '' THEN 'house' ELSE account END = ?)""",
            *(bought, self.guild_id, user_id, account),
        )

    async def run(self) -> None:
        theirs = "WHERE guild_id = ? AND account = 'exchange'"
        await self.tx.run(f"UPDATE ledger SET bought = wallet {theirs}", self.guild_id)
        sql = f"SELECT user_id, SUM(wallet) FROM ledger {theirs} GROUP BY user_id"
        paid_in = {user_id: int(net) for user_id, net in await self.tx.all(sql, self.guild_id)}
        await self.wallets(paid_in)
        await self.stakes()
        await self.fees()
        await self.prices()
        await self.post_the_rest(paid_in)

    async def wallets(self, paid_in: dict[int, int]) -> None:
        counted = []
        async for user_id, balance, free in self.tx.pages(
            "SELECT user_id, balance, balance + held - not_for_gifts FROM wallets"
            " WHERE guild_id = ? AND user_id > ? ORDER BY user_id",
            self.guild_id,
        ):
            self.left[user_id] = max(0, free if self.is_open else paid_in.get(user_id, 0))
            if bought := self.take(user_id, balance):
                counted.append((self.guild_id, user_id, bought))
        await self.tx.insert_many(
            "wallets (guild_id, user_id, bought)",
            counted,
            "ON CONFLICT (guild_id, user_id) DO UPDATE SET bought = excluded.bought",
        )

    async def stakes(self) -> None:
        for channel_id, slot, status, state in await self.tx.all(
            "SELECT channel_id, slot, status, state FROM tables"
            " WHERE guild_id = ? AND slot >= 0 AND status IN ('playing', 'betting') ORDER BY 1, 2",
            self.guild_id,
        ):
            try:
                table = json.loads(state)
                stakes = _each_stake(table, is_playing=status == "playing")
            except (ValueError, LookupError, TypeError, AttributeError):
                continue  # One damaged table must not stop the upgrade. The audit reports it.
            for player, staked in stakes:
                if bought := self.take(player["user_id"], staked):
                    player["share"] = [bought, staked]
                    await self.post_to("house", player["user_id"], bought)
                    await self.tx.run(
                        "UPDATE wallets SET held_bought = held_bought + ?"
                        " WHERE guild_id = ? AND user_id = ?",
                        *(bought, self.guild_id, player["user_id"]),
                    )
            await self.tx.run(
                "UPDATE tables SET state = ? WHERE channel_id = ? AND slot = ?",
                *(json.dumps(table, ensure_ascii=False, separators=(",", ":")), channel_id, slot),
            )

    async def fees(self) -> None:
        for number, user_id, fee in await self.tx.all(
            """SELECT number, user_id, fee FROM entrants JOIN tournaments
            ON tournaments.guild_id = entrants.guild_id AND number = tournament
            WHERE entrants.guild_id = ? AND status IN ('open', 'playing') AND user_id > 0
            ORDER BY 1, 2""",
            self.guild_id,
        ):
            await self.tx.run(
                "UPDATE entrants SET fee_bought = ?"
                " WHERE guild_id = ? AND tournament = ? AND user_id = ?",
                *(await self.take_paid(user_id, fee, "pool"), self.guild_id, number, user_id),
            )

    async def prices(self) -> None:
        for grant_id, user_id, price in await self.tx.all(
            "SELECT id, user_id, price - not_for_gifts FROM role_grants WHERE guild_id = ?"
            " AND state = 'giving' AND wallet_was_reset = 0 AND user_id > 0 ORDER BY id",
            self.guild_id,
        ):
            bought = await self.take_paid(user_id, price, "shop")
            sql = "UPDATE role_grants SET price_bought = ? WHERE id = ?"
            await self.tx.run(sql, bought, grant_id)

    async def post_the_rest(self, paid_in: dict[int, int]) -> None:
        """Give each member an entry for what transfers do not explain, so that the books add up."""
        at = await self.tx.value("SELECT at FROM ledger ORDER BY id DESC LIMIT 1")
        # A deletion under way joins two ids' entries, so no two keys are the same.
        keys = (f"upgrade:{number}" for number in count())
        await self.tx.insert_many(
            "ledger (guild_id, user_id, key, kind, wallet, held, account, other, at, note, bought)",
            [
                (self.guild_id, user_id, next(keys), "upgrade", 0, 0, "upgrade", 0, at, "", rest)
                for user_id in sorted({*self.counted, *paid_in})
                if (rest := self.counted[user_id] - paid_in.get(user_id, 0))
            ],
        )


def _each_stake(table: dict[str, Any], *, is_playing: bool) -> list[tuple[dict[str, Any], int]]:
    """The table is in the shape of format 3, since this step runs before `0004_tables.py`."""
    players = table["players"] if is_playing else []
    staked = [player["bet"] for player in players]
    for seat, action, insurance in table["story"]["record"]["moves"] if is_playing else ():
        bet = players[seat]["bet"]
        staked[seat] += {"double": bet, "split": bet, "surrender": -bet // 2}.get(action, insurance)
    return [
        *zip(players, staked, strict=True),
        *((bet, bet["bet"]) for bet in table.get("bets", ())),
    ]


async def migrate(tx: Tx) -> None:
    await tx.script(_SCHEMA)
    for guild_id, rate in await tx.all("SELECT guild_id, rate FROM exchanges ORDER BY guild_id"):
        await Allotment(tx, guild_id, is_open=rate > 0).run()
