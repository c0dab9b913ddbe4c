"""Keeps what a table says that a player can afford in step with their wallet."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.casino.bank.wallet import Wallet, WalletSaved, find_wallet
from bot.casino.tables.dealer import Moment, dealer_for
from bot.casino.tables.storage import TableSaved, saved_tables, tables_naming
from bot.casino.tables.table import Status, Table
from bot.runtime.keyed_loop import KeyedLoop
from bot.store.base import Tx
from bot.store.commits import Commit
from bot.store.service import Service

FEW_WALLETS = 2
"""A claim, grant or gift changes at most this many. An import is spared a read per member."""


@dataclass
class OpenHands(Service):
    moment: Callable[[], Moment]

    def __post_init__(self) -> None:
        self._loop = KeyedLoop(self.clock, "Refreshing a member's hands", self.refresh)

    async def close(self) -> None:
        await self._loop.close()

    def on_commit(self, commit: Commit) -> None:
        """A table that was saved with the wallet has read it, so only stakes elsewhere count."""
        saved = commit.of(WalletSaved)
        wallets = {each.user_id: each for each, changed in saved if "balance" in changed}
        if len(wallets) <= FEW_WALLETS and not commit.of(TableSaved):
            for user_id in wallets:
                self._loop.wake((commit.guild_id, user_id))
        elif with_stakes := [wallet for wallet in wallets.values() if wallet.held]:
            tables = [table for table, _ in saved_tables(commit) if not table.tournament]
            for wallet in with_stakes:
                if wallet.held > sum([table.stake_of(wallet.user_id) for table in tables]):
                    self._loop.wake((commit.guild_id, wallet.user_id))

    async def refresh(self, member: tuple[int, int]) -> None:
        moment = self.moment()

        async def save(tx: Tx) -> None:
            for table in await _outdated(tx, *member):
                dealer, seat = dealer_for(tx, table, moment), table.seat_of(member[1])
                if seat is not None and not table.open_round:
                    await dealer.read_balance(table.players[seat])
                await dealer.save()

        if await self.db.read(lambda tx: _outdated(tx, *member)):
            await self.db.write(member[0], save, quick=True)


async def _outdated(tx: Tx, guild_id: int, user_id: int) -> list[Table]:
    wallet = await find_wallet(tx, guild_id, user_id)
    return [
        table
        for table in await tables_naming(tx, guild_id, user_id)
        if wallet and not table.tournament and (seat := table.seat_of(user_id)) is not None
        if _shows_balance(table, seat) and _differs(table, seat, wallet)
    ]


def _differs(table: Table, seat: int, wallet: Wallet) -> bool:
    player, state = table.players[seat], table.open_round
    if state and player.can_stake != player.share.most_to_add(state.seats[seat].staked, wallet):
        return True
    return player.balance != wallet.balance


def _shows_balance(table: Table, seat: int) -> bool:
    if state := table.open_round:
        return seat in state.to_move
    is_short = table.players[seat].balance < table.settings.min_bet
    return is_short and table.status is not Status.CLOSED
