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


class PlanSaved(NamedTuple):
    plan: SeasonPlan


async def find_plan(tx: Tx, guild_id: int) -> SeasonPlan | None:
    found = await tx.select(SeasonPlan, "FROM season_plans WHERE guild_id = ?", guild_id)
    return found[0]._replace(keeps_wallets=bool(found[0].keeps_wallets)) if found else None


async def guilds_with_plans(tx: Tx) -> list[int]:
    return await tx.column("SELECT guild_id FROM season_plans ORDER BY 1")


async def save_plan(tx: Tx, guild_id: int, plan: SeasonPlan) -> None:
    await erase_plan(tx, guild_id)
    tx.note(PlanSaved(plan))
    row = plan._asdict() | {"keeps_wallets": int(plan.keeps_wallets)}
    await tx.insert("season_plans", guild_id=guild_id, **row)


async def erase_plan(tx: Tx, guild_id: int) -> bool:
    return bool(await tx.run("DELETE FROM season_plans WHERE guild_id = ?", guild_id))
