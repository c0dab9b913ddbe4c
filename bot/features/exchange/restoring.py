"""Bringing a restored backup's transfers up to date, from the database that it replaces."""

import logging

from bot.casino.bank.ledger import Account, Kind, Ledger
from bot.casino.bank.wallet import Wallet
from bot.features.economy.cashier import server_wallet_of
from bot.features.exchange.transfers import (
    UNFINISHED,
    Direction,
    State,
    Transfer,
    find_transfer,
    transfers_in,
)
from bot.game.chips import to_decimal
from bot.runtime.caller import Member

log = logging.getLogger(__name__)


async def catch_up_transfers(ledger: Ledger, guild_id: int, later: list[Transfer]) -> int:
    """Take each unfinished transfer as far as it has since got, and return how many moved."""
    by_key, count = {transfer.key: transfer for transfer in later}, 0
    for old in await transfers_in(ledger.tx, UNFINISHED, guild_id):
        new = by_key.get(old.key)
        if new and (new.step > old.step or new.state not in UNFINISHED):
            await ledger.tx.run(
                "UPDATE transfers SET state = ?, step = ?, cash = ?, missing = ?"
                " WHERE guild_id = ? AND key = ?",
                *(new.state, new.step, new.cash, new.missing, guild_id, old.key),
            )
            await _post(ledger, old, _chips_moved(new) - _chips_moved(old))
            count += 1
    return count


async def add_later_transfers(ledger: Ledger, guild_id: int, later: list[Transfer]) -> int:
    """Add the transfers that the backup lacks, except deleted members', and return how many."""
    added = [
        transfer
        for transfer in later
        if transfer.user_id > 0 and not await find_transfer(ledger.tx, guild_id, transfer.key)
    ]
    # Chips come in before any go out, so that a wallet is short only if it is short in the end.
    for transfer in sorted(added, key=lambda each: each.direction == Direction.OUT):
        await ledger.tx.insert("transfers", **transfer._asdict())
        await _post(ledger, transfer, _chips_moved(transfer))
    return len(added)


def _chips_moved(transfer: Transfer) -> int:
    """What a transfer has added to its member's wallet so far."""
    if transfer.direction == Direction.IN:
        return transfer.chips if transfer.state == State.DONE else 0
    return 0 if transfer.state == State.FAILED else -transfer.chips


async def _post(ledger: Ledger, transfer: Transfer, chips: int) -> None:
    wallet = await server_wallet_of(ledger, transfer.guild_id, Member(transfer.user_id, ""))
    key = f"{transfer.key}:restored:{transfer.step}"
    if (short := -chips - wallet.bought) > 0:
        await _make_up(ledger, wallet, short, f"{key}:short")
    if chips:
        kind = Kind.EXCHANGE_OUT if chips < 0 else Kind.EXCHANGE_REFUND
        kind = Kind.EXCHANGE_IN if transfer.direction == Direction.IN else kind
        await ledger.post(wallet, Account.EXCHANGE, chips, kind, key, transfer.key)


async def _make_up(ledger: Ledger, wallet: Wallet, short: int, key: str) -> None:
    """The member took out chips from a win or a gift that the restore has undone."""
    await ledger.post(wallet, Account.RESTORE, short, Kind.RESTORE, key, bought=short)
    log.warning(
        "Member %d of server %d keeps the cash for %s chips that the backup does not give them.",
        *(wallet.user_id, wallet.guild_id, to_decimal(short)),
    )
