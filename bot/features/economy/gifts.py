"""Who may pass chips to others, by a gift or through a tournament's pool, and how many."""

from bot.casino.bank.amounts import Amount, Share, share_of
from bot.casino.bank.ledger import Ledger
from bot.casino.bank.wallet import Wallet, update_wallet
from bot.casino.settings.days import day_of, next_day_start
from bot.casino.settings.layers import Settings
from bot.clock import DAY
from bot.refusal import Refusal
from bot.runtime.caller import Caller

DISCORD_EPOCH = 1_420_070_400


def _created_at(user_id: int) -> float:
    """A Discord id begins with the milliseconds since Discord's epoch."""
    return DISCORD_EPOCH + (user_id >> 22) / 1000


def require_old_enough(caller: Caller, settings: Settings, now: float) -> None:
    """Refuse an account or a membership that is too new, naming the later of the two dates."""
    account_days, member_days = settings.min_account_days, settings.min_member_days
    old_enough = _created_at(caller.member.id) + account_days * DAY if account_days else 0
    stayed_enough = caller.joined_at + member_days * DAY if member_days else 0
    if (until := max(old_enough, stayed_enough)) > now:
        raise Refusal("too_new", until=until)


def require_no_top_up_in(wallet: Wallet, chips: int) -> None:
    if wallet.free_to_give < chips <= wallet.balance:
        raise Refusal("gift_of_top_up", free=wallet.free_to_give, kept=wallet.not_for_gifts)


def require_may_pay_fee(
    caller: Caller, wallet: Wallet, fee: int, settings: Settings, now: float
) -> None:
    """Apply the rules for gifts, except the cap, since a fee can be lost to a friend on purpose."""
    wallet.require_may_play(now)
    require_old_enough(caller, settings, now)
    require_no_top_up_in(wallet, fee)


def _given_today(wallet: Wallet, now: int, zone: str) -> int:
    return wallet.given_that_day if day_of(wallet.last_gift_at, zone) == day_of(now, zone) else 0


def _over_cap(given: int, settings: Settings, now: int) -> Refusal:
    cap, tomorrow = settings.daily_gift_cap, next_day_start(now, settings.time_zone)
    return Refusal("gift_over_cap", cap=cap, left=max(0, cap - given), next=tomorrow)


async def count_as_gift(ledger: Ledger, wallet: Wallet, fee: int, settings: Settings) -> None:
    """Any member can open a challenge, so its fee must not be a way round any rule on gifts."""
    now, cap = ledger.now, settings.daily_gift_cap
    if not settings.gifts:
        raise Refusal("gifts_off")
    given = _given_today(wallet, now, settings.time_zone)
    if cap and given + fee > cap:
        raise _over_cap(given, settings, now)
    await update_wallet(ledger.tx, wallet, last_gift_at=now, given_that_day=given + fee)


async def uncount_gift(ledger: Ledger, wallet: Wallet, fee: int, paid_at: int, zone: str) -> None:
    """Stop counting a refunded challenge's fee towards the day's cap."""
    if given := _given_today(wallet, paid_at, zone):
        await update_wallet(ledger.tx, wallet, given_that_day=max(0, given - fee))


async def give(
    ledger: Ledger, caller: Caller, giver: Wallet, taker: Wallet, amount: Amount, settings: Settings
) -> int:
    """Make a gift and return its size. `half` and `all` are of what may be given, up to the cap."""
    now, cap = ledger.now, settings.daily_gift_cap
    giver.require_may_play(now)
    require_old_enough(caller, settings, now)
    if not taker.may_play(now):
        raise Refusal("gift_not_accepted")
    chips = share_of(amount, giver.free_to_give)
    if chips <= 0 and not isinstance(amount, int):
        require_no_top_up_in(giver, giver.balance)
        raise Refusal("nothing_to_give")
    if chips <= 0:
        raise Refusal("amount_not_positive")
    require_no_top_up_in(giver, chips)

    given = _given_today(giver, now, settings.time_zone)
    if cap and given + chips > cap:
        if given >= cap or not isinstance(amount, Share):
            raise _over_cap(given, settings, now)
        chips = cap - given
    await ledger.give(giver, taker, chips, caller.request)
    await update_wallet(
        ledger.tx, giver, has_given=1, last_gift_at=now, given_that_day=given + chips
    )
    return chips
