"""When and how each server's season is to end."""

from typing import NamedTuple

from bot.store.base import Tx


class SeasonPlan(NamedTuple):
    season: int
    ends_at: int
    keeps_wallets: bool
    channel_id: int
    """Where the winners are announced."""
    language: str


_COLUMNS = ", ".join(SeasonPlan._fields)


async def find_plan(tx: Tx, guild_id: int) -> SeasonPlan | None:
    row = await tx.one(f"SELECT {_COLUMNS} FROM season_plans WHERE guild_id = ?", guild_id)
    return SeasonPlan(*row)._replace(keeps_wallets=bool(row[2])) if row else None


async def guilds_with_plans(tx: Tx) -> list[int]:
    return [
        guild_id for (guild_id,) in await tx.all("SELECT guild_id FROM season_plans ORDER BY 1")
    ]


async def save_plan(tx: Tx, guild_id: int, plan: SeasonPlan) -> None:
    await erase_plan(tx, guild_id)
    row = (guild_id, *plan[:2], int(plan.keeps_wallets), *plan[3:])
    await tx.insert_many(f"season_plans (guild_id, {_COLUMNS})", [row])


async def erase_plan(tx: Tx, guild_id: int) -> bool:
    return bool(await tx.run("DELETE FROM season_plans WHERE guild_id = ?", guild_id))
