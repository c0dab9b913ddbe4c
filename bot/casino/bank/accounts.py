"""Opening a wallet, and restoring any bar, break or claim that outlived a deletion of data."""

from dataclasses import replace

from bot.casino.bank import tombstones
from bot.casino.bank.ledger import Kind, Ledger
from bot.casino.bank.wallet import Wallet, find_wallet, update_wallet
from bot.store.guilds import register_guild


async def open_wallet(
    ledger: Ledger, guild_id: int, user_id: int, name: str, starting_chips: int
) -> Wallet:
    """The member's wallet, made now if they have none."""
    tx = ledger.tx
    if wallet := await find_wallet(tx, guild_id, user_id):
        if name:
            await update_wallet(tx, wallet, name=name, departed=0)
        return wallet
    await register_guild(tx, guild_id)
    await tx.insert_many("wallets (guild_id, user_id, name)", [(guild_id, user_id, name)])
    wallet = Wallet(guild_id, user_id, name)
    carried = await tombstones.take_tombstones(tx, guild_id, user_id, ledger.now)
    await update_wallet(tx, wallet, **tombstones.as_wallet_fields(carried))
    if starting_chips and tombstones.STARTED not in carried:
        await ledger.mint(wallet, starting_chips, Kind.START, "start")
    return wallet


async def peek_wallet(ledger: Ledger, guild_id: int, user_id: int, starting_chips: int) -> Wallet:
    """Return what `open_wallet` would, without storing anything about the member."""
    if wallet := await find_wallet(ledger.tx, guild_id, user_id):
        return wallet
    carried = await tombstones.find_tombstones(ledger.tx, guild_id, user_id, ledger.now)
    wallet = Wallet(guild_id, user_id, "", 0 if tombstones.STARTED in carried else starting_chips)
    return replace(wallet, **tombstones.as_wallet_fields(carried))
