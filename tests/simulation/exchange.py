"""Transfers, while UnbelievaBoat refuses requests and loses answers, and cash is spent there."""

from collections import defaultdict
from contextlib import suppress
from random import Random
from types import SimpleNamespace

from bot.casino.bank.amounts import Share
from bot.casino.settings.changes import rules_by_channel
from bot.features.exchange.cash import NoAnswer
from bot.features.exchange.transfers import IF_UNANSWERED, Direction, State, Transfer, transfers_in
from bot.game.chips import CHIP
from bot.refusal import Refusal
from bot.runtime.caller import Caller
from bot.store.base import Tx, Unavailable
from tests.simulation.witness import require
from tests.support.casino import BOSS, Casino


class FakeCash:
    """Each request and each answer waits at the database's gates, where a crash can meet it."""

    def __init__(self, casino: Casino, random: Random) -> None:
        self._casino = casino
        self._random = random
        self.held: dict[tuple[int, int], int] = defaultdict(lambda: 500)
        self.log: dict[str, list[int]] = defaultdict(list)
        """The changes that were made, by their reason."""
        self.overdrafts: set[str] = set()
        """The reasons of those that the bot was told had left less than nothing."""

    async def _travel(self, if_lost: Exception) -> None:
        try:
            await self._casino.db.read(lambda tx: tx.all("SELECT 1"))
        except Unavailable:
            raise if_lost from None

    async def cash(self, guild_id: int, user_id: int) -> int:
        cash = self.held[guild_id, user_id]
        await self._travel(Refusal("exchange_unreachable"))
        return cash

    async def add(self, guild_id: int, user_id: int, cash: int, reason: str) -> int:
        [fate] = self._random.choices(("ok", "429", "dropped", "lost", "spent"), (5, 1, 1, 1, 2))
        await self._travel(NoAnswer())
        if fate == "429":
            raise Refusal("exchange_unreachable")
        if fate == "spent":
            self.held[guild_id, user_id] = 0
        if fate != "dropped":
            self.held[guild_id, user_id] += cash
            self.log[reason].append(cash)
        after = self.held[guild_id, user_id]
        await self._travel(NoAnswer())
        if fate in ("dropped", "lost"):
            raise NoAnswer
        if cash < 0 and after < 0:
            self.overdrafts.add(reason)
        return after

    async def close(self) -> None:
        pass


class RoughSolver:
    """The real one has a process of its own, whose timing no seed repeats."""

    async def solve(self, rules):
        return SimpleNamespace(player_ev=0.001 if rules.decks == 1 else -0.001)


class ExchangeDeeds:
    keenness = 6

    def __init__(self, casino: Casino, random: Random) -> None:
        self._casino = casino
        self._random = random
        self._cash = casino.cash_api = FakeCash(casino, random)
        self._settled: set[str] = set()
        self.weights = {
            self._transfer: 4 * self.keenness,
            self._set_terms: self.keenness,
            self._settle_transfer: self.keenness,
        }

    def _set_terms(self, _):
        rate = self._random.choice((0, 7, CHIP, CHIP, 250, 250))
        cap = self._random.choice((0, 0, 100 * CHIP))

        async def deed(caller: Caller) -> None:
            await self._casino.exchange_admin.set_terms(caller._replace(member=BOSS), rate, cap)

        return deed

    def _transfer(self, _):
        direction = self._random.choice(tuple(Direction))
        amount = self._random.choice((CHIP, 333, 10 * CHIP, 10 * CHIP, 60 * CHIP, Share.HALF))

        async def deed(caller: Caller) -> int | None:
            self._cash.held[caller.guild_id, caller.member.id] += 20  # they have been to work
            transfer, _ = await self._casino.exchange.transfer(caller, direction, amount)
            return transfer.chips if transfer.state == State.DONE else None

        return deed

    async def buy_in(self, caller: Caller) -> None:
        """As a request of its own, whose refusal does not stop what the member does next."""
        self._cash.held[caller.guild_id, caller.member.id] += 500
        with suppress(Refusal):
            if not (await self._casino.exchange_admin.overview(caller.guild_id)).terms.rate:
                admin = caller._replace(member=BOSS, request=f"opening-{caller.request}")
                await self._casino.exchange_admin.set_terms(admin, CHIP)
            buyer = caller._replace(request=f"buying-{caller.request}")
            await self._casino.exchange.transfer(buyer, Direction.IN, Share.ALL)

    def take_all_out(self, _):
        async def deed(caller: Caller) -> None:
            await self._casino.exchange.transfer(caller, Direction.OUT, Share.ALL)

        return deed

    def _settle_transfer(self, _):
        async def deed(caller: Caller) -> None:
            service = self._casino.exchange_admin
            for doubt in (await service.overview(caller.guild_id)).in_doubt[:1]:
                self._settled.add(doubt.key)
                has_arrived = bool(self._cash.log[doubt.reason])
                admin = caller._replace(member=BOSS, request=f"settling-{caller.request}")
                await service.settle(admin, doubt.key, doubt.step, has_arrived=has_arrived)

        return deed

    async def check_all_are_over(self, tx: Tx) -> None:
        left = await transfers_in(tx, (*IF_UNANSWERED, State.OWED))
        require(not left, f"endless: nobody will finish these transfers: {left}")

    async def check(self, tx: Tx) -> None:
        """Call when nothing is under way. The audit holds the ledger to these transfers."""
        transfers, known = await transfers_in(tx, tuple(State)), set()
        for transfer in transfers:
            sent, back = (transfer._replace(state=each) for each in (State.SENDING, State.OWED))
            known |= {sent.reason, back.reason}
            self._check_one(transfer, sent, back)
        unknown = [
            reason for reason, made in self._cash.log.items() if made and reason not in known
        ]
        require(not unknown, f"cash: it moved for transfers that are not stored: {unknown}")
        for guild_id in await tx.column("SELECT guild_id FROM exchanges WHERE rate > 0"):
            for rules in (await rules_by_channel(tx, guild_id, {})).values():
                is_generous = rules.blackjack_pays == "2:1" or (
                    (rules.blackjack_pays, rules.decks) == ("3:2", 1)
                )
                require(not is_generous, f"cash: the exchange is open beside {rules}")

    def _check_one(self, transfer: Transfer, sent: Transfer, back: Transfer) -> None:
        paid, nothing = ([sent.cash_change], []), ([], [])
        returned = ([sent.cash_change], [back.cash_change])
        allowed = {
            State.DONE: [paid],
            State.FAILED: [nothing, returned] if transfer.direction == Direction.IN else [nothing],
            State.OWED: [paid],
        }.get(transfer.state, [paid, returned if transfer.is_return else nothing])
        moved = self._cash.log[sent.reason], self._cash.log[back.reason]
        require(moved in allowed, f"cash: {moved} moved for {transfer}")
        # An admin sees only that the request arrived, and the debt then stays in the cash.
        is_unpaid = sent.reason in self._cash.overdrafts and transfer.key not in self._settled
        require(not (is_unpaid and transfer.state == State.DONE), f"cash: overdrawn by {transfer}")
