"""Bought chips for tests that are not about buying them."""

from bot.casino.bank.ledger import Account, Kind, Ledger
from bot.features.economy.cashier import server_wallet_of
from bot.runtime.caller import Member
from bot.store.base import Database


async def count_as_bought(db: Database, guild_id: int, member: Member, now: float) -> None:
    """Make the member's whole wallet bought, with no transfer, as an upgrade would."""

    async def work(tx):
        ledger = Ledger(tx, now)
        wallet = await server_wallet_of(ledger, guild_id, member)
        await ledger.post(wallet, Account.UPGRADE, 0, Kind.UPGRADE, "upgrade", bought=wallet.other)

    await db.write(guild_id, work)
