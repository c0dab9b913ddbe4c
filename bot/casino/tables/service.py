"""What members do at tables. Each request loads, changes and saves them in one transaction."""

import secrets
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from bot.casino.bank.amounts import Amount
from bot.casino.bank.wallet import Wallet, update_wallet
from bot.casino.settings.layers import Settings
from bot.casino.tables import phrases, storage, window
from bot.casino.tables.betting import Bet, Seating, bring_hand_down, place_bet
from bot.casino.tables.channel import ChannelTables
from bot.casino.tables.dealer import Dealer, MayExchange, Moment, Step, dealer_for
from bot.casino.tables.points import Scorer
from bot.casino.tables.sealed_bets import is_still_in, stack_to_bet, tournament_table
from bot.casino.tables.table import SHARED, Table, TableKey
from bot.clock import SteadyTime, after
from bot.game.hand import Action
from bot.game.round import Move, Round
from bot.game.shoe import SECRET_BYTES
from bot.refusal import Refusal
from bot.runtime.caller import Caller, Place
from bot.store.base import T, Tx
from bot.store.service import Service, reads


class Bankroll(NamedTuple):
    """What a member has to bet with in a channel."""

    wallet: Wallet
    placed: int
    """Their undealt bet, which a new one would replace."""
    settings: Settings


def _random_secret() -> str:
    return secrets.token_hex(SECRET_BYTES)


def _key(place: Place, slot: int) -> TableKey:
    return TableKey(place.guild_id, place.channel_id, slot)


def _require_offered(state: Round, seat: int, action: Action) -> None:
    """A group's table has the buttons for both of the offers against an ace."""
    offered = state.actions(seat)
    if action not in offered:
        offers = {Action.INSURE, Action.EVEN_MONEY}
        is_other_offer = action in offers and not offers.isdisjoint(offered)
        raise Refusal("other_offer" if is_other_offer else "illegal_move")


@dataclass
class Tables(Service):
    new_secret: Callable[[], str] = _random_secret
    may_exchange: MayExchange | None = None
    scorer: Scorer | None = None

    def __post_init__(self) -> None:
        self._started_at = self.clock.steady()
        self._resumed_at: dict[int, SteadyTime] = {}

    async def find(self, place: Place, slot: int = SHARED) -> Table | None:
        return await self.db.read(lambda tx: storage.find_table(tx, _key(place, slot)))

    @reads
    async def current(self, tx: Tx, caller: Caller) -> Table | None:
        """Where the member plays: their solo table, or else the channel's."""
        dealer = (await ChannelTables.load(tx, caller, self.moment())).current
        return dealer.table if dealer else None

    @reads
    async def bankroll(self, tx: Tx, caller: Caller, slot: int | None = None) -> Bankroll:
        """What the member can bet in `slot`, or by typing. Refuses if they cannot bet there."""
        channel = await ChannelTables.load(tx, caller, self.moment())
        if entered := tournament_table(channel, slot):
            _, wallet = await stack_to_bet(entered, caller.member.id, channel.now)
            return Bankroll(wallet, 0, entered.table.settings)
        waiting = channel.shared and channel.shared.table.bet_of(caller.member.id)
        placed = waiting.bet if waiting else 0
        return Bankroll(await channel.require_may_play(), placed, channel.settings)

    @reads
    async def open_hand(self, tx: Tx, caller: Caller) -> Table | None:
        """The table at which the member has a hand to play."""
        dealer = (await ChannelTables.load(tx, caller, self.moment())).with_open_hand
        return dealer.table if dealer else None

    async def is_sent_solo(self, caller: Caller) -> bool:
        """Whether the member's bets at the channel's table are being dealt solo."""
        table = await self.find(caller.place)
        return bool(table and table.timers.sends_solo_until(caller.member.id, self.clock.steady()))

    async def bet(self, caller: Caller, bet: Bet) -> tuple[Table, Seating]:
        """Gives the table that the bet went to."""
        return await self._in_channel(caller, lambda channel: place_bet(channel, bet))

    async def open(self, caller: Caller) -> Table:
        """Open a window at the channel's table; or if it is in play, bring it down.

        A member who has a hand open, a bet waiting or a stack is given that table instead.
        """

        async def act(channel: ChannelTables) -> Table:
            user_id, busy, entered = caller.member.id, channel.with_open_hand, channel.in_tournament
            if entered and is_still_in(entered.table, user_id) and busy in (None, entered):
                return entered.table
            await channel.require_may_play()
            if busy:
                return await bring_hand_down(busy)
            await channel.stop_solo()
            dealer = await channel.open(SHARED)
            if not dealer.table.is_live:
                window.open_window(dealer, caller.language)
            elif dealer.table.has_stake(user_id) or not window.bring_down(dealer):
                return dealer.table
            return await dealer.save()

        return await self._in_channel(caller, act)

    async def leave(self, caller: Caller) -> tuple[Table, int]:
        """Leave the channel's table. Gives the table, and the undealt bet that came back."""

        async def act(channel: ChannelTables) -> tuple[Table, int]:
            dealer, user_id = channel.shared, caller.member.id
            if dealer is None or not window.is_waiting_for(dealer, user_id):
                raise Refusal("hand_open" if channel.with_open_hand else "nothing_to_leave")
            returned = await window.withdraw(dealer, user_id, caller.request)
            return await dealer.save(), returned

        return await self._in_channel(caller, act)

    async def add_phrase(self, caller: Caller, text: str) -> Table:
        async def act(channel: ChannelTables) -> Table:
            if (dealer := channel.current) is None:
                raise Refusal("phrase_too_early")
            await channel.require_may_play()
            phrases.add_phrase(dealer.table, caller.member.id, text)
            await phrases.note_newest(dealer.tx, dealer.table, int(self.clock.now()))
            return await dealer.save()

        return await self._in_channel(caller, act)

    async def switch_coach_line(self, caller: Caller) -> bool:
        """Turn the coach's line under results on or off. Gives whether it is now on."""

        async def act(channel: ChannelTables) -> bool:
            wallet = await channel.wallet()
            await update_wallet(channel.tx, wallet, wants_coach=1 - wallet.wants_coach)
            return bool(wallet.wants_coach)

        return await self._in_channel(caller, act)

    async def deal(self, caller: Caller, number: int) -> Table:
        return await self._at_table(
            _key(caller.place, SHARED),
            lambda dealer: window.deal_now(dealer, caller.member.id, number),
        )

    async def move(
        self,
        caller: Caller,
        number: int,
        step: Step,
        action: Action,
        insurance: Amount | None = None,
        *,
        slot: int = SHARED,
    ) -> Table:
        """With no amount, insurance is for half the bet, or what the wallet allows."""

        async def act(dealer: Dealer) -> None:
            state, seat = dealer.seat_to_move(caller.member.id, number, step)
            _require_offered(state, seat, action)
            amount = 0
            if action is Action.INSURE:
                player, staked = dealer.table.players[seat], state.seats[seat].staked
                can_stake = await dealer.purse.can_stake(player, staked)
                most = min(state.max_insurance(seat), max(1, can_stake))
                amount = insurance if isinstance(insurance, int) else most
            await dealer.move(Move(seat, action, amount))

        return await self._at_table(_key(caller.place, slot), act)

    async def note_hint(self, caller: Caller, number: int, slot: int = SHARED) -> None:
        """Call before showing a Hint, which costs the hand a point. Refuses if the hand is over."""

        async def work(tx: Tx) -> None:
            table = await storage.find_table(tx, _key(caller.place, slot))
            if not (table and table.number == number and table.is_playing(caller.member.id)):
                raise Refusal("stale")
            seat, round_log = table.seat_of(caller.member.id), table.round_log
            assert round_log
            assert seat is not None
            if seat not in round_log.hinted:
                round_log.hinted += (seat,)
                await storage.save_unseen_change(tx, table)

        await self.db.write(caller.guild_id, work, quick=True)

    @reads
    async def insurable(self, tx: Tx, caller: Caller, number: int, slot: int = SHARED) -> int:
        """The most that the member may insure for, or the refusal that insuring would get."""
        dealer = await self._dealer(tx, _key(caller.place, slot), self.moment())
        state, seat = dealer.seat_to_move(caller.member.id, number, None)
        _require_offered(state, seat, Action.INSURE)
        return state.max_insurance(seat)

    async def shown_late(self, key: TableKey, asked_in: Mapping[int, int]) -> None:
        """These seats' decisions have only now reached Discord, so their time runs from now."""

        async def act(dealer: Dealer) -> None:
            for seat, player in enumerate(dealer.table.players):
                if asked_in.get(seat) == player.asked_in:
                    player.turn_since = after(player.turn_since, dealer.steady - player.since)
                    player.since = dealer.steady

        await self._at_table(key, act)

    async def extend_window(self, key: TableKey) -> None:
        """Discord has yet to show somebody that it is their time to bet."""

        async def act(dealer: Dealer) -> None:
            if dealer.table.is_live and not dealer.table.open_round:
                dealer.start_clocks()

        await self._at_table(key, act)

    async def remember_messages(self, guild_id: int, messages: Mapping[TableKey, int]) -> None:
        await self.db.write(guild_id, lambda tx: storage.save_message_ids(tx, messages), quick=True)

    def pause_ended(self, guild_id: int) -> None:
        """The server has had to wait, so each of its tables' clocks starts again when next read."""
        self._resumed_at = self._resumed_at | {guild_id: self.clock.steady()}

    async def wind_up(self, guild_id: int, channel_id: int | None = None) -> None:
        """A channel, or a whole server, is gone: play out its hands and return undealt bets."""

        async def finish(key: TableKey, tx: Tx) -> None:
            if table := await storage.find_table(tx, key):
                dealer = dealer_for(tx, table, moment)
                await dealer.return_bets()
                while table.open_round:
                    await dealer.time_out()
                await window.close_window(dealer)
                await dealer.close()

        moment = self.moment()
        for table in await self.db.read(lambda tx: storage.unclosed_tables(tx, guild_id)):
            if channel_id in (None, table.place.channel_id, table.place.parent_id):
                await self.db.write(guild_id, partial(finish, table.key), quick=True)

    def moment(self) -> Moment:
        clock = self.clock
        return Moment(
            clock.now(),
            clock.steady(),
            self._started_at,
            self._resumed_at,
            self.new_secret,
            self.may_exchange,
            self.scorer,
        )

    async def _dealer(self, tx: Tx, key: TableKey, moment: Moment) -> Dealer:
        table = await storage.find_table(tx, key)
        if table is None:
            raise Refusal("stale")
        return dealer_for(tx, table, moment)

    async def _at_table(self, key: TableKey, act: Callable[[Dealer], Awaitable[None]]) -> Table:
        moment = self.moment()

        async def work(tx: Tx) -> Table:
            dealer = await self._dealer(tx, key, moment)
            await act(dealer)
            return await dealer.save()

        return await self.db.write(key.guild_id, work, quick=True)

    async def _in_channel(self, caller: Caller, act: Callable[[ChannelTables], Awaitable[T]]) -> T:
        moment = self.moment()

        async def work(tx: Tx) -> T:
            channel = await ChannelTables.load(tx, caller, moment)
            result = await act(channel)
            await channel.save_clocks()
            return result

        return await self.db.write(caller.guild_id, work, quick=True)
