"""The roles that admins have listed, for sale or as prizes. All SQL on `role_offers`."""

from enum import StrEnum
from typing import NamedTuple

from bot.store.base import Tx

MAX_OFFERS = 25
"""The most options that Discord allows in a select menu."""
MAX_DAYS = 365


class Purpose(StrEnum):
    SHOP = "shop"
    LEADER = "leader"
    SEASON = "season"
    TOURNAMENT = "tournament"


class RoleOffer(NamedTuple):
    role_id: int
    purpose: Purpose
    price: int = 0
    days: int = 0
    """With 0, a purchase is for good, and a prize is held until someone else wins it."""
    below_role: int = 0
    """The highest role of the admin who listed it, or 0 if that was the server's owner."""

    def displaces(self, old: "RoleOffer") -> bool:
        """Whether this offer replaces `old`: a role has one purpose, and a prize has one role."""
        if old.role_id == self.role_id:
            return old.purpose is not self.purpose
        return old.purpose is self.purpose and self.purpose is not Purpose.SHOP


class OfferSaved(NamedTuple):
    offer: RoleOffer


COLUMNS = ", ".join(RoleOffer._fields)


async def offers_of(tx: Tx, guild_id: int) -> list[RoleOffer]:
    """Return the server's offers: prizes first, and then from the cheapest."""
    rows = await tx.all(
        f"SELECT {COLUMNS} FROM role_offers WHERE guild_id = ? ORDER BY price, purpose, role_id",
        guild_id,
    )
    return [RoleOffer(role_id, Purpose(purpose), *rest) for role_id, purpose, *rest in rows]


async def guilds_with_leader_role(tx: Tx) -> list[int]:
    sql = "SELECT guild_id FROM role_offers WHERE purpose = ? ORDER BY 1"
    return await tx.column(sql, Purpose.LEADER.value)


async def add_offer(tx: Tx, guild_id: int, offer: RoleOffer) -> None:
    tx.note(OfferSaved(offer))
    await tx.insert_many(f"role_offers (guild_id, {COLUMNS})", [(guild_id, *offer)])


async def remove_offer(tx: Tx, guild_id: int, role_id: int) -> None:
    await tx.run("DELETE FROM role_offers WHERE guild_id = ? AND role_id = ?", guild_id, role_id)
