"""Where a table's stakes come from, and where its payouts go."""

from collections.abc import Sequence
from typing import Protocol

from bot.casino.bank.claims import claim_to_show
from bot.casino.bank.ledger import Kind, Ledger
from bot.casino.bank.wallet import Wallet, wallets_of
from bot.casino.history.rounds import SettledRound, keep_round
from bot.casino.settings.allowance import load_allowance
from bot.casino.settings.layers import load_settings
from bot.casino.tables.table import Player, Table
from bot.casino.tables.tournament import TournamentState
from bot.clock import WallTime
from bot.game.payout import SeatResult
from bot.refusal import Refusal
from bot.runtime.caller import Place
from bot.store.base import Tx


class Purse(Protocol):
    async def balance(self, user_id: int) -> int: ...

    async def wallet(self, user_id: int) -> Wallet | None:
        """None at a tournament's table."""

    async def can_stake(self, player: Player, staked: int) -> int:
        """The most that the player can add to the `staked` chips of their seat."""

    async def claim_at(self, user_id: int, place: Place) -> int | None:
        """When the member can next claim free chips there, if they can."""

    async def stake(self, user_id: int, amount: int, kind: Kind, key: str, bought: int = 0) -> None:
        """Move chips, `bought` among them, to the table, or back if negative. Use a `key` once."""

    async def settle(
        self, table: Table, results: Sequence[SeatResult], key: str
    ) -> SettledRound | None:
        """Pay the round that has just ended, and record it. A tournament's is not stored."""


class WalletPurse:
    """A server's wallets. When one is needed, it reads those of everyone at its tables."""

    def __init__(self, ledger: Ledger, guild_id: int, tables: Sequence[Table]) -> None:
        self.ledger = ledger
        self.wallets: dict[int, Wallet] = {}
        self._guild_id = guild_id
        self._tables = tables

    async def balance(self, user_id: int) -> int:
        return (await self.wallet(user_id)).balance

    async def can_stake(self, player: Player, staked: int) -> int:
        return player.share.most_to_add(staked, await self.wallet(player.user_id))

    async def claim_at(self, user_id: int, place: Place) -> int | None:
        tx, wallet = self.ledger.tx, await self.wallet(user_id)
        allowance = await load_allowance(
            tx, place, await load_settings(tx, place), wallet, roles=()
        )
        offer = claim_to_show(wallet, allowance, self.ledger.now)
        return offer.at if offer else None

    async def stake(self, user_id: int, amount: int, kind: Kind, key: str, bought: int = 0) -> None:
        await self.ledger.stake(await self.wallet(user_id), amount, kind, key, bought)

    async def settle(self, table: Table, results: Sequence[SeatResult], key: str) -> SettledRound:
        assert table.round_log
        paid, seats = [], table.round_log.round.seats
        for player, seat, result in zip(table.players, seats, results, strict=True):
            wallet = await self.wallet(player.user_id)
            await self.ledger.settle(wallet, seat.staked, result.net, key, player.share)
            paid.append((wallet, result))
        settled = await keep_round(
            self.ledger.tx, table.place, table.round_log, paid, self.ledger.now
        )
        for player, streak in zip(table.players, settled.streaks, strict=True):
            player.streak = streak
        return settled

    async def wallet(self, user_id: int) -> Wallet:
        if user_id not in self.wallets:
            seated = {p.user_id for table in self._tables for p in (*table.players, *table.bets)}
            unread = {user_id, *seated} - self.wallets.keys()
            self.wallets |= await wallets_of(self.ledger.tx, self._guild_id, unread)
        return self.wallets[user_id]


class StackPurse:
    """The stacks at a tournament's table. They are saved with it, so they need no keys."""

    def __init__(self, tournament: TournamentState) -> None:
        self._stacks = {stack.user_id: stack for stack in tournament.stacks}

    async def balance(self, user_id: int) -> int:
        return self._stacks[user_id].chips

    async def wallet(self, user_id: int) -> None:
        return None

    async def can_stake(self, player: Player, staked: int) -> int:
        return self._stacks[player.user_id].chips

    async def claim_at(self, user_id: int, place: Place) -> int | None:
        return None

    async def stake(self, user_id: int, amount: int, kind: Kind, key: str, bought: int = 0) -> None:
        stack = self._stacks[user_id]
        if amount > stack.chips:
            raise Refusal("not_enough_chips", needed=amount, balance=stack.chips)
        stack.chips -= amount

    async def settle(self, table: Table, results: Sequence[SeatResult], key: str) -> None:
        assert table.round_log
        seats = table.round_log.round.seats
        for player, seat, result in zip(table.players, seats, results, strict=True):
            stack = self._stacks[player.user_id]
            stack.chips += seat.staked + result.net
            stack.is_out |= stack.chips < table.settings.min_bet
            stack.is_away = player.is_away


def purse_for(tx: Tx, table: Table, now: WallTime) -> Purse:
    if table.tournament:
        return StackPurse(table.tournament)
    return WalletPurse(Ledger(tx, now), table.place.guild_id, [table])
