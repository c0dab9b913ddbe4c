"""Roles that add to the daily chips. All SQL on `daily_roles`."""

from collections.abc import Collection

from bot.casino.bank.claims import DailyRole
from bot.refusal import Refusal
from bot.store.base import Tx

MAX_DAILY_ROLES = 10


async def daily_roles_of(tx: Tx, guild_id: int) -> list[DailyRole]:
    """The largest first."""
    largest_first = "FROM daily_roles WHERE guild_id = ? ORDER BY amount DESC, role_id"
    return await tx.select(DailyRole, largest_first, guild_id)


async def best_daily_role(tx: Tx, guild_id: int, held: Collection[int]) -> DailyRole | None:
    """Only one counts, since a supporter of one tier often has the roles of all below it."""
    listed = await daily_roles_of(tx, guild_id) if held else []
    return next((each for each in listed if each.role_id in held), None)


async def save_daily_role(tx: Tx, guild_id: int, role: DailyRole) -> None:
    """An amount of 0 takes it off the list."""
    sql = "DELETE FROM daily_roles WHERE guild_id = ? AND role_id = ?"
    await tx.run(sql, guild_id, role.role_id)
    if role.amount:
        if len(await daily_roles_of(tx, guild_id)) >= MAX_DAILY_ROLES:
            raise Refusal("too_many_roles", most=MAX_DAILY_ROLES)
        await tx.insert("daily_roles", guild_id=guild_id, **role._asdict())
