"""Every table of this process. It remembers only when to wake each; the rest is stored."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from bot.bank.amounts import Amount
from bot.caller import Caller, Place
from bot.clock import Clock, Scheduler
from bot.game.hand import Action
from bot.game.round import Move
from bot.game.shoe import SECRET_BYTES
from bot.refusal import Refusal
from bot.settings.layers import load_settings
from bot.store.base import Database, StoreError, T, Tx, Uncertain
from bot.store.schema import register_guild
from bot.tables import betting
from bot.tables.betting import Seating
from bot.tables.dealer import Dealer, Moment, dealer_for
from bot.tables.storage import find_table, save_message_ids, tables_awaiting, tables_of
from bot.tables.table import Table

log = logging.getLogger(__name__)

RECHECK_SECONDS = 2
"""After a fault, how soon to look at what the database really holds."""
RETRY_SECONDS = 10
EARLY_SECONDS = 0.001
"""Timers and the wall clock round differently."""


class _Alarm(NamedTuple):
    place: Place
    at: float
    after_fault: bool


def _random_secret() -> str:
    return secrets.token_hex(SECRET_BYTES)


class Tables:
    def __init__(
        self, db: Database, clock: Clock, new_secret: Callable[[], str] = _random_secret
    ) -> None:
        self.on_change: Callable[[Table], None] = lambda table: None
        """Hears of each change that no click is waiting to show."""
        self.is_reachable: Callable[[int], bool] = lambda guild_id: True
        """Whether a server's clicks can get through to us."""
        self._db = db
        self._clock = clock
        self._new_secret = new_secret
        self._awake_since = clock.now()
        self._alarms: dict[int, _Alarm] = {}
        self._scheduler = Scheduler(clock)

    def __len__(self) -> int:
        """How many tables are taking up any memory."""
        return len(self._alarms)

    async def close(self) -> None:
        await self._scheduler.close(grace_seconds=0.5)

    async def find(self, place: Place) -> Table | None:
        return await self._db.read(lambda tx: find_table(tx, place))

    async def bet(
        self,
        caller: Caller,
        amount: Amount | None,
        *,
        in_place: bool = False,
        after_round: int | None = None,
    ) -> tuple[Table, Seating]:
        """`in_place` is for a click on the table's own message, which showed `after_round`."""

        async def act(dealer: Dealer) -> Seating:
            table = dealer.table
            has_played_since = table.seat_of(caller.member.id) is not None
            if in_place and after_round not in (None, table.number) and has_played_since:
                raise Refusal("stale")  # the second half of a double click
            seating = await betting.place_bet(dealer, caller, amount)
            if seating is Seating.OPENED and not in_place:
                table.message_id = None  # so that no recovery draws over the finished table
            return seating

        return await self._change(caller.place, act, caller.language)

    async def open(self, caller: Caller) -> tuple[Table, bool]:
        """Also tells whether a window was opened, or the table was already in play."""

        async def act(dealer: Dealer) -> bool:
            if opened := await betting.open_window(dealer, caller.member.id):
                dealer.table.message_id = None
            return opened

        return await self._change(caller.place, act, caller.language)

    async def leave(self, caller: Caller) -> tuple[Table, int]:
        return await self._change(caller.place, lambda d: betting.leave(d, caller), caller.language)

    async def deal(self, caller: Caller, number: int) -> Table:
        table, _ = await self._change(
            caller.place, lambda dealer: betting.deal_now(dealer, caller.member.id, number)
        )
        return table

    async def move(
        self,
        caller: Caller,
        number: int,
        step: int | None,
        action: Action,
        insurance: Amount | None = None,
    ) -> Table:
        """With no amount, insurance is for half the bet, or what the wallet allows."""

        async def act(dealer: Dealer) -> None:
            state, seat = dealer.seat_to_move(caller.member.id, number, step)
            amount = 0
            if action is Action.INSURE:
                balance = await dealer.purse.balance(caller.member.id)
                most = min(state.max_insurance(seat), max(1, balance))
                amount = insurance if isinstance(insurance, int) else most
            await dealer.move(Move(seat, action, amount))

        table, _ = await self._change(caller.place, act)
        return table

    async def insurable(self, caller: Caller, number: int) -> int:
        """The most that the member may insure for, or the refusal that insuring would get."""

        async def work(tx: Tx) -> int:
            table = await find_table(tx, caller.place)
            if table is None:
                raise Refusal("stale")
            state, seat = dealer_for(tx, table, moment).seat_to_move(caller.member.id, number, None)
            if Action.INSURE not in state.actions(seat):
                raise Refusal("illegal_move")
            return state.max_insurance(seat)

        moment = self.moment()
        return await self._db.read(work)

    async def add_phrase(self, caller: Caller, text: str) -> Table:
        async def act(dealer: Dealer) -> None:
            if not dealer.table.version:
                raise Refusal("phrase_too_early")
            settings = await load_settings(dealer.tx, dealer.table.place)
            await betting.require_welcome(dealer, settings, caller.member.id)
            dealer.add_phrase(caller.member.id, text)

        table, _ = await self._change(caller.place, act, caller.language)
        return table

    async def remember_messages(self, guild_id: int, messages: Mapping[int, int]) -> None:
        await self._db.write(
            guild_id, lambda tx: save_message_ids(tx, guild_id, messages), quick=True
        )

    async def resume(self, place: Place) -> None:
        """Give a table its time afresh and show it again, after a restart or a fault."""
        await self._wake(place, after_fault=True)

    async def refresh_buttons(self, place: Place, user_id: int) -> None:
        """A wallet has changed, so its owner may now afford other moves at any table."""

        async def act(dealer: Dealer) -> None:
            """Saving is what looks at the wallets."""

        for table in await self._db.read(lambda tx: tables_awaiting(tx, place.guild_id, user_id)):
            self.on_change((await self._change(table.place, act))[0])

    async def wind_up(self, guild_id: int, channel_id: int | None = None) -> None:
        """A channel, or a whole server, is gone: play out its hands and return undealt bets."""

        async def act(dealer: Dealer) -> None:
            if dealer.table.wakes_at is not None:
                await dealer.return_bets()
                while dealer.table.open_round:
                    await dealer.time_out()
                await betting.close_window(dealer)
                await dealer.end_shoe()

        for table in await self._db.read(lambda tx: tables_of(tx, guild_id)):
            place = table.place
            if table.wakes_at is not None and channel_id in (None, *place[1:]):
                await self._change(place, act)
                # Should a bet have raced us, its table is found again here, and timed.
                self._set_alarm(place, self._clock.now(), after_fault=False)

    def announce(self, tables: Iterable[Table]) -> None:
        """Time and show tables that another service's transaction has changed."""
        for table in tables:
            self._set_alarm(table.place, table.wakes_at, after_fault=False)
            self.on_change(table)

    def moment(self) -> Moment:
        return Moment(self._clock.now(), self._awake_since, self._new_secret)

    @contextmanager
    def rechecking(self, guild_id: int) -> Iterator[None]:
        """Around another service's write to tables: if it may have landed unheard, show them."""
        try:
            yield
        except (Uncertain, asyncio.CancelledError):
            soon = self._clock.now() + RECHECK_SECONDS
            for alarm in list(self._alarms.values()):
                if alarm.place.guild_id == guild_id:
                    self._set_alarm(alarm.place, soon, after_fault=True)
            raise

    async def _change(
        self, place: Place, act: Callable[[Dealer], Awaitable[T]], language: str | None = None
    ) -> tuple[Table, T]:
        """Load, act and save as one transaction. Given a `language`, a table may be created."""
        moment = self.moment()

        async def work(tx: Tx) -> tuple[Table, T]:
            table = await find_table(tx, place)
            if table is None:
                if language is None:
                    raise Refusal("stale")
                await register_guild(tx, place.guild_id)
                table = Table(place, language, moment.new_secret())
            dealer = dealer_for(tx, table, moment)
            result = await act(dealer)
            return await dealer.save(), result

        try:
            table, result = await self._db.write(place.guild_id, work, quick=True)
        except Refusal:
            raise
        except BaseException:
            # A cancelled or unanswered commit may have landed, and then it needs its timer.
            self._set_alarm(place, self._clock.now() + RECHECK_SECONDS, after_fault=True)
            raise
        self._set_alarm(table.place, table.wakes_at, after_fault=False)
        return table, result

    def _set_alarm(self, place: Place, at: float | None, *, after_fault: bool) -> None:
        """Alarms only ever move earlier. One that rings too soon is simply set again."""
        if at is None:
            return
        earlier = self._alarms.get(place.channel_id)
        if earlier:
            after_fault = after_fault or earlier.after_fault
        soonest = min(at, earlier.at) if earlier else at
        self._alarms[place.channel_id] = _Alarm(place, soonest, after_fault)
        if earlier is None or at < earlier.at:
            self._scheduler.later(place.channel_id, at - self._clock.now(), self._ring, place)

    async def _ring(self, place: Place) -> None:
        alarm = self._alarms.pop(place.channel_id, None)
        await self._wake(place, after_fault=bool(alarm and alarm.after_fault))

    async def _wake(self, place: Place, *, after_fault: bool) -> None:
        moment = self.moment()
        could_not_move = after_fault or not self.is_reachable(place.guild_id)

        async def work(tx: Tx) -> tuple[Table | None, bool]:
            table = await find_table(tx, place)
            if table is None:
                return None, False
            deadline = table.deadline
            dealer = dealer_for(tx, table, moment)
            is_due = table.wakes_at is not None and table.wakes_at <= moment.now + EARLY_SECONDS
            if not is_due and table.deadline == deadline:
                return table, False
            if is_due:
                await _time_is_up(dealer, could_not_move)
            return await dealer.save(), deadline is not None

        try:
            table, has_changed = await self._db.write(place.guild_id, work, quick=True)
        except BaseException as error:
            self._set_alarm(place, self._clock.now() + RETRY_SECONDS, after_fault=True)
            if not isinstance(error, StoreError):
                raise
            log.warning("The table in channel %d must wait. %s", place.channel_id, error)
            return
        if table:
            self._set_alarm(table.place, table.wakes_at, after_fault=False)
            if has_changed or after_fault:
                self.on_change(table)


async def _time_is_up(dealer: Dealer, could_not_move: bool) -> None:
    if not dealer.table.is_live:
        await dealer.end_shoe()
    elif could_not_move:
        dealer.start_clock()
    elif dealer.table.open_round:
        await dealer.time_out()
    else:
        await betting.close_window(dealer)
