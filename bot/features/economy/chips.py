"""`bot.chips`, for other people's cogs. Amounts are in chips here, and not in hundredths."""

import hashlib
import secrets
from dataclasses import dataclass
from decimal import Decimal

from bot.casino.bank.ledger import MAX_REASON, Kind, Ledger
from bot.casino.bank.tombstones import use_cog_key
from bot.casino.bank.wallet import update_wallet
from bot.casino.jobs.pause import reading_for
from bot.features.economy.cashier import peek_wallet_of, server_wallet_of
from bot.features.economy.gifts import require_no_top_up_in
from bot.game.chips import from_decimal, to_decimal
from bot.runtime.caller import Member, Place
from bot.runtime.shards import Shards
from bot.store.base import Tx
from bot.store.service import Service


@dataclass
class Chips(Service):
    """A bad argument raises `TypeError` or `ValueError`, and a `Refusal` changes nothing.

    A call that repeats a member's `key` changes nothing either. It gives the balance if its amount,
    direction and reason are the same, and is otherwise refused as `key_used`.
    """

    shards: Shards

    async def balance(self, guild_id: int, user_id: int) -> Decimal:
        """What is in the wallet, without any stakes at a table."""
        _require_ids(guild_id=guild_id, user_id=user_id)
        now, server = self.clock.now(), Place(guild_id)
        with reading_for(guild_id):
            wallet, _ = await self.db.read(
                lambda tx: peek_wallet_of(Ledger(tx, now), server, user_id)
            )
        return to_decimal(wallet.balance)

    async def add(
        self,
        guild_id: int,
        user_id: int,
        amount: int | Decimal,
        reason: str = "",
        key: str | int | None = None,
    ) -> Decimal:
        """Add chips and return the new balance. Refuses to take a wallet past the limit."""
        return await self._move(guild_id, user_id, _hundredths(amount), reason, key)

    async def spend(
        self,
        guild_id: int,
        user_id: int,
        amount: int | Decimal,
        reason: str = "",
        key: str | int | None = None,
    ) -> Decimal:
        """Spend chips and return the new balance.

        The rules for gifts apply: a top-up cannot be spent, and nothing can during a bar or a
        break.
        """
        return await self._move(guild_id, user_id, -_hundredths(amount), reason, key)

    async def _move(
        self, guild_id: int, user_id: int, change: int, reason: str, key: str | int | None
    ) -> Decimal:
        _require_ids(guild_id=guild_id, user_id=user_id)
        _require_reason(reason)
        if not self.shards.own(guild_id):
            raise ValueError(f"guild_id {guild_id} is on a shard that another process runs")
        entry, now = ledger_key(key), self.clock.now()

        async def work(tx: Tx) -> int:
            ledger = Ledger(tx, now)
            if key is not None and not await use_cog_key(
                tx, guild_id, user_id, entry, change, reason
            ):
                wallet, _ = await peek_wallet_of(ledger, Place(guild_id), user_id)
                return wallet.balance
            wallet = await server_wallet_of(ledger, guild_id, Member(user_id, ""))
            if change < 0:  # the cog may pass them on to another member
                wallet.require_may_play(now)
                require_no_top_up_in(wallet, -change)
                await update_wallet(tx, wallet, has_given=1)
            kind = Kind.COG_ADD if change > 0 else Kind.COG_SPEND
            await ledger.mint(wallet, change, kind, entry, reason)
            return wallet.balance

        return to_decimal(await self.db.write(guild_id, work))


def ledger_key(key: str | int | None) -> str:
    """Hash a cog's key, since it may hold a member's id and entries outlive a deletion of data."""
    if key is None:
        key = secrets.token_hex()
    elif isinstance(key, bool) or not isinstance(key, str | int):
        raise TypeError(f"key must be a str, an int or None, not {type(key).__name__}")
    elif key == "":
        raise ValueError("key is empty: give None for a call that is never repeated")
    return f"cog:{hashlib.sha256(str(key).encode(errors='surrogatepass')).hexdigest()[:32]}"


def _require_ids(**ids: int) -> None:
    for name, value in ids.items():
        if isinstance(value, bool) or not isinstance(value, int):
            raise TypeError(f"{name} must be an int, not {type(value).__name__}")
        if not 0 < value < 2**63:
            raise ValueError(f"{name} must be a Discord id, from 1 to 2**63 - 1")


def _hundredths(amount: int | Decimal) -> int:
    if isinstance(amount, bool) or not isinstance(amount, int | Decimal):
        raise TypeError(f"amount must be an int or a Decimal, not {type(amount).__name__}")
    chips = Decimal(amount)
    if chips.is_finite() and chips <= 0:
        raise ValueError(f"amount must be more than 0, not {chips}")
    try:
        return from_decimal(chips)
    except ValueError:
        raise ValueError(
            f"amount must be whole hundredths of a chip, and below 10**16, not {chips:.20g}"
        ) from None


def _require_reason(reason: str) -> None:
    if not isinstance(reason, str):
        raise TypeError(f"reason must be a str, not {type(reason).__name__}")
    if len(reason) > MAX_REASON:
        raise ValueError(f"reason may have {MAX_REASON} characters, not {len(reason)}")
    if any(char == "\0" or "\ud800" <= char <= "\udfff" for char in reason):
        raise ValueError("reason holds a NUL or a lone surrogate, which cannot be stored")
