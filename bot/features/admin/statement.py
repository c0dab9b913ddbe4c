"""A member's ledger as an admin reads it: who, what, and the balance after."""

from typing import NamedTuple

from bot.casino.bank.ledger import Account, Kind
from bot.casino.titles import Title, title_of
from bot.runtime.caller import Member
from bot.store.base import Tx


class StatementLine(NamedTuple):
    kind: str
    wallet: int
    held: int
    at: int
    note: str
    balance: int
    other_member: Member | None
    """The other side of a gift."""
    admin: Member | None
    title: Title | None = None
    """The tournament or challenge of a fee or a prize."""


_IN_TOURNAMENTS = (Kind.ENTRY_FEE, Kind.ENTRY_REFUND, Kind.PRIZE, Kind.ADDED_PRIZE)
_THEIRS = "FROM ledger WHERE guild_id = ? AND user_id = ? ORDER BY id DESC"


async def entries(
    tx: Tx, guild_id: int, user_id: int, skip: int, limit: int
) -> list[StatementLine]:
    """Return lines, newest first. Balances count back from the wallet, so pruning changes none."""
    member = (guild_id, user_id)
    balance = await tx.value(
        f"""SELECT balance - (
            SELECT COALESCE(SUM(wallet), 0) FROM (SELECT wallet {_THEIRS} LIMIT ?) AS newer
        ) FROM wallets WHERE guild_id = ? AND user_id = ?""",
        *(*member, skip, *member),
    )
    found = []
    for key, account, kind, change, held, at, note in await tx.all(
        f"SELECT key, account, kind, wallet, held, at, note {_THEIRS} LIMIT ? OFFSET ?",
        *(*member, limit, skip),
    ):
        other = await _other_side(tx, *member, key) if account == Account.GIFTS else None
        admin = await _admin_behind(tx, guild_id, key) if account == Account.MINT else None
        title = (
            await title_of(tx, guild_id, int(note)) if note and kind in _IN_TOURNAMENTS else None
        )
        found.append(StatementLine(kind, change, held, at, note, int(balance), other, admin, title))
        balance -= change
    return found


async def _other_side(tx: Tx, guild_id: int, user_id: int, key: str) -> Member | None:
    row = await tx.one(
        f"""SELECT user_id, name FROM ledger JOIN wallets USING (guild_id, user_id)
        WHERE guild_id = ? AND key = ? AND account = '{Account.GIFTS}' AND user_id <> ?
        AND kind IN ('{Kind.GIFT_SENT}', '{Kind.GIFT_RECEIVED}')""",
        *(guild_id, key, user_id),
    )
    return Member(*row) if row else None


async def _admin_behind(tx: Tx, guild_id: int, key: str) -> Member | None:
    row = await tx.one(
        "SELECT admin_id, admin_name FROM admin_acts WHERE guild_id = ? AND key = ?", guild_id, key
    )
    return Member(*row) if row else None
