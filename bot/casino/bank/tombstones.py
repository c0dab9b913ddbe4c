"""What outlives a deletion of data, so that deleting cannot lift a bar or renew a claim.

A tombstone names its member only by a keyed hash. The SQL tables are `marks` and `cog_keys`.
"""

import hmac
from collections.abc import Callable, Sequence
from typing import Any

from bot.casino.bank.wallet import Wallet
from bot.clock import DAY
from bot.refusal import Refusal
from bot.store.base import Row, Tx

UNTIL_LIFTED = 2**62
START_CLAIM_DAYS = 30

STARTED = "started"
BARRED = "barred"
TOOK_OUT = "took_out"
"""The member took chips out today. No wallet field holds this, so it stays until it expires."""
_TIMES = ("next_daily_at", "next_top_up_at", "break_until", "next_ten_at")


async def hasher(tx: Tx, guild_id: int) -> Callable[[int | str], str]:
    """Return a function that hashes an id with the server's, so servers cannot be linked."""
    key = bytes.fromhex(await tx.value("SELECT value FROM blackjack_meta WHERE key = 'hash_key'"))
    return lambda subject: hmac.digest(key, f"{guild_id}:{subject}".encode(), "sha256").hex()


async def leave_tombstones(tx: Tx, wallet: Wallet, now: int) -> None:
    until = {name: getattr(wallet, name) for name in _TIMES}
    until[BARRED] = (wallet.bar_ends or UNTIL_LIFTED) if wallet.barred else 0
    # Chips that were given away still exist, so only a new season renews the starting chips.
    until[STARTED] = UNTIL_LIFTED if wallet.has_given else now + START_CLAIM_DAYS * DAY
    subject = (await hasher(tx, wallet.guild_id))(wallet.user_id)
    await tx.insert_many(
        "marks (guild_id, subject, kind, until)",
        [(wallet.guild_id, subject, kind, time) for kind, time in until.items() if time > now],
    )


async def leave_exchange_cap_used(tx: Tx, guild_id: int, user_id: int, until: int) -> None:
    await tx.insert_many(
        "marks (guild_id, subject, kind, until)",
        [(guild_id, (await hasher(tx, guild_id))(user_id), TOOK_OUT, until)],
        "ON CONFLICT (guild_id, subject, kind) DO UPDATE SET until = excluded.until",
    )


async def use_cog_key(
    tx: Tx, guild_id: int, user_id: int, key: str, change: int, reason: str
) -> bool:
    """Record a cog's key. Return False if the same call used it before, and refuse any other.

    The ledger cannot tell, because its entries are pruned, and lose their member at a deletion.
    """
    hashed = await hasher(tx, guild_id)
    digest, call = (
        hashed(text)[:32] for text in (f"{user_id}:{key}", f"{user_id}:{key}:{change}:{reason}")
    )
    if await tx.insert(
        "cog_keys", "ON CONFLICT DO NOTHING", guild_id=guild_id, digest=digest, call_digest=call
    ):
        return True
    sql = "SELECT call_digest FROM cog_keys WHERE guild_id = ? AND digest = ?"
    if first_call := await tx.value(sql, guild_id, digest):
        is_same = first_call == call
    else:
        # Format 3 kept only the key. If its entry is gone too, a charge must not pass for paid.
        sql = "SELECT wallet, note FROM ledger WHERE guild_id = ? AND user_id = ? AND key = ?"
        entries = await tx.all(sql, guild_id, user_id, key)
        is_same = tuple(entries[0]) == (change, reason) if entries else change > 0
    if not is_same:
        raise Refusal("key_used")
    return False


async def find_tombstones(tx: Tx, guild_id: int, user_id: int, now: int) -> dict[str, int]:
    rows = await tx.all(
        "SELECT kind, until FROM marks WHERE guild_id = ? AND subject = ? AND until > ?",
        *(guild_id, (await hasher(tx, guild_id))(user_id), now),
    )
    return {row[0]: row[1] for row in rows}


async def take_tombstones(tx: Tx, guild_id: int, user_id: int, now: int) -> dict[str, int]:
    """Return the member's tombstones and erase them, except for `TOOK_OUT`."""
    rows = await tx.all(
        "DELETE FROM marks WHERE guild_id = ? AND subject = ? AND kind <> ? RETURNING kind, until",
        *(guild_id, (await hasher(tx, guild_id))(user_id), TOOK_OUT),
    )
    return {kind: until for kind, until in rows if until > now}


async def erase_tombstones(tx: Tx, guild_id: int, user_id: int, kind: str = "%") -> int:
    return await tx.run(
        "DELETE FROM marks WHERE guild_id = ? AND subject = ? AND kind LIKE ?",
        *(guild_id, (await hasher(tx, guild_id))(user_id), kind),
    )


async def all_tombstones(tx: Tx, guild_id: int, now: int) -> Sequence[Row]:
    sql = "SELECT subject, kind, until FROM marks WHERE guild_id = ? AND until > ?"
    return await tx.all(sql, guild_id, now)


async def add_tombstones(tx: Tx, guild_id: int, rows: Sequence[Row]) -> None:
    """Add another copy's `all_tombstones`, but none for a member who has a wallet in this one."""
    user_ids = await tx.column("SELECT user_id FROM wallets WHERE guild_id = ?", guild_id)
    present = set(map(await hasher(tx, guild_id), user_ids)) if rows else set()
    await tx.insert_many(
        "marks (guild_id, subject, kind, until)",
        [(guild_id, *row) for row in rows if row[0] not in present],
        "ON CONFLICT (guild_id, subject, kind) DO UPDATE SET until = excluded.until",
    )


async def count_barred(tx: Tx, guild_id: int, now: int) -> int:
    sql = "SELECT COUNT(*) FROM marks WHERE guild_id = ? AND kind = ? AND until > ?"
    return await tx.integer(sql, guild_id, BARRED, now)


def as_wallet_fields(tombstones: dict[str, int]) -> dict[str, Any]:
    return {
        **{name: tombstones.get(name, 0) for name in _TIMES},
        "barred": int(BARRED in tombstones),
        "bar_ends": 0 if tombstones.get(BARRED) == UNTIL_LIFTED else tombstones.get(BARRED, 0),
        "has_given": int(tombstones.get(STARTED) == UNTIL_LIFTED),
    }
