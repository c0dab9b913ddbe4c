"""Opening wallets, claiming daily chips and top-ups, and giving chips."""

from typing import NamedTuple

from bot.bank import tombstones
from bot.bank.amounts import Amount, share_of
from bot.bank.ledger import Kind, Ledger
from bot.bank.wallet import Wallet, find_wallet, update_wallet
from bot.clock import DAY, HOUR
from bot.game.chips import CHIP
from bot.refusal import Refusal
from bot.store.schema import register_guild

TOP_UP = 100 * CHIP
STREAK_BONUS_PERCENT = 10
MAX_STREAK_BONUS_DAYS = 6


class Claim(NamedTuple):
    kind: Kind
    amount: int
    wallet: Wallet


async def open_wallet(
    ledger: Ledger, guild_id: int, user_id: int, name: str, starting_chips: int
) -> Wallet:
    """The member's wallet, made now if they have none."""
    tx = ledger.tx
    if wallet := await find_wallet(tx, guild_id, user_id):
        await update_wallet(tx, wallet, name=name or wallet.name)
        return wallet
    await register_guild(tx, guild_id)
    await tx.run(
        "INSERT INTO wallets (guild_id, user_id, name) VALUES (?, ?, ?)", guild_id, user_id, name
    )
    wallet = Wallet(guild_id, user_id, name)
    carried = await tombstones.find_tombstones(tx, guild_id, user_id, ledger.now)
    await tombstones.erase_tombstones(tx, guild_id, user_id)
    await update_wallet(tx, wallet, **tombstones.as_wallet_fields(carried))
    if starting_chips and tombstones.STARTED not in carried:
        await ledger.mint(wallet, starting_chips, Kind.START, "start")
    return wallet


async def peek_wallet(ledger: Ledger, guild_id: int, user_id: int, starting_chips: int) -> Wallet:
    """What `open_wallet` would give, without storing anything about the member."""
    if wallet := await find_wallet(ledger.tx, guild_id, user_id):
        return wallet
    carried = await tombstones.find_tombstones(ledger.tx, guild_id, user_id, ledger.now)
    wallet = Wallet(
        guild_id, user_id, balance=0 if tombstones.STARTED in carried else starting_chips
    )
    for name, value in tombstones.as_wallet_fields(carried).items():
        setattr(wallet, name, value)
    return wallet


async def claim(ledger: Ledger, wallet: Wallet, daily_chips: int, min_bet: int, key: str) -> Claim:
    """Today's chips; or, if those are taken and the member is broke, a top-up."""
    now = ledger.now
    wallet.require_welcome(now)
    if daily_chips and now >= wallet.next_daily_at:
        streak = wallet.daily_streak + 1 if now < wallet.next_daily_at + DAY else 1
        percent = 100 + STREAK_BONUS_PERCENT * min(streak - 1, MAX_STREAK_BONUS_DAYS)
        amount = daily_chips * percent // 100 // CHIP * CHIP
        await ledger.mint(wallet, amount, Kind.DAILY, key)
        tomorrow = (now // DAY + 1) * DAY
        await update_wallet(ledger.tx, wallet, daily_streak=streak, next_daily_at=tomorrow)
        return Claim(Kind.DAILY, amount, wallet)

    if wallet.balance >= min_bet or wallet.held:
        if not daily_chips:
            raise Refusal("daily_off")
        raise Refusal("daily_taken", next=wallet.next_daily_at)
    if now < wallet.next_top_up_at:
        soonest = min(wallet.next_top_up_at, wallet.next_daily_at if daily_chips else 2**62)
        raise Refusal("top_up_not_yet", next=soonest)
    await ledger.mint(wallet, TOP_UP, Kind.TOP_UP, key)
    await update_wallet(ledger.tx, wallet, next_top_up_at=now + HOUR, not_for_gifts=wallet.balance)
    return Claim(Kind.TOP_UP, TOP_UP, wallet)


async def give(ledger: Ledger, giver: Wallet, taker: Wallet, amount: Amount, key: str) -> int:
    """Top-ups cannot be passed on, and a gift puts off the next one: neither feeds the other."""
    giver.require_welcome(ledger.now)
    if taker.barred or taker.break_until > ledger.now:
        raise Refusal("gift_not_accepted")
    free = max(0, giver.balance - giver.not_for_gifts)
    chips = share_of(amount, free)
    if chips <= 0 and isinstance(amount, int):
        raise Refusal("amount_not_positive")
    if giver.not_for_gifts and not 0 < chips <= free:
        raise Refusal("gift_of_top_up", free=free, kept=giver.not_for_gifts)
    if not chips:
        raise Refusal("nothing_to_give")
    await ledger.give(giver, taker, chips, key)
    await update_wallet(ledger.tx, giver, has_given=1, next_top_up_at=ledger.now + DAY)
    return chips
