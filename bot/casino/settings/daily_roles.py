"""Roles that add to the daily chips. All SQL on `daily_roles`."""

from collections.abc import Collection

from bot.casino.bank.claims import DailyRole
from bot.refusal import Refusal
from bot.store.base import Tx

MAX_DAILY_ROLES = 10


async def daily_roles_of(tx: Tx, guild_id: int) -> list[DailyRole]:
    """Return the server's daily roles, the largest bonus first."""
    largest_first = "FROM daily_roles WHERE guild_id = ? ORDER BY amount DESC, role_id"
    return await tx.select(DailyRole, largest_first, guild_id)


async def best_daily_role(tx: Tx, guild_id: int, held: Collection[int]) -> DailyRole | None:
    """Return the member's largest bonus. They do not add up, as tiers often include lower ones."""
    listed = await daily_roles_of(tx, guild_id) if held else []
    return next((each for each in listed if each.role_id in held), None)


async def save_daily_role(tx: Tx, guild_id: int, role: DailyRole) -> None:
    """Add or change a daily role, or remove it if its amount is 0."""
    sql = "DELETE FROM daily_roles WHERE guild_id = ? AND role_id = ?"
    await tx.run(sql, guild_id, role.role_id)
    if role.amount:
        if len(await daily_roles_of(tx, guild_id)) >= MAX_DAILY_ROLES:
            raise Refusal("too_many_roles", count=MAX_DAILY_ROLES)
        await tx.insert("daily_roles", guild_id=guild_id, **role._asdict())
