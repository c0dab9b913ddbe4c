"""The check that no free chip has become cash, or could."""

from collections import Counter
from collections.abc import AsyncIterator

from bot.casino.bank.ledger import Account
from bot.game.chips import to_decimal
from bot.store.base import Tx, join_sum, wide_sum


async def count_bought(tx: Tx, guild_id: int) -> tuple[int, int]:
    """Return a server's bought chips: those in wallets, and those on tables."""
    [row] = await tx.all(
        f"SELECT {wide_sum('bought')}, {wide_sum('held_bought')} FROM wallets WHERE guild_id = ?",
        guild_id,
    )
    return join_sum(*row[:2]), join_sum(*row[2:])


async def cash_problems(tx: Tx, guild_id: int) -> AsyncIterator[str]:
    """Cash paid out and bought chips left must not exceed cash paid in and their net winnings.

    Cash is counted in chips, at the rate of each transfer. `transfer_problems` holds the exchange's
    account to the transfers.
    """
    moved: Counter[str] = Counter()
    bought: Counter[str] = Counter()
    for account, *halves in await tx.all(
        f"""SELECT account, {wide_sum("wallet")}, {wide_sum("bought")} FROM ledger
        WHERE guild_id = ? GROUP BY account""",
        guild_id,
    ):
        moved[account], bought[account] = join_sum(*halves[:2]), join_sum(*halves[2:])

    in_wallets, on_tables = await count_bought(tx, guild_id)
    paid = moved[Account.EXCHANGE] + bought[Account.UPGRADE] + bought[Account.RESTORE]
    won = bought[Account.NONE] + bought[Account.HOUSE] + on_tables
    if (left := in_wallets + on_tables) > paid + won:
        yield (
            f"{to_decimal(left)} chips count as bought, but the cash paid in less the cash paid "
            f"out comes to {to_decimal(paid)}, and their net winnings to {to_decimal(won)}"
        )

    # Bought chips that were spent leave room in that sum, which must not hide the making of others.
    for account in (Account.GIFTS, Account.POOL, Account.SHOP):
        if (made := bought[account]) > 0:
            yield f"the {account} account paid {to_decimal(made)} bought chips more than it took"
    sql = f"SELECT id FROM ledger WHERE guild_id = ? AND account = '{Account.MINT}' AND bought > 0"
    for entry in await tx.column(sql, guild_id):
        yield f"ledger entry {entry} counts free chips as bought"
