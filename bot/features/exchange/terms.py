"""A server's rate and cap, and what they let one member move."""

from typing import NamedTuple

from bot.casino.bank import tombstones
from bot.casino.bank.accounts import peek_wallet
from bot.casino.bank.amounts import Amount, Share, share_of
from bot.casino.bank.ledger import Ledger
from bot.casino.bank.wallet import Wallet
from bot.casino.settings.days import next_day_start
from bot.casino.settings.layers import Settings
from bot.features.economy.cashier import peek_wallet_of
from bot.features.exchange.transfers import (
    Direction,
    find_transfer,
    taken_out_today,
    unfinished_of,
    why_wait,
)
from bot.game.chips import MAX_WALLET
from bot.refusal import Refusal
from bot.runtime.caller import Caller
from bot.store.base import Tx
from bot.store.guilds import register_guild


class ExchangeTerms(NamedTuple):
    rate: int = 0
    """Hundredths of a chip for one of cash, so whole cash is never rounded. 0 is closed."""
    daily_cap: int = 0
    """The most chips that a member takes out in a day. 0 is no cap."""


async def load_terms(tx: Tx, guild_id: int) -> ExchangeTerms:
    found = await tx.select(ExchangeTerms, "FROM exchanges WHERE guild_id = ?", guild_id)
    return found[0] if found else ExchangeTerms()


async def store_terms(tx: Tx, guild_id: int, terms: ExchangeTerms) -> None:
    await register_guild(tx, guild_id)
    replacing = "DO UPDATE SET rate = excluded.rate, daily_cap = excluded.daily_cap"
    await tx.insert(
        "exchanges", f"ON CONFLICT (guild_id) {replacing}", guild_id=guild_id, **terms._asdict()
    )


class Limits(NamedTuple):
    """What our side allows a member who may use the exchange."""

    terms: ExchangeTerms
    wallet: Wallet
    settings: Settings
    room: int
    """How many more chips the wallet can hold, once their transfers in doubt are paid."""
    left_today: int | None
    tomorrow: int

    def cash_in(self, amount: Amount, held: int) -> int:
        """Return the cash to take. `half` and `all` are of the member's cash, `held`."""
        chips = share_of(amount, max(held, 0) * self.terms.rate)
        if isinstance(amount, Share):
            chips = min(chips, max(self.room, self.terms.rate))
        if chips > self.room:
            raise Refusal("wallet_full", most=MAX_WALLET)
        cash = self._whole_cash(chips) if held > 0 or isinstance(amount, int) else 1
        if cash > held:
            raise Refusal("exchange_too_little_cash", needed=cash, cash=held)
        return cash

    def cash_out(self, amount: Amount) -> int:
        """Return the cash to pay. `half` and `all` are of the bought chips, up to the cap."""
        bought, left = self.wallet.bought, self.left_today
        chips = share_of(amount, bought)
        if chips > bought or not bought:
            raise Refusal("exchange_not_bought", most=self._rounded(bought))
        if left is not None and chips > left:
            if left < self.terms.rate or not isinstance(amount, Share):
                cap, left = self.terms.daily_cap, self._rounded(left)
                raise Refusal("exchange_over_cap", cap=cap, left=left, next=self.tomorrow)
            chips = left
        return self._whole_cash(chips)

    def _rounded(self, chips: int) -> int:
        """Round down to whole cash, so that a refusal names an amount that can be taken out."""
        return chips - chips % self.terms.rate

    def _whole_cash(self, chips: int) -> int:
        """Convert chips to cash, rounding down. The remainder is not moved."""
        if chips < self.terms.rate:
            raise Refusal("exchange_too_small", least=self.terms.rate)
        return chips // self.terms.rate


async def may_bring_in(tx: Tx, guild_id: int, user_id: int, now: float) -> bool:
    """Whether to offer the exchange to a member who is short. Their cash is not checked."""
    if not (await load_terms(tx, guild_id)).rate:
        return False
    wallet = await peek_wallet(Ledger(tx, now), guild_id, user_id, starting_chips=0)
    return wallet.may_play(now) and not why_wait(await unfinished_of(tx, guild_id, user_id))


async def load_limits(ledger: Ledger, caller: Caller, direction: Direction) -> Limits:
    """Load the member's limits, or refuse if they can move nothing in that direction."""
    tx, now, member = ledger.tx, ledger.now, (caller.guild_id, caller.member.id)
    terms = await load_terms(tx, caller.guild_id)
    if not terms.rate:
        raise Refusal("exchange_closed")
    if await find_transfer(tx, caller.guild_id, caller.request):
        raise Refusal("already_done")
    wallet, settings = await peek_wallet_of(ledger, caller.place, caller.member.id)
    wallet.require_may_play(now)
    unfinished = await unfinished_of(tx, *member)
    if refusal := why_wait(unfinished):
        raise refusal
    left, zone = None, settings.time_zone
    if direction is Direction.OUT and terms.daily_cap:
        left = max(0, terms.daily_cap - await taken_out_today(tx, *member, now, zone))
        if tombstones.TOOK_OUT in await tombstones.find_tombstones(tx, *member, now):
            left = 0
    room = MAX_WALLET - wallet.balance - sum(transfer.chips for transfer in unfinished)
    return Limits(terms, wallet, settings, room, left, next_day_start(now, zone))
