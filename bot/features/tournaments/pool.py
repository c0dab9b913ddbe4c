"""Fees and prizes: the only chips that cross between wallets and a tournament."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from bot.casino.bank.ledger import Account, Kind, Ledger
from bot.casino.bank.wallet import Wallet, rank_this_season, update_wallet, wallets_of
from bot.casino.settings.layers import load_settings
from bot.features.economy.gifts import uncount_gift
from bot.features.tournaments.prizes import share
from bot.features.tournaments.tournament import Entrant, Tournament
from bot.runtime.caller import Place
from bot.store.base import placeholders


class PrizesPaid(NamedTuple):
    place: Place
    ranked: list[tuple[int, int, int]]
    """The user id, rank and prize of each ranked entrant."""
    is_challenge: bool


async def entrants_wallets(
    ledger: Ledger, tournament: Tournament, entrants: Sequence[Entrant]
) -> dict[int, Wallet]:
    """Every entrant has a wallet: entering opens one, and a deletion leaves an anonymous one."""
    return await wallets_of(ledger.tx, tournament.guild_id, [each.user_id for each in entrants])


def _key(tournament: Tournament, step: str) -> str:
    return f"tournament:{tournament.number}:{step}"


async def _refund_key(ledger: Ledger, tournament: Tournament, user_ids: Collection[int]) -> str:
    """Build a key from the members' last ledger entry, since they may be refunded repeatedly."""
    last = await ledger.tx.integer(
        f"""SELECT MAX((SELECT MAX(id) FROM ledger WHERE guild_id = w.guild_id
            AND user_id = w.user_id))
        FROM wallets AS w WHERE guild_id = ? AND user_id IN ({placeholders(len(user_ids))})""",
        *(tournament.guild_id, *user_ids),
    )
    return _key(tournament, f"refund:{last}")


async def take_fee(ledger: Ledger, tournament: Tournament, wallet: Wallet, key: str) -> int:
    """Return how much of the fee was bought chips."""
    if not (fee := tournament.fee):
        return 0
    number = str(tournament.number)
    bought = await ledger.post(wallet, Account.POOL, -fee, Kind.ENTRY_FEE, key, number)
    await update_wallet(ledger.tx, wallet, in_fees=wallet.in_fees + fee)
    return -bought


async def release_fees(
    ledger: Ledger, tournament: Tournament, entrants: Sequence[Entrant]
) -> dict[int, Wallet]:
    """Take the fees out of `in_fees`, and return the wallets. Call it before marking a forfeit."""
    wallets = await entrants_wallets(ledger, tournament, entrants)
    for wallet in (wallets[each.user_id] for each in entrants if not each.has_forfeited):
        await update_wallet(ledger.tx, wallet, in_fees=wallet.in_fees - tournament.fee)
    return wallets


async def return_fees(
    ledger: Ledger, tournament: Tournament, entrants: Sequence[Entrant], key: str = ""
) -> None:
    """Refund these entrants, and remove them from the tournament."""
    if (fee := tournament.fee) and entrants:
        wallets = await release_fees(ledger, tournament, entrants)
        key = key or await _refund_key(ledger, tournament, wallets)
        zone = (await load_settings(ledger.tx, tournament.place)).time_zone
        for entrant in entrants:
            wallet, number = wallets[entrant.user_id], str(tournament.number)
            await ledger.post(
                wallet, Account.POOL, fee, Kind.ENTRY_REFUND, key, number, bought=entrant.fee_bought
            )
            if tournament.is_challenge:
                await uncount_gift(ledger, wallet, fee, entrant.entered_at, zone)
            if entrant.user_id < 0:  # the rest of their chips went when they deleted their data
                await ledger.mint(wallet, -fee, Kind.DELETION, _key(tournament, "deletion"))
    for entrant in list(entrants):
        tournament.entrants.remove(entrant)


def prizes_due(tournament: Tournament) -> list[tuple[Entrant, int]]:
    ranked = [entrant for rank, entrant in tournament.standings() if rank]
    won = share(tournament.pool, len(tournament.entrants), [each.stack for each in ranked])
    return list(zip(ranked, won, strict=True))


async def pay_prizes(ledger: Ledger, tournament: Tournament) -> None:
    """Pay prizes from the fees first, and then with the new chips that the house added."""
    fees_left = tournament.fees
    due, number = prizes_due(tournament), str(tournament.number)
    wallets = await release_fees(ledger, tournament, tournament.entrants)
    for entrant, prize in due:
        from_fees = min(prize, fees_left)
        entrant.prize, entrant.prize_from_fees = prize, from_fees
        fees_left -= from_fees
        wallet = wallets[entrant.user_id]
        for account, kind, amount in (
            (Account.POOL, Kind.PRIZE, from_fees),
            (Account.MINT, Kind.ADDED_PRIZE, prize - from_fees),
        ):
            if amount:
                await ledger.post(wallet, account, amount, kind, _key(tournament, account), number)
    await rank_this_season(ledger.tx, tournament.guild_id, [entrant.user_id for entrant, _ in due])
    ranked = [(each.user_id, rank, each.prize) for rank, each in tournament.standings() if rank]
    ledger.tx.note(PrizesPaid(tournament.place, ranked, bool(tournament.is_challenge)))
