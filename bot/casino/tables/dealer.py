"""The dealer runs a table's rounds: cards and the chips they move, in one transaction."""

from collections.abc import Awaitable, Callable, Mapping
from typing import NamedTuple, TypeAlias

from bot.casino.bank.ledger import Kind
from bot.casino.bank.wallet import Wallet
from bot.casino.history.round_log import RoundLog
from bot.casino.history.rounds import SettledRound, keep_shoe
from bot.casino.settings.layers import load_settings
from bot.casino.tables.display import BLACKJACK_TOTAL, LastHand, LeftOut, LeftOutReason
from bot.casino.tables.points import Scorer, scores_until
from bot.casino.tables.purse import Purse, purse_for
from bot.casino.tables.storage import delete_table, save_table, tables_naming
from bot.casino.tables.table import IDLE_SECONDS, SHARED, Player, Table
from bot.casino.tables.timers import SENT_SOLO_SECONDS, Timeouts
from bot.clock import NEVER, SteadyTime, WallTime, after
from bot.game.cards import count_by_points
from bot.game.hand import Action, Hand
from bot.game.record import Record
from bot.game.round import Move, Phase, Round, deal, play
from bot.game.shoe import Shoe
from bot.refusal import Refusal
from bot.store.base import Tx

MENTION_AFTER_SECONDS = 10
GLANCE_SECONDS = 3
"""How long a result stays when the next round has nobody to wait for."""
SEAT_STEP_RANGE = 16
"""A button's id has room for each seat's count of moves only modulo this."""

Step: TypeAlias = int | tuple[int, ...] | None
"""How far the round had got on the message that was clicked.

A step is the number of moves made; or where seats play at once, each seat's own number, so that one
player's click never spoils another's. Against an ace there is one decision each, and no step.
"""


def seat_steps(state: Round) -> tuple[int, ...]:
    movers = [move.seat for move in state.moves]
    return tuple(movers.count(seat) % SEAT_STEP_RANGE for seat in range(len(state.seats)))


def _total(hand: Hand) -> int:
    return BLACKJACK_TOTAL if hand.is_blackjack else hand.total.points


def ledger_key(table: Table, step: int | str) -> str:
    """A solo or tournament table's slot is used again, so its commitment names it instead."""
    commitment = table.round_log.commitment if table.round_log else table.next_commitment
    name = table.place.channel_id if table.slot == SHARED else commitment[:16]
    return f"{name}:{table.number}:{step}"


MayExchange: TypeAlias = Callable[[Tx, int, int, WallTime], Awaitable[bool]]
"""Given a server's id, a member's id and the time, tells whether they may buy chips with cash."""


class Moment(NamedTuple):
    """All that a transaction knows of the world outside the database."""

    now: WallTime
    """For what is recorded, and for wallets' claims and breaks."""
    steady: SteadyTime
    """For a table's own timers."""
    started_at: SteadyTime
    resumed_at: Mapping[int, SteadyTime]
    """For servers that have had to wait since the start: when they could play again."""
    new_secret: Callable[[], str]
    may_exchange: MayExchange | None = None
    """None in a bot without an exchange."""
    scorer: Scorer | None = None
    """None on the command line, where no round is played."""


class Dealer:
    def __init__(self, tx: Tx, table: Table, purse: Purse, moment: Moment) -> None:
        self.tx = tx
        self.table = table
        self.purse = purse
        self.steady = moment.steady
        self.has_unsaved_clocks = False
        self._moment = moment
        awake_since = moment.resumed_at.get(table.place.guild_id, moment.started_at)
        if table.timers.awake_since != awake_since:
            table.display.was_interrupted = table.has_company and bool(
                table.is_live or table.tournament
            )
            table.display.was_interrupted &= table.timers.awake_since > 0
            table.timers.awake_since = awake_since
            if table.is_live:
                self.start_clocks()  # nobody is stood because the bot was down
                self.has_unsaved_clocks = True

    async def save(self, *, is_minor: bool = False) -> Table:
        """Store the table, with the deadline and fresh balances of those who are to move."""
        if state := self.table.open_round:
            for seat in state.to_move:
                player = self.table.players[seat]
                player.balance = await self.purse.balance(player.user_id)
                can_stake = await self.purse.can_stake(player, state.seats[seat].staked)
                player.out_of_share = player.balance - can_stake
                player.was_short |= can_stake < player.bet
            self._set_deadline(state)
        is_minor &= not self.has_unsaved_clocks
        self.has_unsaved_clocks = False
        if not is_minor:
            self.table.timers.changed_at = self.steady
        await save_table(self.tx, self.table, is_minor=is_minor)
        return self.table

    def start_clocks(self) -> None:
        """Give the betting window, or every seat that is to move, its whole time."""
        table = self.table
        if state := table.open_round:
            for seat in state.to_move:
                table.players[seat].since = table.players[seat].turn_since = self.steady
            table.timers.hurried_since = NEVER
            self._set_deadline(state)
        else:
            table.timers.deadline = after(self.steady, table.settings.bet_seconds)

    def _set_deadline(self, state: Round) -> None:
        self.table.timers.deadline = min(map(self.table.deadline_of, state.to_move))

    def move_to_new_message(self, *, leave_buttons: bool = False) -> None:
        """Call before the change that the new message is for."""
        if not leave_buttons:
            self.table.leave_copy_behind()
        self.table.display.move_to_new_message()

    def follow_chat(self) -> None:
        """Call before a deal that needs a new message only if the table's own is buried."""
        self.table.leave_copy_behind()

    async def deal(self) -> None:
        """Deal to those who have bet. The caller has brought the settings up to date."""
        table, settings = self.table, self.table.settings
        if not table.tournament:
            await self._fill_seats()
        if not table.bets:
            table.timers.deadline, table.invited = None, False
            return
        shoe = await self._shoe_for(len(table.bets))
        table.display.last_round = self._last_round()
        table.number += 1
        table.players, table.bets, table.left = table.bets, [], []
        table.invited = table.display.voided = False
        table.display.follow_players(player.language for player in table.players)
        table.timers.hurried_since = NEVER
        for player in table.players:
            has_waited = 0 < player.since < self.steady - MENTION_AFTER_SECONDS
            player.is_mentioned = has_waited or table.display.was_interrupted
        table.display.was_interrupted = False
        bets = [player.bet for player in table.players]
        at_once = len(bets) > 1 and not settings.seat_order
        state = deal(settings.rules, bets, shoe.draw, at_once=at_once)
        unseen = count_by_points(shoe.remaining())
        table.round_log = RoundLog(Record.of(state), shoe.commitment, unseen)
        await self._keep_order_of_deals(table.round_log)
        await self._go_on(None, state)

    async def _keep_order_of_deals(self, round_log: RoundLog) -> None:
        """Whether a hand is one of the daily ten is fixed before its cards are seen.

        Otherwise a member could open many tables, and finish the best hands first.
        """
        table, now = self.table, int(self._moment.now)
        for seat, player in enumerate(table.players):
            wallet = await self.purse.wallet(player.user_id)
            if not (wallet and wallet.held > player.bet):
                continue
            may_score = [
                other.round_log.may_score(their_seat, now)
                for other in await tables_naming(self.tx, wallet.guild_id, wallet.user_id)
                if other.key != table.key and other.open_round and not other.tournament
                if other.round_log and (their_seat := other.seat_of(wallet.user_id)) is not None
            ]
            if may_score:
                round_log.scores_until[seat] = scores_until(
                    wallet, sum(may_score), table.settings.time_zone, now
                )

    async def _fill_seats(self) -> None:
        """Return the bets that the settings no longer allow, and note who is left out."""
        table, settings = self.table, self.table.settings
        awaited = table.awaited(self.steady) if table.is_live and not table.invited else []
        table.display.left_out, taken = [], 0
        for bet in list(table.bets):
            is_allowed = settings.min_bet <= bet.bet <= settings.max_bet
            if is_allowed and taken < settings.seats:
                taken += 1
                continue
            reason = LeftOutReason.FULL if is_allowed else LeftOutReason.LIMITS
            returned = await self.return_bets(bet.user_id, self._key(f"unfit-{table.version}"))
            table.display.left_out.append(LeftOut(bet.user_id, bet.name, reason, returned))
        had_time_left = (
            table.timers.deadline is not None and round(table.timers.deadline - self.steady) > 0
        )
        if taken == settings.seats or (taken and had_time_left):
            reason = LeftOutReason.FULL if taken == settings.seats else LeftOutReason.EARLY
            table.display.left_out += [LeftOut(each.user_id, each.name, reason) for each in awaited]
        order = {player.user_id: seat for seat, player in enumerate(table.players)}
        table.bets.sort(key=lambda bet: order.get(bet.user_id, len(order)))

    def _last_round(self) -> list[LastHand]:
        """A betting window ends by itself, so it also keeps the results of those who sit out."""
        table = self.table
        if not table.round_log:
            return []
        state, keeps_all = table.round_log.round, table.is_live and not table.invited
        dealers = _total(Hand(state.dealer, 0))
        return [
            LastHand(player.user_id, player.name, tuple(map(_total, seat.hands)), dealers, paid.net)
            for player, seat, paid in zip(
                table.players, state.seats, table.round_log.results, strict=True
            )
            if keeps_all or table.bet_of(player.user_id)
        ]

    def seat_to_move(self, user_id: int, number: int, step: Step) -> tuple[Round, int]:
        """Check a click against the round and the step that its message showed."""
        state = self.table.open_round
        if state is None or number != self.table.number:
            raise Refusal("stale")
        is_on_ace = state.phase is Phase.ACE
        if not (step == len(state.moves) if isinstance(step, int) else is_on_ace == (step is None)):
            raise Refusal("stale")
        seat = self.table.seat_of(user_id)
        if seat is None and (waiting := self.table.bet_of(user_id)):
            raise Refusal("seated_next", bet=waiting.bet)
        if seat is None:
            raise Refusal("not_at_this_table" if self.table.tournament else "not_seated")
        if isinstance(step, tuple) and step and step[seat] != seat_steps(state)[seat]:
            raise Refusal("stale")
        if seat not in state.to_move:
            if is_on_ace:
                raise Refusal("no_move")
            raise Refusal("not_your_turn" if state.has_play_left(seat) else "hand_finished")
        return state, seat

    async def move(self, move: Move, *, timed_out: bool = False) -> None:
        table, round_log, shoe = self.table, self.table.round_log, self.table.shoe
        assert round_log
        assert shoe
        before = round_log.round
        state = play(before, move, shoe.draw)
        player, step = table.players[move.seat], len(before.moves)
        if timed_out:
            round_log.timed_out += (step,)
        if table.tournament:
            player.is_away = timed_out
        staked = before.seats[move.seat].staked
        # `was_short` counts too: the player may have followed a hint given before chips came in.
        if player.was_short or await self.purse.can_stake(player, staked) < player.bet:
            round_log.short_of_chips += (step,)
        player.was_short = False
        if (now_staked := state.seats[move.seat].staked) != staked:
            await self._change_stake(player, staked, now_staked, Kind(move.action), self._key(step))
        await self._go_on(before, state)

    async def _change_stake(self, player: Player, old: int, new: int, kind: Kind, key: str) -> None:
        bought = player.share.of_stake(new) - player.share.of_stake(old)
        await self.purse.stake(player.user_id, new - old, kind, key, bought)

    async def time_out(self, by: SteadyTime | None = None) -> None:
        """Decline or stand for every seat that is to move, or for those whose time is up `by`."""
        table, state = self.table, self.table.open_round
        assert state
        phase, action = state.phase, Action.DECLINE if state.phase is Phase.ACE else Action.STAND
        for seat in [seat for seat in state.to_move if by is None or table.deadline_of(seat) <= by]:
            while (state := table.open_round) and state.phase is phase and seat in state.to_move:
                await self.move(Move(seat, action), timed_out=True)

    async def _go_on(self, before: Round | None, state: Round) -> None:
        table = self.table
        assert table.round_log
        table.round_log.advance(state)
        if state.is_over:
            await self._settle(table.round_log)
            return
        already_asked = before.to_move if before and before.phase is state.phase else ()
        for seat in state.to_move:
            player = table.players[seat]
            if seat not in already_asked:
                player.turn_since = self.steady
            if seat not in already_asked or seat == state.moves[-1].seat:
                player.since, player.asked_in = self.steady, table.version + 1

    async def _settle(self, round_log: RoundLog) -> None:
        table, state = self.table, round_log.round
        if settled := await self.purse.settle(table, round_log.results, self._key("end")):
            await self._score(round_log, settled)
        for player in table.players:
            await self.read_balance(player)
        self._count_timeouts(round_log)
        shoe = self._put_away(state)
        if table.shoe_is_retired or shoe.is_spent(state.rules.penetration, seats=1):
            await self.end_shoe()
        if table.bets:
            # Always a window, so that this round's players see the result and can bet again.
            table.settings = await load_settings(self.tx, table.place)
            self.start_clocks()
            if len(table.bets) >= table.settings.seats or not table.awaited(self.steady):
                table.timers.deadline = after(self.steady, GLANCE_SECONDS)

    async def _score(self, round_log: RoundLog, settled: SettledRound) -> None:
        if scorer := self._moment.scorer:
            zone, now = self.table.settings.time_zone, int(self._moment.now)
            tens = await scorer.score(self.tx, round_log, settled, zone, now)
            for player, ten in zip(self.table.players, tens, strict=True):
                player.ten = ten

    async def read_crown(self, player: Player, wallet: Wallet, zone: str) -> None:
        if scorer := self._moment.scorer:
            player.has_crown = await scorer.has_crown(self.tx, wallet, zone, int(self._moment.now))

    async def read_balance(self, player: Player) -> None:
        """Note what a player whose round is over has left, and how they could get more."""
        ahead = self.table.bet_of(player.user_id)
        player.balance = await self.purse.balance(player.user_id) + (ahead.bet if ahead else 0)
        is_short = player.balance < self.table.settings.min_bet
        place = self.table.place
        player.claim_at = await self.purse.claim_at(player.user_id, place) if is_short else None
        may_exchange = self._moment.may_exchange if is_short and not self.table.tournament else None
        player.may_exchange = may_exchange is not None and await may_exchange(
            self.tx, self.table.place.guild_id, player.user_id, self._moment.now
        )

    def _count_timeouts(self, round_log: RoundLog) -> None:
        table = self.table
        if not (round_log.timed_out or table.timers.timeouts):
            return
        late = {round_log.record.moves[step].seat for step in round_log.timed_out}
        table.timers.timeouts = {
            user_id: timeouts
            for user_id, timeouts in table.timers.timeouts.items()
            if self.steady < timeouts.last_at + SENT_SOLO_SECONDS
        }
        for seat, player in enumerate(table.players):
            in_a_row, _ = table.timers.timeouts.pop(player.user_id, (0, 0))
            if seat in late:
                table.left.append(player.user_id)
                if table.has_company:
                    table.timers.timeouts[player.user_id] = Timeouts(in_a_row + 1, self.steady)

    async def void(self) -> int:
        """Return every stake at the table, dealt or not, and give their sum."""
        table, returned = self.table, await self.return_bets()
        if state := table.open_round:
            for player, seat in zip(table.players, state.seats, strict=True):
                await self._change_stake(player, seat.staked, 0, Kind.REFUND, self._key("end"))
                returned += seat.staked
            self._put_away(state)
            await self.end_shoe()  # its unseen hole card would throw off every count
            table.round_log, table.players, table.left = None, [], []
        table.display.voided, table.display.left_out = returned > 0, []
        table.timers.deadline, table.invited = None, False
        return returned

    async def return_bets(self, only: int | None = None, key: str = "") -> int:
        """Give back the undealt bets, or that of one member."""
        returned = [bet for bet in self.table.bets if only in (None, bet.user_id)]
        key = key or self._key(f"undealt-{self.table.version}")
        for bet in returned:
            self.table.bets.remove(bet)
            await self._change_stake(bet, bet.bet, 0, Kind.REFUND, key)
        return sum(bet.bet for bet in returned)

    async def close(self) -> None:
        """End an idle table's shoe. Only the channel's own table is kept."""
        await self.end_shoe()
        if self.table.slot == SHARED:
            self.table.timers.timeouts, self.table.timers.changed_at = {}, NEVER
            self.table.display.left_out, self.table.display.last_round = [], []
            await self.save(is_minor=True)
        else:
            await delete_table(self.tx, self.table)

    def _put_away(self, state: Round) -> Shoe:
        table = self.table
        assert table.shoe
        table.shoe.position += len(state.cards)
        table.timers.ended_at, table.timers.deadline = self.steady, None
        return table.shoe

    def _key(self, step: int | str) -> str:
        return ledger_key(self.table, step)

    async def _shoe_for(self, seats: int) -> Shoe:
        table, rules = self.table, self.table.settings.rules
        # Even while the exchange is closed, since what bought chips win is cash once it opens.
        is_for_cash = any(bet.share.bought for bet in table.bets)
        if table.shoe and (
            table.shoe.decks != rules.decks
            or table.shoe.is_spent(0 if is_for_cash else rules.penetration, seats)
            or self.steady - table.timers.ended_at >= IDLE_SECONDS
        ):
            await self.end_shoe()
        if table.shoe is None:
            salt = "\n".join(phrase.text for phrase in table.phrases)
            table.shoe = Shoe(table.next_secret, salt, rules.decks)
            table.next_secret, table.phrases = self._moment.new_secret(), []
        return table.shoe

    async def end_shoe(self) -> None:
        """Reveal the shoe's secret. Never call this under a round that is to go on."""
        if self.table.shoe:
            await keep_shoe(self.tx, self.table.place, self.table.shoe, int(self._moment.now))
            self.table.shoe, self.table.shoe_is_retired = None, False


def dealer_for(tx: Tx, table: Table, moment: Moment) -> Dealer:
    return Dealer(tx, table, purse_for(tx, table, moment.now), moment)
