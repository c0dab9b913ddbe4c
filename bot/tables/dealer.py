"""The dealer runs a table's rounds: cards and the chips they move, in one transaction."""

import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from bot.bank.ledger import Kind, Ledger
from bot.game.cards import count_by_points
from bot.game.hand import Action
from bot.game.payout import settle
from bot.game.record import Record
from bot.game.round import Move, Phase, Round, deal, play
from bot.game.shoe import Shoe
from bot.history.round_log import RoundLog
from bot.history.rounds import keep_shoe
from bot.refusal import Refusal
from bot.settings.layers import load_settings
from bot.store.base import Tx
from bot.tables.purse import Purse, WalletPurse
from bot.tables.storage import save_table
from bot.tables.table import SHOE_IDLE_SECONDS, Phrase, Table

MAX_PHRASE = 64
MAX_PHRASES = 20


class Moment(NamedTuple):
    """All that a transaction knows of the world outside the database."""

    now: float
    awake_since: float
    """Since when the bot has been there to take moves."""
    new_secret: Callable[[], str]


class Dealer:
    def __init__(self, tx: Tx, table: Table, purse: Purse, moment: Moment) -> None:
        self.tx = tx
        self.table = table
        self.now = moment.now
        self.purse = purse
        self._new_secret = moment.new_secret
        if table.awake_since != moment.awake_since:
            table.awake_since = moment.awake_since
            if table.is_live:
                self.start_clock()  # nobody is stood because the bot was down

    async def save(self) -> Table:
        """Store the table, with fresh balances for the buttons of those who are to move."""
        if state := self.table.open_round:
            for seat in state.to_move:
                player = self.table.players[seat]
                player.balance = await self.purse.balance(player.user_id)
        await save_table(self.tx, self.table)
        return self.table

    def start_clock(self) -> None:
        table, settings = self.table, self.table.settings
        if not table.open_round:
            seconds = settings.bet_seconds
        elif len(table.players) > 1 or table.bets:
            seconds = settings.turn_seconds
        else:
            seconds = settings.solo_seconds
        table.deadline = self.now + seconds

    async def deal(self) -> None:
        """Deal to those who have bet. The caller has brought the settings up to date."""
        table, rules = self.table, self.table.settings.rules
        shoe = await self._shoe_for(len(table.bets))
        table.number += 1
        table.players, table.bets, table.left = table.bets, [], []
        table.invited = table.voided = False
        state = deal(rules, [player.bet for player in table.players], shoe.draw)
        table.round_log = RoundLog(
            Record.of(state), shoe.commitment, count_by_points(shoe.remaining())
        )
        await self._go_on(state)

    def seat_to_move(self, user_id: int, number: int, step: int | None) -> tuple[Round, int]:
        """Check a click against the round and step on its button.

        The buttons against an ace carry no step, so one player's click never spoils another's.
        """
        state = self.table.open_round
        if state is None or number != self.table.number:
            raise Refusal("stale")
        if not (state.phase is Phase.ACE if step is None else step == len(state.moves)):
            raise Refusal("stale")
        seat = self.table.seat_of(user_id)
        if seat is None:
            raise Refusal("not_seated")
        if seat not in state.to_move:
            raise Refusal("nothing_to_decide" if state.phase is Phase.ACE else "not_your_turn")
        return state, seat

    async def move(self, move: Move, *, timed_out: bool = False) -> None:
        table, round_log, shoe = self.table, self.table.round_log, self.table.shoe
        assert round_log
        assert shoe
        before = round_log.round
        after = play(before, move, shoe.draw)
        user_id = table.players[move.seat].user_id
        step = len(before.moves)
        if timed_out:
            round_log.timed_out += (step,)
        if await self.purse.balance(user_id) < before.seats[move.seat].bet:
            round_log.short_of_chips += (step,)
        if added := after.seats[move.seat].staked - before.seats[move.seat].staked:
            await self.purse.stake(user_id, added, Kind(move.action), self._key(step))
        if after.phase is Phase.ACE:
            round_log.advance(after)  # the others' clock runs on
        else:
            await self._go_on(after)

    async def time_out(self) -> None:
        """Whoever is being waited for stands, or declines."""
        state = self.table.open_round
        assert state
        action = Action.DECLINE if state.phase is Phase.ACE else Action.STAND
        for seat in state.to_move:
            await self.move(Move(seat, action), timed_out=True)

    async def _go_on(self, state: Round) -> None:
        assert self.table.round_log
        self.table.round_log.advance(state)
        if state.is_over:
            await self._settle(self.table.round_log)
        else:
            self.start_clock()

    async def _settle(self, round_log: RoundLog) -> None:
        table, state = self.table, round_log.round
        await self.purse.settle(table, settle(state), self._key("end"))
        for player in table.players:
            player.balance = await self.purse.balance(player.user_id)
        shoe = self._put_away(state)
        if shoe.is_spent(state.rules.penetration, seats=1):
            await self.end_shoe()
        if table.bets:
            # Always a window, even if everyone has bet: the results must be seen first.
            table.settings = await load_settings(self.tx, table.place)
            self.start_clock()

    async def void(self) -> int:
        """Return every stake at the table, dealt or not, and give their sum."""
        table, returned = self.table, await self.return_bets()
        if state := table.open_round:
            for player, seat in zip(table.players, state.seats, strict=True):
                await self.purse.stake(player.user_id, -seat.staked, Kind.REFUND, self._key("end"))
                returned += seat.staked
            self._put_away(state)
            await self.end_shoe()  # its unseen hole card would throw off every count
        if returned:
            table.round_log, table.players, table.left, table.voided = None, [], [], True
        table.deadline, table.invited = None, False
        return returned

    async def return_bets(self, only: int | None = None) -> int:
        """Give back the undealt bets, or those of one member."""
        returned = [bet for bet in self.table.bets if only in (None, bet.user_id)]
        for bet in returned:
            self.table.bets.remove(bet)
            key = self._key(f"undealt-{self.table.version}")
            await self.purse.stake(bet.user_id, -bet.bet, Kind.REFUND, key)
        return sum(bet.bet for bet in returned)

    def _put_away(self, state: Round) -> Shoe:
        table = self.table
        assert table.shoe
        table.shoe.position += len(state.cards)
        table.ended_at, table.deadline = self.now, None
        return table.shoe

    def _key(self, step: int | str) -> str:
        return f"{self.table.place.channel_id}:{self.table.number}:{step}"

    async def _shoe_for(self, seats: int) -> Shoe:
        table, rules = self.table, self.table.settings.rules
        if table.shoe and (
            table.shoe_is_retired
            or table.shoe.decks != rules.decks
            or table.shoe.is_spent(rules.penetration, seats)
            or self.now - table.ended_at >= SHOE_IDLE_SECONDS
        ):
            await self.end_shoe()
        if table.shoe is None:
            salt = "\n".join(phrase.text for phrase in table.phrases)
            table.shoe = Shoe(table.next_secret, salt, rules.decks)
            table.next_secret, table.phrases = self._new_secret(), []
        return table.shoe

    async def end_shoe(self) -> None:
        """Reveal the shoe's secret. Never call this under a round that is to go on."""
        if self.table.shoe:
            await keep_shoe(self.tx, self.table.place, self.table.shoe, int(self.now))
            self.table.shoe, self.table.shoe_is_retired = None, False

    def add_phrase(self, user_id: int, typed: str) -> None:
        # What the channel is shown must be exactly what goes into the salt.
        text = " ".join(unicodedata.normalize("NFC", typed).split())
        if not 0 < len(text) <= MAX_PHRASE or not text.isprintable() or "`" in text:
            raise Refusal("phrase_unfit", most=MAX_PHRASE)
        if any(phrase.user_id == user_id for phrase in self.table.phrases):
            raise Refusal("phrase_given")
        if len(self.table.phrases) >= MAX_PHRASES:
            raise Refusal("phrases_full", most=MAX_PHRASES)
        self.table.phrases.append(Phrase(user_id, text))


def dealer_for(tx: Tx, table: Table, moment: Moment) -> Dealer:
    """A dealer with the purse that this table plays from."""
    return Dealer(tx, table, WalletPurse(Ledger(tx, moment.now), table.place.guild_id), moment)
