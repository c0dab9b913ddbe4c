"""Daily chips and top-ups. `next_claim` decides both what is shown and what is paid."""

from typing import NamedTuple

from bot.casino.bank.ledger import Kind, Ledger
from bot.casino.bank.wallet import Wallet, update_wallet
from bot.clock import DAY, HOUR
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


def _streak(wallet: Wallet, at: int) -> int:
    return wallet.daily_streak + 1 if at < wallet.next_daily_at + DAY else 1


def next_claim(wallet: Wallet, allowance: Allowance, now: int) -> NextClaim | None:
    """Return the soonest claim open to this wallet. Daily chips come before a top-up."""
    candidates = []
    if allowance.daily:
        at = max(now, wallet.next_daily_at)
        percent = 100 + STREAK_BONUS_PERCENT * min(_streak(wallet, at) - 1, MAX_STREAK_BONUS_DAYS)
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
        is_daily = upcoming.kind is Kind.DAILY
        raise Refusal("daily_taken" if is_daily else "top_up_not_yet", next=upcoming.at)
    role = allowance.daily_role if upcoming.kind is Kind.DAILY else None
    await ledger.mint(
        wallet, upcoming.amount, upcoming.kind, key, str(role.role_id) if role else ""
    )
    if upcoming.kind is Kind.DAILY:
        changes = {"daily_streak": _streak(wallet, now), "next_daily_at": (now // DAY + 1) * DAY}
    else:
        kept = wallet.not_for_gifts + upcoming.amount
        changes = {"not_for_gifts": kept, "next_top_up_at": now + HOUR}
    await update_wallet(ledger.tx, wallet, **changes)
    return Claim(upcoming.kind, upcoming.amount, wallet, role)
