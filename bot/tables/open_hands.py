"""Keeps what each open hand can afford in step with its player's wallet."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.bank.wallet import WalletSaved, find_wallet
from bot.base_service import Service
from bot.commits import Commit
from bot.keyed_loop import KeyedLoop
from bot.store.base import Tx
from bot.tables.dealer import Moment, dealer_for
from bot.tables.storage import saved_tables, tables_naming
from bot.tables.table import Table


@dataclass
class OpenHands(Service):
    moment: Callable[[], Moment]

    def __post_init__(self) -> None:
        self._loop = KeyedLoop(self.clock, "Refreshing a member's hands", self._refresh)

    async def close(self) -> None:
        await self._loop.close()

    def follow_up(self, commit: Commit) -> None:
        """A table that was saved with the wallet has read it, so only stakes elsewhere count."""
        saved = commit.of(WalletSaved)
        wallets = {each.user_id: each for each, changed in saved if "balance" in changed}
        if with_stakes := [wallet for wallet in wallets.values() if wallet.held]:
            stakes = [table.stakes for table, _ in saved_tables(commit) if not table.tournament]
            for wallet in with_stakes:
                if wallet.held > sum(each[wallet.user_id] for each in stakes):
                    self._loop.wake((commit.guild_id, wallet.user_id))

    async def _refresh(self, member: tuple[int, int]) -> None:
        moment = self.moment()

        async def save(tx: Tx) -> None:
            for table in await _outdated(tx, *member):
                await dealer_for(tx, table, moment).save()

        if await self.db.read(lambda tx: _outdated(tx, *member)):
            await self.db.write(member[0], save, quick=True)


async def _outdated(tx: Tx, guild_id: int, user_id: int) -> list[Table]:
    wallet = await find_wallet(tx, guild_id, user_id)
    return [
        table
        for table in await tables_naming(tx, guild_id, user_id)
        if wallet and (state := table.open_round) and not table.tournament
        if (seat := table.seat_of(user_id)) is not None and seat in state.to_move
        if table.players[seat].balance != wallet.balance
    ]
