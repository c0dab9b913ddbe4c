"""The record of what admins have done."""

from typing import NamedTuple

from bot.refusal import Refusal
from bot.store.base import Tx
from bot.store.schema import register_guild
from bot.tables.caller import Caller


class Act(NamedTuple):
    admin_id: int
    """0 for the host, on the command line."""
    admin_name: str
    act: str
    member_id: int
    channel_id: int
    amount: int
    note: str
    at: int


_COLUMNS = ", ".join(Act._fields)


async def record_act(
    tx: Tx,
    admin: Caller,
    now: float,
    act: str,
    *,
    member_id: int = 0,
    channel_id: int = 0,
    amount: int = 0,
    note: str = "",
) -> None:
    """Also refuses a request that has been carried out before."""
    await register_guild(tx, admin.guild_id)
    is_new = await tx.run(
        f"INSERT INTO admin_acts (guild_id, key, {_COLUMNS}) VALUES (?,?,?,?,?,?,?,?,?,?)"
        " ON CONFLICT DO NOTHING",
        admin.guild_id,
        admin.request,
        *Act(*admin.member, act, member_id, channel_id, amount, note, int(now)),
    )
    if not is_new:
        raise Refusal("already_done")


async def latest_acts(tx: Tx, guild_id: int, skip: int, limit: int) -> list[Act]:
    rows = await tx.all(
        f"SELECT {_COLUMNS} FROM admin_acts WHERE guild_id = ? ORDER BY id DESC LIMIT ? OFFSET ?",
        *(guild_id, limit, skip),
    )
    return [Act(*row) for row in rows]
