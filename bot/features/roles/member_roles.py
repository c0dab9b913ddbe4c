"""Who has bought or won which role. All SQL on `role_grants`.

A row is stored before Discord is asked, and stays due until Discord's answer is stored too.
"""

from collections.abc import Collection
from enum import StrEnum
from typing import Any, NamedTuple

from bot.clock import DAY
from bot.features.roles import offers
from bot.features.roles.offers import Purpose, RoleOffer, offers_of
from bot.game.chips import to_json
from bot.refusal import Refusal
from bot.store.base import Tx, join_sum, wide_sum


class RoleState(StrEnum):
    GIVING = "giving"
    """The member may or may not have the role yet."""
    HELD = "held"
    REFUNDED = "refunded"
    ENDED = "ended"


class MemberRole(NamedTuple):
    id: int
    guild_id: int
    user_id: int
    role_id: int
    purpose: str
    price: int
    days: int
    below_role: int
    state: str
    at: int
    ends_at: int | None
    wallet_was_reset: int
    """Whether a new season reset the wallet after the price was paid."""
    not_for_gifts: int
    """The part of the price that could not have been given away."""
    price_bought: int = 0
    """The part of the price that was bought chips."""

    def lasts_beyond(self, now: float) -> bool:
        return self.state == RoleState.HELD and (self.ends_at is None or self.ends_at > now)

    def is_owed(self, now: float) -> bool:
        return self.state == RoleState.GIVING or self.lasts_beyond(now)


class MemberRoleDue(NamedTuple):
    at: int


_OPEN = f"state IN ('{RoleState.GIVING}', '{RoleState.HELD}')"
_UNSETTLED = f"({_OPEN} OR due_at IS NOT NULL)"
"""A refunded purchase is checked once more, in case Discord gave the role after all."""


async def _select(tx: Tx, where: str, *values: object) -> list[MemberRole]:
    return await tx.select(MemberRole, f"FROM role_grants WHERE {where} ORDER BY id", *values)


async def find_member_role(tx: Tx, member_role_id: int) -> MemberRole | None:
    return next(iter(await _select(tx, "id = ?", member_role_id)), None)


async def held_or_pending(tx: Tx, guild_id: int, user_id: int) -> list[MemberRole]:
    """Return the roles that a member holds or is being given, oldest first."""
    return await _select(tx, f"guild_id = ? AND user_id = ? AND {_OPEN}", guild_id, user_id)


async def unsettled_like(tx: Tx, like: MemberRole) -> list[MemberRole]:
    """Return the unsettled rows with the same member and role as `like`."""
    where = f"guild_id = ? AND user_id = ? AND role_id = ? AND {_UNSETTLED}"
    return await _select(tx, where, like.guild_id, like.user_id, like.role_id)


async def count_holders(tx: Tx, guild_id: int, role_id: int) -> int:
    theirs = f"FROM role_grants WHERE guild_id = ? AND role_id = ? AND {_OPEN}"
    return await tx.integer(f"SELECT COUNT(DISTINCT user_id) {theirs}", guild_id, role_id)


async def guilds_with_member_roles(tx: Tx) -> list[int]:
    sql = f"SELECT DISTINCT guild_id FROM role_grants WHERE {_UNSETTLED} ORDER BY 1"
    return await tx.column(sql)


async def due_member_roles(tx: Tx, guild_id: int, now: int) -> list[MemberRole]:
    return await _select(tx, "guild_id = ? AND due_at <= ?", guild_id, now)


async def next_due_at(tx: Tx, guild_id: int) -> int | None:
    at: int | None = await tx.value(
        "SELECT MIN(due_at) FROM role_grants WHERE guild_id = ?", guild_id
    )
    return at


async def add_member_role(
    tx: Tx,
    guild_id: int,
    user_id: int,
    offer: RoleOffer,
    now: int,
    not_for_gifts: int = 0,
    bought: int = 0,
) -> MemberRole:
    await _insert(tx, guild_id, user_id, offer, now, not_for_gifts, bought)
    return (await held_or_pending(tx, guild_id, user_id))[-1]


async def _insert(
    tx: Tx,
    guild_id: int,
    user_id: int,
    offer: RoleOffer,
    now: int,
    not_for_gifts: int = 0,
    bought: int = 0,
) -> None:
    tx.note(MemberRoleDue(now))
    await tx.insert_many(
        f"role_grants (guild_id, user_id, {offers.COLUMNS}, state, at, due_at, not_for_gifts,"
        " price_bought)",
        [(guild_id, user_id, *offer, RoleState.GIVING, now, now, not_for_gifts, bought)],
    )


async def mark_held(tx: Tx, member_role: MemberRole, now: int) -> None:
    """Mark a role as given. Its days start now, or after those the member already has."""
    others = await held_or_pending(tx, member_role.guild_id, member_role.user_id)
    start = max(
        [now, *(g.ends_at for g in others if g.role_id == member_role.role_id and g.ends_at)]
    )
    await _hold_until(tx, member_role, start + member_role.days * DAY if member_role.days else None)


async def keep_holding(tx: Tx, member_role: MemberRole) -> None:
    """Restore the end date of a role that was made due only to be given again."""
    await _hold_until(tx, member_role, member_role.ends_at)


async def _hold_until(tx: Tx, member_role: MemberRole, ends_at: int | None) -> None:
    if ends_at is not None:
        tx.note(MemberRoleDue(ends_at))
    await tx.defer(
        "UPDATE role_grants SET state = ?, ends_at = ?, due_at = ? WHERE id = ?",
        *(RoleState.HELD, ends_at, ends_at, member_role.id),
    )


async def close_member_role(tx: Tx, member_role: MemberRole, state: RoleState) -> None:
    """End a role. A purchase's row is kept for the audit, and a prize's is deleted."""
    if member_role.price:
        await tx.run(
            "UPDATE role_grants SET state = ?, due_at = NULL WHERE id = ?", state, member_role.id
        )
    else:
        await tx.run("DELETE FROM role_grants WHERE id = ?", member_role.id)


async def make_due(tx: Tx, member_role: MemberRole, due_at: int) -> None:
    """Have `RoleSync` look at the role at `due_at`. One still held is then given again."""
    tx.note(MemberRoleDue(due_at))
    sql = "UPDATE role_grants SET due_at = ? WHERE id = ? AND state = ?"
    await tx.defer(sql, due_at, member_role.id, member_role.state)


async def relist(tx: Tx, guild_id: int, offer: RoleOffer) -> None:
    """Check roles not yet given against the rank of the admin who listed the role last."""
    await tx.run(
        "UPDATE role_grants SET below_role = ? WHERE guild_id = ? AND role_id = ? AND state = ?",
        *(offer.below_role, guild_id, offer.role_id, RoleState.GIVING),
    )


async def award(
    tx: Tx, guild_id: int, purpose: Purpose, winners: Collection[int], now: float
) -> int | None:
    """Give a prize role to its winners, and return its id, or None if the server has none.

    A prize that is not for a number of days is taken from its earlier winners.
    """
    offer = next((o for o in await offers_of(tx, guild_id) if o.purpose is purpose), None)
    winners, keeping = set(winners), set()
    for member_role in await _select(
        tx, "guild_id = ? AND purpose = ? AND days = 0 AND ends_at IS NULL", guild_id, purpose
    ):
        if (
            offer
            and not offer.days
            and offer.role_id == member_role.role_id
            and member_role.user_id in winners
        ):
            keeping.add(member_role.user_id)
            if purpose is not Purpose.LEADER:  # the leader's is awarded every few minutes anyway
                await make_due(tx, member_role, int(now))
        else:
            await _hold_until(tx, member_role, int(now))
    if offer is None:
        return None
    for user_id in sorted(winners - keeping):
        if user_id > 0:
            await _insert(tx, guild_id, user_id, offer, int(now))
    return offer.role_id


async def mark_wallets_reset(tx: Tx, guild_id: int) -> None:
    """Call when a season resets the wallets, so that no refund carries chips into the next."""
    await tx.run(
        "UPDATE role_grants SET wallet_was_reset = 1 WHERE guild_id = ? AND state = ?",
        *(guild_id, RoleState.GIVING),
    )


async def total_paid(tx: Tx, guild_id: int) -> int:
    row = await tx.one(
        f"SELECT {wide_sum('price')} FROM role_grants WHERE guild_id = ? AND state <> ?",
        *(guild_id, RoleState.REFUNDED),
    )
    return join_sum(*row) if row else 0


async def roles_for_download(tx: Tx, guild_id: int, user_id: int) -> list[dict[str, Any]]:
    return [
        {"role_id": str(member_role.role_id), "price": to_json(member_role.price)}
        | {"not_for_gifts": to_json(member_role.not_for_gifts)}
        | {
            name: getattr(member_role, name)
            for name in ("purpose", "days", "state", "at", "ends_at")
        }
        for member_role in await _select(tx, "guild_id = ? AND user_id = ?", guild_id, user_id)
    ]


async def forget_roles(tx: Tx, guild_id: int, user_id: int, anonymous_id: int, now: float) -> None:
    """Anonymize a member's roles. Refuses while a purchase may still be refunded.

    They keep what they bought for good. Any other role ends now, since nothing could end it later.
    Their id stays in a row without a price until Discord has taken that role away.
    """
    held = await held_or_pending(tx, guild_id, user_id)
    bought_for_good = {
        member_role.role_id for member_role in held if member_role.price and not member_role.days
    }
    for member_role in held:
        if member_role.price and member_role.state == RoleState.GIVING:
            raise Refusal("purchase_under_way")
        await close_member_role(tx, member_role, RoleState.ENDED)
        if member_role.role_id not in bought_for_good:
            leftover = RoleOffer(member_role.role_id, Purpose(member_role.purpose))
            await _hold_until(
                tx, await add_member_role(tx, guild_id, user_id, leftover, 0), int(now)
            )
    await tx.run(
        "UPDATE role_grants SET user_id = ?, due_at = NULL"
        " WHERE guild_id = ? AND user_id = ? AND price > 0",
        *(anonymous_id, guild_id, user_id),
    )
