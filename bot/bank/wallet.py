"""A member's wallet in one server."""

from dataclasses import dataclass, fields

from bot.refusal import Refusal
from bot.store.base import Tx


@dataclass(slots=True)
class Wallet:
    guild_id: int
    user_id: int
    name: str = ""
    """As last seen, so that a leaderboard reads well to a client that lacks the member."""
    balance: int = 0
    held: int = 0
    """Staked at tables. Like `balance`, only the ledger changes it."""
    last_bet: int = 0
    daily_streak: int = 0
    next_daily_at: int = 0
    next_top_up_at: int = 0
    not_for_gifts: int = 0
    """The balance after the last top-up. Only chips above it can be given."""
    has_given: int = 0
    """Whether they have made a gift this season."""
    barred: int = 0
    break_until: int = 0

    def require_welcome(self, now: float) -> None:
        if self.break_until > now:
            raise Refusal("on_break", until=self.break_until)
        if self.barred:
            raise Refusal("barred")


COLUMNS = tuple(field.name for field in fields(Wallet))
_SELECT = f"SELECT {', '.join(COLUMNS)} FROM wallets WHERE guild_id = ? AND user_id = ?"


async def find_wallet(tx: Tx, guild_id: int, user_id: int) -> Wallet | None:
    row = await tx.one(_SELECT, guild_id, user_id)
    return Wallet(*row) if row else None


async def update_wallet(tx: Tx, wallet: Wallet, **changes: int | str) -> None:
    changes = {name: value for name, value in changes.items() if getattr(wallet, name) != value}
    if not changes:
        return
    for name, value in changes.items():
        setattr(wallet, name, value)
    await tx.run(
        f"UPDATE wallets SET {' = ?, '.join(changes)} = ? WHERE guild_id = ? AND user_id = ?",
        *changes.values(),
        wallet.guild_id,
        wallet.user_id,
    )
