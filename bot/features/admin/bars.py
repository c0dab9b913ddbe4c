"""Who is barred, and the rules that stop a moderator from barring a tournament rival."""

from typing import NamedTuple

from bot.casino.admin_log import has_logged, log_action
from bot.casino.bank.fees import OpenEntry, unfinished_entries
from bot.casino.bank.wallet import IS_BARRED
from bot.refusal import Refusal
from bot.runtime.caller import Caller
from bot.store.base import Tx


class Bar(NamedTuple):
    user_id: int
    name: str
    ends: int
    """0 if it lasts until it is lifted."""
    admin_id: int | None
    admin_name: str | None
    reason: str | None


class BarResult(NamedTuple):
    """What a new bar did."""

    ends: int
    replaced: Bar | None
    entries: list[OpenEntry]
    """The member's entries in the tournaments that they were still in."""


async def bars_in_force(
    tx: Tx, guild_id: int, now: int, *, skip: int = 0, limit: int = 1, user_id: int = 0
) -> list[Bar]:
    """Return the bars in force, newest first, or only the bar on `user_id`."""
    rows = await tx.all(
        f"""SELECT user_id, name, bar_ends, admin_id, admin_name, note FROM wallets
        LEFT JOIN (
            SELECT member_id, MAX(id) AS id FROM admin_acts
            WHERE guild_id = ? AND act IN ('bar', 'timed_bar') GROUP BY member_id
        ) AS latest ON latest.member_id = user_id
        LEFT JOIN admin_acts ON admin_acts.id = latest.id
        WHERE wallets.guild_id = ? AND {IS_BARRED} {f"AND user_id = {user_id:d}" if user_id else ""}
        ORDER BY COALESCE(latest.id, 0) DESC, user_id LIMIT ? OFFSET ?""",
        *(guild_id, guild_id, now, limit, skip),
    )
    return [Bar(*row) for row in rows]


async def require_no_rival(tx: Tx, moderator: Caller, entries: list[OpenEntry]) -> None:
    """Refuse a moderator's bar on a rival, which could leave the prize pool to the moderator."""
    if entries and not moderator.manages_server:
        own = await unfinished_entries(tx, moderator.guild_id, moderator.member.id)
        if {entry.number for entry in own} & {entry.number for entry in entries}:
            raise Refusal("own_game")


def _withdrawal_key(moderator: Caller, number: int) -> str:
    return f"withdrew:{number}:{moderator.member.id}"


async def log_withdrawal(tx: Tx, moderator: Caller, now: int, user_id: int, number: int) -> None:
    """Log that a moderator's bar took a member out of a lobby.

    The moderator's first in each lobby has a fixed key, for `require_has_not_barred_rival`.
    """
    key = _withdrawal_key(moderator, number)
    if await has_logged(tx, moderator.guild_id, key):
        key += f":{moderator.request}"
    moderator = moderator._replace(request=key)
    await log_action(tx, moderator, now, "withdrew", member_id=user_id, amount=number)


async def require_has_not_barred_rival(tx: Tx, caller: Caller, number: int) -> None:
    """Refuse a moderator who barred an entrant, or they could withdraw, bar and re-enter."""
    key = _withdrawal_key(caller, number)
    if not caller.manages_server and await has_logged(tx, caller.guild_id, key):
        raise Refusal("barred_a_rival")
