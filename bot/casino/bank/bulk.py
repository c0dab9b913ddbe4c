"""Changes to many wallets or entries at once, for imports, seasons and deletions."""

from collections.abc import Iterable, Mapping

from bot.casino.bank import tombstones
from bot.casino.bank.accounts import open_wallet
from bot.casino.bank.ledger import Kind, Ledger
from bot.casino.bank.wallet import Wallet, rank_this_season, update_wallet, wallets_of
from bot.game.chips import MAX_WALLET
from bot.store.base import Tx, placeholders

SEASON_FIELDS = ("not_for_gifts", "has_given")
"""The fields of a wallet that go back to 0 when a season resets it."""


async def wallets_after(tx: Tx, guild_id: int, after: int, limit: int) -> list[int]:
    sql = "SELECT user_id FROM wallets WHERE guild_id = ? AND user_id > ? ORDER BY user_id LIMIT ?"
    return await tx.column(sql, guild_id, after, limit)


async def import_balances(
    ledger: Ledger, guild_id: int, balances: Mapping[int, int], key: str
) -> int:
    """Set these members' balances, with bought chips on top. Return how many opened or changed."""
    await _restore_deleted(ledger, guild_id, balances)
    balances = await _within_limit(ledger.tx, guild_id, balances)
    await _shrink_top_ups(ledger.tx, guild_id, balances)
    changed = await ledger.set_other_chips(guild_id, balances, Kind.IMPORT, key)
    await rank_this_season(ledger.tx, guild_id, balances)
    return changed


def imported_balance(wallet: Wallet, imported: int) -> int:
    """What an import leaves in a wallet: its bought chips, and as many of these as fit.

    Winnings can take a wallet past the limit, and an import may keep it there.
    """
    return min(wallet.bought + imported, max(MAX_WALLET, wallet.balance))


async def _within_limit(tx: Tx, guild_id: int, balances: Mapping[int, int]) -> dict[int, int]:
    """A wallet may have changed since the import's preview, so each is capped again."""
    within = {user_id: min(balance, MAX_WALLET) for user_id, balance in balances.items()}
    special = await tx.column(
        "SELECT user_id FROM wallets WHERE guild_id = ? AND (bought > 0 OR balance > ?)"
        f" AND user_id IN ({placeholders(len(balances))})",
        *(guild_id, MAX_WALLET, *balances),
    )
    for user_id, wallet in (await wallets_of(tx, guild_id, special)).items():
        within[user_id] = imported_balance(wallet, balances[user_id]) - wallet.bought
    return within


async def _shrink_top_ups(tx: Tx, guild_id: int, balances: Mapping[int, int]) -> None:
    """Lower `not_for_gifts` wherever it would exceed the imported balance."""
    topped_up = await tx.column(
        "SELECT user_id FROM wallets WHERE guild_id = ? AND not_for_gifts > 0"
        f" AND user_id IN ({placeholders(len(balances))})",
        *(guild_id, *balances),
    )
    for user_id, wallet in (await wallets_of(tx, guild_id, topped_up)).items():
        kept = wallet.not_for_gifts_after(balances[user_id] - wallet.other, 0, is_result=False)
        await update_wallet(tx, wallet, not_for_gifts=kept)


async def _restore_deleted(ledger: Ledger, guild_id: int, user_ids: Iterable[int]) -> None:
    """Reopen the wallets of members who deleted their data, which restores a bar or a break."""
    subject_of = await tombstones.hasher(ledger.tx, guild_id)
    members = {subject_of(user_id): user_id for user_id in user_ids}
    for subject in await ledger.tx.column(
        "SELECT DISTINCT subject FROM marks WHERE guild_id = ?"
        f" AND subject IN ({placeholders(len(members))})",
        *(guild_id, *members),
    ):
        await open_wallet(ledger, guild_id, members[subject], "", starting_chips=0)


async def reset_wallets(
    ledger: Ledger, guild_id: int, user_ids: list[int], chips: int, key: str
) -> None:
    await ledger.set_other_chips(guild_id, dict.fromkeys(user_ids, chips), Kind.SEASON, key)
    await ledger.tx.run(
        f"UPDATE wallets SET {' = 0, '.join(SEASON_FIELDS)} = 0 WHERE guild_id = ?"
        f" AND user_id IN ({placeholders(len(user_ids))})",
        *(guild_id, *user_ids),
    )


async def erase_start_claims(tx: Tx, guild_id: int) -> None:
    await tx.run("DELETE FROM marks WHERE guild_id = ? AND kind = ?", guild_id, tombstones.STARTED)


async def erase_expired_tombstones(tx: Tx, guild_id: int, now: int) -> None:
    await tx.run("DELETE FROM marks WHERE guild_id = ? AND until <= ?", guild_id, now)


async def unused_anonymous_id(tx: Tx, guild_id: int) -> int:
    lowest = await tx.integer("SELECT MIN(user_id) FROM wallets WHERE guild_id = ?", guild_id)
    return min(lowest, 0) - 1


async def close_wallet(ledger: Ledger, wallet: Wallet, anonymous_id: int, key: str) -> None:
    """Delete a wallet and its chips, and add an anonymous one to own its ledger entries."""
    tx, guild_id = ledger.tx, wallet.guild_id
    await tombstones.leave_tombstones(tx, wallet, ledger.now)
    await ledger.mint(wallet, -wallet.balance, Kind.DELETION, key)
    await tx.run("DELETE FROM wallets WHERE guild_id = ? AND user_id = ?", guild_id, wallet.user_id)
    await tx.insert("wallets", guild_id=guild_id, user_id=anonymous_id)


async def anonymize_entries(
    tx: Tx, guild_id: int, user_id: int, anonymous_id: int, limit: int
) -> int:
    return await tx.run(
        """UPDATE ledger SET user_id = ?, note = '' WHERE id IN (
        SELECT id FROM ledger WHERE guild_id = ? AND user_id = ? ORDER BY id LIMIT ?)""",
        *(anonymous_id, guild_id, user_id, limit),
    )
