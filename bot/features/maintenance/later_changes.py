"""What a restore keeps of the database that it replaces, because undoing it would wrong somebody.

Members' deletions, breaks and bars are kept, and so are transfers, whose cash stays moved.
"""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from bot.casino.admin_log import LogEntry, bar_actions, store_action
from bot.casino.bank import tombstones
from bot.casino.bank.ledger import Kind, Ledger
from bot.casino.bank.wallet import IS_BARRED, Wallet, find_wallet, update_wallet, wallets_of
from bot.casino.jobs.runner import Jobs
from bot.features.economy.cashier import server_wallet_of
from bot.features.exchange.restoring import add_later_transfers, catch_up_transfers
from bot.features.exchange.transfers import State, Transfer, transfers_in
from bot.features.privacy.deletion import begin_deletion
from bot.runtime.caller import Caller, Member, Place
from bot.store.base import Row, Tx
from bot.store.guilds import register_guild


class _Entry(NamedTuple):
    id: int
    key: str
    kind: str
    at: int


@dataclass
class Replaced:
    """What the replaced database knows of one server."""

    members: set[int]
    anonymous_entries: list[_Entry]
    """The first ledger entry of each member who deleted their data."""
    tombstones: list[Row]
    kept_from_play: list[Wallet]
    bar_actions: dict[str, LogEntry]
    transfers: list[Transfer]


@dataclass
class Carried:
    """How many of each were carried over."""

    deletions: int = 0
    breaks: int = 0
    bars: int = 0
    transfers: int = 0


async def read_replaced(tx: Tx, now: int) -> dict[int, Replaced]:
    guild_ids = await tx.column("SELECT guild_id FROM guilds ORDER BY guild_id")
    return {guild_id: await _read_server(tx, guild_id, now) for guild_id in guild_ids}


async def _read_server(tx: Tx, guild_id: int, now: int) -> Replaced:
    members = "SELECT user_id FROM wallets WHERE guild_id = ? AND user_id > 0"
    kept_from_play = await tx.column(
        f"{members} AND (break_until > ? OR {IS_BARRED})", guild_id, now, now
    )
    first_entries = """FROM ledger WHERE id IN (
        SELECT MIN(id) FROM ledger WHERE guild_id = ? AND user_id < 0 GROUP BY user_id)"""
    return Replaced(
        set(await tx.column(members, guild_id)),
        await tx.select(_Entry, first_entries, guild_id),
        list(await tombstones.all_tombstones(tx, guild_id, now)),
        list((await wallets_of(tx, guild_id, kept_from_play)).values()),
        await bar_actions(tx, guild_id),
        await transfers_in(tx, list(State), guild_id),
    )


async def carry_over(jobs: Jobs, servers: dict[int, Replaced]) -> Carried:
    """Change the restored database, in which nothing may be staked.

    A deletion waits for its member's transfers, so those catch up first. The rest comes after it,
    since a member may have deleted their data and then come back.
    """
    carried, now = Carried(), int(jobs.clock.now())

    async def before_deletions(guild_id: int, replaced: Replaced, tx: Tx) -> set[int]:
        carried.transfers += await catch_up_transfers(Ledger(tx, now), guild_id, replaced.transfers)
        return await _deleted_members(tx, guild_id, replaced)

    async def after_deletions(guild_id: int, replaced: Replaced, tx: Tx) -> None:
        ledger = Ledger(tx, now)
        await register_guild(tx, guild_id)
        await tombstones.add_tombstones(tx, guild_id, replaced.tombstones)
        await _carry_breaks_and_bars(ledger, guild_id, replaced, carried)
        carried.transfers += await add_later_transfers(ledger, guild_id, replaced.transfers)

    for guild_id, replaced in servers.items():
        deleted = await jobs.db.write(guild_id, partial(before_deletions, guild_id, replaced))
        for user_id in sorted(deleted):
            member = Caller(Place(guild_id), Member(user_id, ""), "", f"restore:{now}")
            await jobs.run(guild_id, partial(begin_deletion, member))
        carried.deletions += len(deleted)
        await jobs.db.write(guild_id, partial(after_deletions, guild_id, replaced))
    return carried


async def _deleted_members(tx: Tx, guild_id: int, replaced: Replaced) -> set[int]:
    """A deletion keeps no id, so a member is known by their first ledger entry, now anonymous.

    A missing wallet would prove nothing, as the replaced database may be the older of the two.
    It is enough only for a member with no entries, who has no chips to lose.
    """
    without_entries = await tx.column(
        """SELECT user_id FROM wallets AS w WHERE guild_id = ? AND user_id > 0 AND NOT EXISTS
        (SELECT 1 FROM ledger WHERE guild_id = w.guild_id AND user_id = w.user_id)""",
        guild_id,
    )
    deleted = set(without_entries) - replaced.members
    for entry in replaced.anonymous_entries:
        found = await tx.one(
            """SELECT user_id, key, at FROM ledger AS entry WHERE id = ? AND guild_id = ?
            AND user_id > 0 AND id = (SELECT MIN(id) FROM ledger
                WHERE guild_id = entry.guild_id AND user_id = entry.user_id)""",
            *(entry.id, guild_id),
        )
        # Pruning keeps only the id of a member's first entry.
        if found and (entry.kind == Kind.CARRIED or (entry.key, entry.at) == tuple(found[1:])):
            deleted.add(found[0])
    return deleted


async def _carry_breaks_and_bars(
    ledger: Ledger, guild_id: int, replaced: Replaced, carried: Carried
) -> None:
    tx, known = ledger.tx, await bar_actions(ledger.tx, guild_id)
    for key, action in replaced.bar_actions.items():
        if key not in known:
            await store_action(tx, guild_id, key, action)
            wallet = await find_wallet(tx, guild_id, action.member_id)
            if wallet and action.act == "unbar":
                await update_wallet(tx, wallet, barred=0, bar_ends=0)
    for later in replaced.kept_from_play:
        wallet = await server_wallet_of(ledger, guild_id, Member(later.user_id, later.name))
        if later.break_until > max(wallet.break_until, ledger.now):
            await update_wallet(tx, wallet, break_until=later.break_until)
            carried.breaks += 1
        if later.is_barred(ledger.now) and (wallet.barred, wallet.bar_ends) != (1, later.bar_ends):
            await update_wallet(tx, wallet, barred=1, bar_ends=later.bar_ends)
            carried.bars += 1
