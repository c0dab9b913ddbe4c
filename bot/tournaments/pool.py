"""Fees and prizes: the only chips that cross between wallets and a tournament."""

from bot.bank.ledger import Account, Kind, Ledger
from bot.bank.wallet import Wallet, find_wallet, rank_this_season
from bot.tournaments.prizes import share
from bot.tournaments.tournament import Entrant, Tournament


async def wallet_of_entrant(ledger: Ledger, tournament: Tournament, entrant: Entrant) -> Wallet:
    wallet = await find_wallet(ledger.tx, tournament.guild_id, entrant.user_id)
    assert wallet, "entering opens one, and a deletion leaves an anonymous one"
    return wallet


def _key(tournament: Tournament, step: str) -> str:
    return f"tournament:{tournament.number}:{step}"


async def _last_entry(ledger: Ledger, wallet: Wallet) -> int:
    """The id of the member's last ledger entry, which no two refunds can have in common."""
    sql = "SELECT MAX(id) FROM ledger WHERE guild_id = ? AND user_id = ?"
    return await ledger.tx.integer(sql, wallet.guild_id, wallet.user_id)


async def take_fee(ledger: Ledger, tournament: Tournament, wallet: Wallet, key: str) -> None:
    if tournament.fee:
        await ledger.post(wallet, Account.POOL, -tournament.fee, Kind.ENTRY_FEE, key)


async def return_fee(
    ledger: Ledger, tournament: Tournament, entrant: Entrant, key: str = ""
) -> None:
    """And take the entrant off the list."""
    tournament.entrants.remove(entrant)
    if fee := tournament.fee:
        wallet = await wallet_of_entrant(ledger, tournament, entrant)
        # A member whose bar is lifted may enter again, and be refunded again.
        key = key or _key(tournament, f"refund:{await _last_entry(ledger, wallet)}")
        await ledger.post(wallet, Account.POOL, fee, Kind.ENTRY_REFUND, key)
        if entrant.user_id < 0:  # the rest of their chips went when they deleted their data
            await ledger.mint(wallet, -fee, Kind.DELETION, _key(tournament, "deletion"))


def prizes_due(tournament: Tournament) -> list[tuple[Entrant, int]]:
    ranked = [entrant for rank, entrant in tournament.standings() if rank]
    won = share(tournament.pool, len(tournament.entrants), [each.stack for each in ranked])
    return list(zip(ranked, won, strict=True))


async def pay_prizes(ledger: Ledger, tournament: Tournament) -> None:
    """Out of the fees while they last, and then with the new chips that the house promised."""
    fees_left = tournament.fees
    for entrant, prize in prizes_due(tournament):
        if not prize:
            continue
        from_fees = min(prize, fees_left)
        entrant.prize, entrant.prize_from_fees = prize, from_fees
        fees_left -= from_fees
        wallet = await wallet_of_entrant(ledger, tournament, entrant)
        for account, kind, amount in (
            (Account.POOL, Kind.PRIZE, from_fees),
            (Account.MINT, Kind.ADDED_PRIZE, prize - from_fees),
        ):
            if amount:
                await ledger.post(wallet, account, amount, kind, _key(tournament, account))
        await rank_this_season(ledger.tx, tournament.guild_id, [entrant.user_id])
