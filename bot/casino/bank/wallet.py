"""A member's wallet in one server."""

from collections.abc import AsyncIterator, Collection
from dataclasses import dataclass, fields
from typing import NamedTuple

from bot.game.chips import CHIP
from bot.refusal import Refusal
from bot.store.base import ROWS_PER_STATEMENT, Tx, placeholders


@dataclass(slots=True)
class Wallet:
    guild_id: int
    user_id: int
    name: str = ""
    """The last known name. Leaderboards print it, as a mention may show as @unknown-user."""
    balance: int = 0
    held: int = 0
    """Staked at tables. Like `balance`, only the ledger changes it."""
    last_bet: int = 0
    daily_streak: int = 0
    next_daily_at: int = 0
    last_daily_at: int = 0
    next_top_up_at: int = 0
    not_for_gifts: int = 0
    """Chips that cannot be given away: what is left of top-ups, and their winnings."""
    has_given: int = 0
    """Whether they have made a gift, or played a tournament for a fee, this season."""
    barred: int = 0
    break_until: int = 0
    bar_ends: int = 0
    """0 if the bar lasts until it is lifted."""
    departed: int = 0
    """Discord said that they are not in the server, and they have not been seen since."""
    ranked_season: int = 1
    """The last season in which they played or were imported. In the first, everyone is ranked."""
    last_gift_at: int = 0
    given_that_day: int = 0
    wants_coach: int = 0
    """Whether their private results get a line from the coach."""
    in_fees: int = 0
    """Fees paid into tournaments that they can still win. The ledger counts them in the pool."""
    bought: int = 0
    """The part of `balance` that was bought with cash or won with such chips: see `bought.py`."""
    held_bought: int = 0
    """The part of `held` that is bought."""
    next_ten_at: int = 0
    """When the day of their last daily ten ends."""
    ten_hands_left: int = 0
    """How many hands that ten still lacks."""
    crown_until: int = 0
    tournament_season: int = 0
    """The last season in which they played a tournament to its end."""

    @property
    def worth(self) -> int:
        """The score on the Chips leaderboard."""
        return self.balance + self.held + self.in_fees

    @property
    def other(self) -> int:
        """The part of `balance` that is not bought."""
        return self.balance - self.bought

    @property
    def held_other(self) -> int:
        return self.held - self.held_bought

    @property
    def other_to_give(self) -> int:
        return max(0, min(self.other, self.other + self.held_other - self.not_for_gifts))

    @property
    def free_to_give(self) -> int:
        return self.other_to_give + self.bought

    def is_barred(self, now: float) -> bool:
        return bool(self.barred) and not 0 < self.bar_ends <= now

    def forfeits(self, now: float) -> bool:
        """Whether they lose their place in a started tournament. A timed bar keeps it."""
        return self.break_until > now or (bool(self.barred) and not self.bar_ends)

    def may_play(self, now: float) -> bool:
        return self.break_until <= now and not self.is_barred(now)

    def why_cannot_play(self, now: float) -> Refusal | None:
        if self.break_until > now:
            return Refusal("on_break", until=self.break_until)
        if self.is_barred(now):
            return Refusal("barred_until" if self.bar_ends else "barred", until=self.bar_ends)
        return None

    def require_may_play(self, now: float) -> None:
        if refusal := self.why_cannot_play(now):
            raise refusal

    def not_for_gifts_after(self, to_wallet: int, to_held: int, *, is_result: bool) -> int:
        """Return what `not_for_gifts` becomes after these changes to the chips that are not bought.

        Wins add to it and losses come out of it first, so playing cannot turn a top-up into chips
        that can be given away.
        """
        chips, change = self.other + self.held_other, to_wallet + to_held
        kept = min(self.not_for_gifts, chips)
        if kept and is_result:
            # Keep a chip while other hands are open, or losing one first would free the rest.
            kept = max(kept + change, CHIP if self.held_other + to_held else 0)
        kept = min(kept, chips + change)
        return kept if kept >= CHIP else 0


class WalletSaved(NamedTuple):
    wallet: Wallet
    changed: Collection[str]
    """The names of the fields that changed."""


IS_BARRED = "(barred = 1 AND (bar_ends = 0 OR bar_ends > ?))"
"""`Wallet.is_barred` as SQL. Its one value is the time."""
HAS_LASTING_BAR = "(barred = 1 AND bar_ends = 0)"

COLUMNS = tuple(field.name for field in fields(Wallet))
_SELECT = f"SELECT {', '.join(COLUMNS)} FROM wallets WHERE guild_id = ?"


async def find_wallet(tx: Tx, guild_id: int, user_id: int) -> Wallet | None:
    row = await tx.one(f"{_SELECT} AND user_id = ?", guild_id, user_id)
    return Wallet(*row) if row else None


async def wallets_of(tx: Tx, guild_id: int, user_ids: Collection[int]) -> dict[int, Wallet]:
    """Return these members' wallets by id, leaving out members who have none."""
    wallets, wanted = [], list(user_ids)
    for start in range(0, len(wanted), ROWS_PER_STATEMENT):
        some = wanted[start : start + ROWS_PER_STATEMENT]
        sql = f"{_SELECT} AND user_id IN ({placeholders(len(some))}) ORDER BY user_id"
        wallets += [Wallet(*row) for row in await tx.all(sql, guild_id, *some)]
    return {wallet.user_id: wallet for wallet in wallets}


async def each_balance(tx: Tx, guild_id: int) -> AsyncIterator[tuple[int, int]]:
    async for user_id, balance in tx.pages(
        "SELECT user_id, balance FROM wallets WHERE guild_id = ? AND user_id > ? ORDER BY user_id",
        guild_id,
    ):
        if user_id > 0:
            yield user_id, balance


async def update_wallet(tx: Tx, wallet: Wallet, **changes: int | str) -> None:
    """Change a wallet, in memory and in the database.

    If any value differs, all are written. Statements in a loop then have the same SQL, and can be
    sent together.
    """
    changed = []
    for name, value in changes.items():
        if getattr(wallet, name) != value:
            setattr(wallet, name, value)
            changed.append(name)
    if not changed:
        return
    tx.note(WalletSaved(wallet, changed))
    await tx.update("wallets", {"guild_id": wallet.guild_id, "user_id": wallet.user_id}, changes)


async def rank_this_season(tx: Tx, guild_id: int, user_ids: Collection[int]) -> None:
    """Put these members on the Chips leaderboard, which a new season empties."""
    season = "(SELECT season FROM guilds WHERE guild_id = wallets.guild_id)"
    # With a test of `ranked_season` here, SQLite would read the server's whole index of chips.
    await tx.run(
        f"UPDATE wallets SET ranked_season = {season} WHERE guild_id = ?"
        f" AND user_id IN ({placeholders(len(user_ids))})",
        *(guild_id, *user_ids),
    )


async def note_tournament_played(tx: Tx, guild_id: int, user_ids: Collection[int]) -> None:
    """These members have played enough to win this season's prizes."""
    season = "(SELECT season FROM guilds WHERE guild_id = wallets.guild_id)"
    await tx.run(
        f"UPDATE wallets SET tournament_season = {season} WHERE guild_id = ?"
        f" AND user_id IN ({placeholders(len(user_ids))})",
        *(guild_id, *user_ids),
    )
