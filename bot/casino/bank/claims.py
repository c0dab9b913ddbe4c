"""Daily chips and top-ups. `next_claim` decides both what is shown and what is paid."""

from collections.abc import Callable
from typing import NamedTuple

from bot.casino.bank.ledger import Kind, Ledger
from bot.casino.bank.wallet import Wallet, update_wallet
from bot.clock import HOUR
from bot.game.chips import CHIP, MAX_WALLET
from bot.refusal import Refusal

TOP_UP = 100 * CHIP
STREAK_BONUS_PERCENT = 10
MAX_STREAK_BONUS_DAYS = 6


class DailyRole(NamedTuple):
    role_id: int
    amount: int
    """Added to the daily chips of those who have it, after their streak's bonus."""


class Allowance(NamedTuple):
    """The free chips that one member can claim in one channel."""

    daily: int
    broke_below: int
    top_up: int
    next_day: Callable[[float], int]
    """Gives the start of the server's next day after a moment."""
    daily_role: DailyRole | None = None


class NextClaim(NamedTuple):
    kind: Kind
    amount: int
    at: int
    """When it can be claimed: now, or later."""


class Claim(NamedTuple):
    kind: Kind
    amount: int
    wallet: Wallet
    daily_role: DailyRole | None = None
    """The role whose bonus is included in `amount`."""


def _daily_due(wallet: Wallet, allowance: Allowance) -> int:
    """After a change of zone, the day of the last claim must be over in both zones."""
    return max(wallet.next_daily_at, allowance.next_day(wallet.last_daily_at))


def _streak(wallet: Wallet, allowance: Allowance, at: int) -> int:
    """A streak lasts through the first whole day on which the chips can be claimed."""
    whole_day = allowance.next_day(_daily_due(wallet, allowance) - 1)
    return wallet.daily_streak + 1 if at < allowance.next_day(whole_day) else 1


def next_claim(wallet: Wallet, allowance: Allowance, now: int) -> NextClaim | None:
    """Return the soonest claim open to this wallet. Daily chips come before a top-up."""
    candidates = []
    if allowance.daily:
        at = max(now, _daily_due(wallet, allowance))
        streak = _streak(wallet, allowance, at)
        percent = 100 + STREAK_BONUS_PERCENT * min(streak - 1, MAX_STREAK_BONUS_DAYS)
        added = allowance.daily_role.amount if allowance.daily_role else 0
        candidates.append(
            NextClaim(Kind.DAILY, allowance.daily * percent // 100 // CHIP * CHIP + added, at)
        )
    if wallet.balance < allowance.broke_below and not (wallet.held or wallet.in_fees):
        candidates.append(NextClaim(Kind.TOP_UP, allowance.top_up, max(now, wallet.next_top_up_at)))
    return min(candidates, key=lambda upcoming: upcoming.at, default=None)


def claim_to_show(wallet: Wallet, allowance: Allowance, now: int) -> NextClaim | None:
    """Like `next_claim`, but None if a bar, a break or a full wallet would refuse the claim."""
    upcoming = next_claim(wallet, allowance, now)
    if upcoming and wallet.may_play(now) and wallet.balance + upcoming.amount <= MAX_WALLET:
        return upcoming
    return None


async def claim(ledger: Ledger, wallet: Wallet, allowance: Allowance, key: str) -> Claim:
    now = ledger.now
    wallet.require_may_play(now)
    upcoming = next_claim(wallet, allowance, now)
    if upcoming is None:
        raise Refusal("daily_off")
    if upcoming.at > now:
        raise Refusal("daily_taken", next=upcoming.at)
    role = allowance.daily_role if upcoming.kind is Kind.DAILY else None
    await ledger.mint(
        wallet, upcoming.amount, upcoming.kind, key, str(role.role_id) if role else ""
    )
    if upcoming.kind is Kind.DAILY:
        changes = {
            "daily_streak": _streak(wallet, allowance, now),
            "last_daily_at": now,
            "next_daily_at": allowance.next_day(now),
        }
    else:
        kept = wallet.not_for_gifts + upcoming.amount
        changes = {"not_for_gifts": kept, "next_top_up_at": now + HOUR}
    await update_wallet(ledger.tx, wallet, **changes)
    return Claim(upcoming.kind, upcoming.amount, wallet, role)
