"""The double-entry ledger: the only way that chips move. A mistake is reversed by a new entry."""

from collections.abc import Mapping
from enum import StrEnum

from bot.casino.bank.bought import BoughtShare
from bot.casino.bank.wallet import Wallet, WalletSaved, update_wallet, wallets_of
from bot.game.chips import MAX_WALLET
from bot.refusal import Refusal
from bot.store.base import Tx, join_sum, wide_sum

ENTRY_COLUMNS = "guild_id, user_id, key, kind, wallet, held, account, other, at, note, bought"
MAX_REASON = 100
"""The most characters in an entry's note."""


class Account(StrEnum):
    """The account on the other side of an entry from the member's wallet."""

    NONE = ""
    HOUSE = "house"
    MINT = "mint"
    """Where free chips come from, and where chips that are taken away go."""
    GIFTS = "gifts"
    """A gift passes through here, so it always nets to zero."""
    POOL = "pool"
    """Tournaments' fees, until they are won or returned."""
    SHOP = "shop"
    EXCHANGE = "exchange"
    """Chips that were bought with UnbelievaBoat's cash, or sold for it."""
    UPGRADE = "upgrade"
    """Moves no chips. It holds what format 4 counted as bought, beyond what transfers explain."""
    RESTORE = "restore"
    """Chips that were taken out after a backup, beyond those that the restored backup holds."""


class Kind(StrEnum):
    BET = "bet"
    DOUBLE = "double"
    SPLIT = "split"
    INSURE = "insure"
    SURRENDER = "surrender"
    REFUND = "refund"
    SETTLE = "settle"
    GIFT_SENT = "gift_sent"
    GIFT_RECEIVED = "gift_received"
    START = "start"
    DAILY = "daily"
    TOP_UP = "top_up"
    GRANT = "grant"
    TAKE = "take"
    SET = "set"
    IMPORT = "import"
    SEASON = "season"
    DELETION = "deletion"
    ENTRY_FEE = "entry_fee"
    ENTRY_REFUND = "entry_refund"
    PRIZE = "prize"
    ADDED_PRIZE = "added_prize"
    """The part of a prize that the house added to the pool."""
    PURCHASE = "purchase"
    PURCHASE_REFUND = "purchase_refund"
    COG_ADD = "cog_add"
    COG_SPEND = "cog_spend"
    """COG_ADD and COG_SPEND are posted by other people's cogs, through `bot.chips`."""
    EXCHANGE_IN = "exchange_in"
    EXCHANGE_OUT = "exchange_out"
    EXCHANGE_REFUND = "exchange_refund"
    CARRIED = "carried"
    """The sum of a member's pruned entries with one account."""
    UPGRADE = "upgrade"
    RESTORE = "restore"


_PASSED_ON = (Kind.GIFT_SENT, Kind.ENTRY_FEE, Kind.COG_SPEND)
"""These chips may reach another member, so a top-up does not pay for them."""


class Ledger:
    """Posts entries in one transaction. A member's `key` works once, so a retry is harmless."""

    def __init__(self, tx: Tx, now: float) -> None:
        self.tx = tx
        self.now = int(now)

    async def stake(
        self, wallet: Wallet, amount: int, kind: Kind, key: str, bought: int = 0
    ) -> None:
        """Move chips, `bought` among them, from the wallet to the table, or back if negative."""
        await self.post(
            wallet,
            Account.NONE,
            -amount,
            kind,
            key,
            bought=-bought,
            to_held=amount,
            held_bought=bought,
        )

    async def settle(
        self, wallet: Wallet, staked: int, net: int, key: str, share: BoughtShare
    ) -> None:
        bought = share.of_stake(staked)
        await self.post(
            wallet,
            Account.HOUSE,
            staked + net,
            Kind.SETTLE,
            key,
            bought=bought + share.of_net(net),
            to_held=-staked,
            held_bought=-bought,
        )

    async def mint(self, wallet: Wallet, amount: int, kind: Kind, key: str, note: str = "") -> None:
        """Create chips, or destroy them if `amount` is negative."""
        _require_room(wallet, amount)
        await self.post(wallet, Account.MINT, amount, kind, key, note)

    async def give(self, giver: Wallet, taker: Wallet, amount: int, key: str) -> None:
        _require_room(taker, amount)
        bought = await self.post(giver, Account.GIFTS, -amount, Kind.GIFT_SENT, key)
        await self.post(taker, Account.GIFTS, amount, Kind.GIFT_RECEIVED, key, bought=-bought)

    async def set_other_chips(
        self, guild_id: int, chips: Mapping[int, int], kind: Kind, key: str
    ) -> int:
        """Give each member these chips in place of all that are not bought.

        Return how many wallets opened or changed.
        """
        known, moved, balances = await wallets_of(self.tx, guild_id, chips), {}, []
        for user_id, other in chips.items():
            wallet = known.get(user_id) or Wallet(guild_id, user_id)
            if wallet.other != other or user_id not in known:
                moved[user_id], wallet.balance = other - wallet.other, other + wallet.bought
                balances.append((guild_id, user_id, wallet.balance))
                self.tx.note(WalletSaved(wallet, ("balance",)))
        await self.tx.insert_many(
            "wallets (guild_id, user_id, balance)",
            balances,
            "ON CONFLICT (guild_id, user_id) DO UPDATE SET balance = excluded.balance",
        )
        mint = Account.MINT.value
        await self.tx.insert_many(
            f"ledger ({ENTRY_COLUMNS})",
            [
                (guild_id, user_id, key, kind.value, by, 0, mint, -by, self.now, "", 0)
                for user_id, by in moved.items()
            ],
        )
        return len(moved)

    async def post(
        self,
        wallet: Wallet,
        account: Account,
        to_wallet: int,
        kind: Kind,
        key: str,
        note: str = "",
        *,
        bought: int | None = None,
        to_held: int = 0,
        held_bought: int = 0,
    ) -> int:
        """Move chips from an account to the wallet and its stakes, or back if negative.

        `bought` and `held_bought` are the bought parts of `to_wallet` and `to_held`. Return the
        first, which a refund passes back with its sign changed.
        """
        if bought is None:
            bought = _bought_part(wallet, account, to_wallet, kind)
        entry = (wallet.guild_id, wallet.user_id, key, kind.value, to_wallet, to_held)
        await self.tx.insert_once(
            f"ledger ({ENTRY_COLUMNS})",
            (*entry, account.value, -to_wallet - to_held, self.now, note, bought),
            Refusal("already_done"),
        )
        balance = wallet.balance + to_wallet
        if not 0 <= wallet.bought + bought <= balance:
            await self.tx.flush()  # a repeated key must be refused as "already_done" instead
            if balance < 0:
                raise Refusal("not_enough_chips", needed=-to_wallet, balance=wallet.balance)
            if account is Account.NONE:
                raise Refusal("stake_out_of_share")
            raise Refusal("exchange_not_bought", most=wallet.bought)
        kept = wallet.not_for_gifts_after(
            to_wallet - bought, to_held - held_bought, is_result=kind is Kind.SETTLE
        )
        await update_wallet(
            self.tx,
            wallet,
            balance=balance,
            held=wallet.held + to_held,
            bought=wallet.bought + bought,
            held_bought=wallet.held_bought + held_bought,
            not_for_gifts=kept,
        )
        return bought


def _bought_part(wallet: Wallet, account: Account, change: int, kind: Kind) -> int:
    """Only the exchange makes bought chips, and any other payment takes them last."""
    if account is Account.EXCHANGE:
        return change
    return min(0, change + (wallet.other_to_give if kind in _PASSED_ON else wallet.other))


def _require_room(wallet: Wallet, amount: int) -> None:
    if amount > 0 and wallet.balance + amount > MAX_WALLET:
        raise Refusal("wallet_full", most=MAX_WALLET)


async def account_totals(tx: Tx, guild_id: int) -> dict[str, int]:
    rows = await tx.all(
        f"SELECT account, {wide_sum('other')} FROM ledger WHERE guild_id = ? GROUP BY account",
        guild_id,
    )
    return {account: join_sum(*halves) for account, *halves in rows}
