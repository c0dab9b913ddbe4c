"""Carrying out transfers with UnbelievaBoat, whose requests cannot safely be repeated.

Each request is stored first, and then sent once. If its answer never comes, or is lost in a
restart, the transfer is in doubt until an admin settles it.
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import NamedTuple

from bot.casino.announcements import announce
from bot.casino.bank.amounts import Amount
from bot.casino.bank.ledger import Ledger
from bot.clock import MINUTE
from bot.features.economy.cashier import wallet_of
from bot.features.exchange import transfers
from bot.features.exchange.cash import CashApi, NoAnswer
from bot.features.exchange.terms import Limits, load_limits, load_terms, may_bring_in
from bot.features.exchange.transfers import IF_UNANSWERED, Direction, State, Transfer
from bot.refusal import Refusal
from bot.runtime.caller import Caller, Member, Place
from bot.runtime.keyed_loop import KeyedLoop
from bot.runtime.shards import Shards
from bot.store.base import StoreError, Tx, Uncertain
from bot.store.commits import Commit
from bot.store.service import Service

RETURN_AGAIN_SECONDS = MINUTE
RETURN_TRIES = 3
"""How often a put-back may be refused before it is left to an admin."""


class Receipt(NamedTuple):
    transfer: Transfer
    """Its state is still `SENDING` or `RETURNING` if the answer has yet to be stored."""
    refusal: Refusal | None = None
    """Why it failed."""


class CashOwed(NamedTuple):
    key: str


async def tell_member(tx: Tx, transfer: Transfer, now: float) -> None:
    """Announce an outcome that came too late for a reply. It is public, so it has no amounts."""
    place, member = Place(transfer.guild_id, transfer.channel_id), Member(transfer.user_id, "")
    state = "partly" if transfer.missing and transfer.state == State.DONE else transfer.state
    facts = {"state": state, "key": transfer.key}
    await announce(tx, place, "transfer", transfer.language, now, [member], **facts)


@dataclass
class Exchange(Service):
    api: CashApi
    shards: Shards

    def __post_init__(self) -> None:
        self._loop = KeyedLoop(self.clock, "Finishing the transfers of server {}", self._finish)
        self._busy: set[tuple[int, int]] = set()
        """The server and user ids of members whose transfer a task is working on."""
        self._unstored: dict[tuple[int, int], tuple[Transfer, State]] = {}
        """Outcomes that are known but not yet stored, because the database failed."""

    def on_commit(self, commit: Commit) -> None:
        if commit.of(CashOwed):
            self._loop.wake(commit.guild_id)

    async def resume(self) -> None:
        states = (*IF_UNANSWERED, State.OWED)
        for transfer in await self.db.read(lambda tx: transfers.transfers_in(tx, states)):
            if self.shards.own(transfer.guild_id):
                self._loop.wake(transfer.guild_id)

    async def close(self) -> None:
        await self._loop.close()
        await self.api.close()

    async def is_open(self, guild_id: int) -> bool:
        return bool((await self.db.read(lambda tx: load_terms(tx, guild_id))).rate)

    async def may_bring_in(self, caller: Caller) -> bool:
        now = self.clock.now()
        return await self.db.read(
            lambda tx: may_bring_in(tx, caller.guild_id, caller.member.id, now)
        )

    async def limits(self, caller: Caller, direction: Direction) -> Limits:
        """Return what the member may move, without asking UnbelievaBoat."""
        now = self.clock.now()
        return await self.db.read(lambda tx: load_limits(Ledger(tx, now), caller, direction))

    async def transfer(
        self, caller: Caller, direction: Direction, amount: Amount, rate: int | None = None
    ) -> Receipt:
        """Make a transfer at `rate`, the rate that the member was shown, if any.

        This raises only before the request is sent. Later failures are in the receipt.
        """
        if isinstance(amount, int) and amount <= 0:
            raise Refusal("amount_not_positive")
        with self._working_for(caller.guild_id, caller.member.id):
            try:
                transfer, held = await self._begin(caller, direction, amount, rate)
                transfer, refusal = await self._send(transfer, held=held)
                if transfer.state == State.OWED:
                    refusal = Refusal("exchange_overdrawn")
                    with suppress(StoreError):
                        transfer = await self._return_cash(transfer)
                return Receipt(transfer, refusal)
            finally:
                self._loop.wake(caller.guild_id)

    @contextmanager
    def _working_for(self, guild_id: int, user_id: int) -> Iterator[None]:
        if self._is_busy(guild_id, user_id):
            raise Refusal("transfer_under_way")
        self._busy.add((guild_id, user_id))
        try:
            yield
        finally:
            self._busy.remove((guild_id, user_id))

    def _is_busy(self, guild_id: int, user_id: int) -> bool:
        return (guild_id, user_id) in self._busy or (guild_id, user_id) in self._unstored

    @contextmanager
    def _if_commit_is_uncertain(self, transfer: Transfer, state: State) -> Iterator[None]:
        """Wrap the commit that stores a request. If its outcome is unknown, queue `state`.

        The request will not be sent, so there is no need to leave the transfer in doubt.
        """
        try:
            yield
        except (Uncertain, asyncio.CancelledError):
            self._unstored[transfer.guild_id, transfer.user_id] = (transfer, state)
            raise

    async def _begin(
        self, caller: Caller, direction: Direction, amount: Amount, rate: int | None
    ) -> tuple[Transfer, int]:
        """Store a new transfer, and return it with the member's cash before it."""
        limits = await self.limits(caller, direction)
        rate = rate or limits.terms.rate
        cash = limits.cash_out(amount) if direction is Direction.OUT else 0
        # Ask in both directions, so that an outage refuses the transfer before anything is sent.
        held = await self.api.cash(caller.guild_id, caller.member.id)
        if held is None:  # on the way out, the chips would buy nothing
            raise Refusal("exchange_unlimited_cash")
        cash, now = cash or limits.cash_in(amount, held), int(self.clock.now())
        who = (caller.member.id, caller.place.channel_id, caller.language)
        transfer = Transfer(caller.guild_id, caller.request, *who, direction.value, cash, rate, now)

        async def work(tx: Tx) -> None:
            ledger = Ledger(tx, now)
            latest = await load_limits(ledger, caller, direction)
            if latest.terms.rate != rate:
                raise Refusal("exchange_rate_changed")
            if direction is Direction.OUT:
                latest.cash_out(transfer.chips)
            else:
                latest.cash_in(transfer.chips, held)
            wallet = await wallet_of(ledger, caller.place, caller.member, latest.settings)
            await transfers.begin(ledger, transfer, wallet)

        with self._if_commit_is_uncertain(transfer, State.FAILED):
            await self.db.write(caller.guild_id, work)
        return transfer, held

    async def _return_cash(self, owed: Transfer, *, is_late: bool = False) -> Transfer:
        returning = owed._replace(state=State.RETURNING.value, step=owed.step + 1)
        with self._if_commit_is_uncertain(returning, State.OWED):
            is_ours = await self._advance(owed, State.RETURNING)
        return (await self._send(returning, is_late=is_late)).transfer if is_ours else owed

    async def _send(self, transfer: Transfer, *, held: int = 0, is_late: bool = False) -> Receipt:
        """Send the request and store its outcome. With `is_late`, announce it to the member."""
        member, refusal = (transfer.guild_id, transfer.user_id), None
        state = IF_UNANSWERED[State(transfer.state)]
        try:
            cash = await self.api.add(*member, transfer.cash_change, transfer.reason)
        except Refusal as refused:
            state, refusal = _state_if_refused(transfer), refused
        except NoAnswer:
            pass
        else:
            if transfer.direction == Direction.OUT and cash is not None:
                missing = held + transfer.cash - cash
                transfer = transfer._replace(missing=max(0, min(missing, transfer.cash)))
            state = _state_after(transfer, cash)
        finally:
            self._unstored[member] = (transfer, state)
        with suppress(StoreError):  # `_finish` tries again
            store = self._advance_and_tell if is_late else self._advance
            transfer = await store(transfer, state) or transfer
            del self._unstored[member]
        return Receipt(transfer, refusal)

    async def _advance(self, transfer: Transfer, state: State) -> Transfer | None:
        now = self.clock.now()
        return await self.db.write(
            transfer.guild_id, lambda tx: transfers.advance(Ledger(tx, now), transfer, state)
        )

    async def _finish(self, guild_id: int) -> float | None:
        """Store late answers, mark lost ones as in doubt, and return the cash that is owed."""
        for member in [each for each in self._unstored if each[0] == guild_id]:
            if member in self._unstored and member not in self._busy:
                await self._advance_and_tell(*self._unstored[member])
                del self._unstored[member]
        states, is_owing = (*IF_UNANSWERED, State.OWED), False
        for transfer in await self.db.read(lambda tx: transfers.transfers_in(tx, states, guild_id)):
            if self._is_busy(guild_id, transfer.user_id):
                continue  # the task that is working on it wakes this loop afterwards
            with self._working_for(guild_id, transfer.user_id):
                if transfer.state == State.OWED:
                    is_owing |= (
                        await self._return_cash(transfer, is_late=True)
                    ).state == State.OWED
                else:
                    await self._advance_and_tell(transfer, IF_UNANSWERED[State(transfer.state)])
        is_owing |= any(member[0] == guild_id for member in self._unstored.keys() - self._busy)
        return RETURN_AGAIN_SECONDS if is_owing else None

    async def _advance_and_tell(self, transfer: Transfer, state: State) -> Transfer | None:
        """Like `_advance`, but also announce the outcome to the member."""
        now = self.clock.now()

        async def work(tx: Tx) -> Transfer | None:
            after = await transfers.advance(Ledger(tx, now), transfer, state)
            if after and state is not State.OWED:
                await tell_member(tx, after, now)
            return after

        return await self.db.write(transfer.guild_id, work)


def _state_if_refused(transfer: Transfer) -> State:
    if not transfer.is_return:
        return State.FAILED
    tries = transfer.step // 2  # each try is one step to `OWED` and one to `RETURNING`
    return State.OWED if tries < RETURN_TRIES else State.RETURN_REFUSED


def _state_after(transfer: Transfer, cash: int | None) -> State:
    """UnbelievaBoat allows an overdraft, and cash may have been spent since it was read."""
    if transfer.is_return:
        return State.FAILED
    if transfer.missing:  # it was cut off at a maximum, or they spent some meanwhile
        return State.IN_DOUBT
    is_covered = cash is not None and cash >= 0
    return State.DONE if is_covered or transfer.direction == Direction.OUT else State.OWED
