"""The log of what admins and moderators have done. Its SQL table is `admin_acts`."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.casino.announcements import announce, anonymize_announcements
from bot.casino.bank.wallet import wallets_of
from bot.casino.settings.layers import load_settings
from bot.casino.titles import challenges_among
from bot.refusal import Refusal
from bot.runtime.caller import Caller, Member, Place
from bot.store.base import Tx
from bot.store.guilds import register_guild

ACTS_WITH_CHIPS = {
    *("grant", "take", "set", "void", "exchange_rate", "exchange_cap", "role_shop", "daily_role"),
    *("tournament", "funded_tournament", "challenge"),
}
"""The acts whose `amount` is in hundredths of a chip."""
ACTS_WITH_DATES = {
    *("timed_bar", "season_date", "season_boards_date", "season_resumed"),
    *("tournament_date", "tournament_skipped", "tournament_resumed", "tournament_unscheduled"),
}
"""The acts whose `amount` is a Unix time. Any other act's is a plain number."""
ACTS_WITH_TITLES = {"tournament_start", "tournament_cancel", "tournament_lost", "withdrew"}
"""The acts whose `amount` is the number of a tournament or a challenge."""


class LogEntry(NamedTuple):
    admin_id: int
    """0 when the host acted from the command line."""
    admin_name: str
    act: str
    member_id: int
    target_id: int
    """The channel or the role that the action is about."""
    amount: int
    """Chips, a time, or the number of a season or a tournament, depending on the action."""
    note: str
    at: int


async def log_action(
    tx: Tx,
    admin: Caller,
    now: float,
    act: str,
    *,
    member_id: int = 0,
    target_id: int = 0,
    amount: int = 0,
    note: str = "",
    also_in: int = 0,
) -> None:
    """Log an action, and post it in the log channel. A repeated request is refused.

    `also_in` is a second channel to post in: the old log channel, if the action changed it.
    """
    entry = LogEntry(*admin.member, act, member_id, target_id, amount, note, int(now))
    if not await store_action(tx, admin.guild_id, admin.request, entry):
        raise Refusal("already_done")
    log_channel = (await load_settings(tx, Place(admin.guild_id))).log_channel
    for channel_id in sorted({log_channel, also_in} - {0}):
        place, unnamed = Place(admin.guild_id, channel_id), entry._replace(member_id=0)
        members = await named(tx, admin.guild_id, [member_id])
        facts: dict[str, object] = {"entry": unnamed}
        if challenges := await challenges_in(tx, admin.guild_id, [entry]):
            facts["challenges"] = sorted(challenges)
        await announce(tx, place, "act", admin.language, now, members, **facts)


async def store_action(tx: Tx, guild_id: int, key: str, entry: LogEntry) -> bool:
    """Store an entry without posting it. Return False if its key was used before."""
    await register_guild(tx, guild_id)
    row = {"guild_id": guild_id, "key": key, **entry._asdict()}
    return await tx.insert("admin_acts", "ON CONFLICT DO NOTHING", **row)


async def bar_actions(tx: Tx, guild_id: int) -> dict[str, LogEntry]:
    """Return the bars and their liftings that still name a member, by key and oldest first."""
    rows = await tx.all(
        f"SELECT key, {', '.join(LogEntry._fields)} FROM admin_acts WHERE guild_id = ?"
        " AND act IN ('bar', 'timed_bar', 'unbar') AND member_id > 0 ORDER BY id",
        guild_id,
    )
    return {key: LogEntry(*entry) for key, *entry in rows}


async def named(tx: Tx, guild_id: int, user_ids: Sequence[int]) -> list[Member]:
    """Return these members with their last known names, or "" for those without a wallet."""
    wallets = await wallets_of(tx, guild_id, {each for each in user_ids if each > 0})
    return [Member(each, wallets[each].name if each in wallets else "") for each in user_ids]


async def challenges_in(tx: Tx, guild_id: int, actions: Sequence[LogEntry]) -> set[int]:
    """Return the numbers of the challenges that these actions are about."""
    numbers = {action.amount for action in actions if action.act in ACTS_WITH_TITLES}
    return await challenges_among(tx, guild_id, numbers)


async def has_logged(tx: Tx, guild_id: int, key: str) -> bool:
    sql = "SELECT 1 FROM admin_acts WHERE guild_id = ? AND key = ?"
    return bool(await tx.value(sql, guild_id, key))


async def latest_actions(tx: Tx, guild_id: int, skip: int, limit: int) -> list[LogEntry]:
    newest = "FROM admin_acts WHERE guild_id = ? ORDER BY id DESC LIMIT ? OFFSET ?"
    return await tx.select(LogEntry, newest, guild_id, limit, skip)


async def anonymize_actions(tx: Tx, guild_id: int, user_id: int, anonymous_id: int) -> None:
    """Anonymize what was done to a member. Their own actions as an admin keep their name."""
    await tx.run(
        "UPDATE admin_acts SET member_id = ?, note = ''"
        " WHERE guild_id = ? AND member_id = ? AND admin_id <> member_id",
        *(anonymous_id, guild_id, user_id),
    )
    await anonymize_announcements(tx, guild_id, user_id, anonymous_id)
