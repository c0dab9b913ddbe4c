"""Each member's one private message in a channel, which shows their own part of a table."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from bot.casino.tables.table import Table
from bot.clock import Clock, Scheduler, after
from bot.features.coach.service import Coach
from bot.features.tournaments.storage import TournamentKey
from bot.refusal import Refusal
from bot.ui.context import Context
from bot.ui.i18n import translator_with
from bot.ui.live.hand_message import HandMessage
from bot.ui.live.message import EDITABLE_SECONDS
from bot.ui.live.receipts import Receipt, Receipts
from bot.ui.live.sender import Sender
from bot.ui.live.tokens import TOKEN_SECONDS, Token
from bot.ui.snowflakes import seconds_between
from bot.ui.views.private_hand import coach_line, stage_of

SWEEP_SECONDS = 30
"""Under the minute by which a token outlasts `TOKEN_SECONDS`, so a sweep can still delete."""


@dataclass
class PrivateHands:
    sender: Sender
    coach: Coach
    scheduler: Scheduler
    clock: Clock

    def __post_init__(self) -> None:
        self._hands: dict[int, dict[int, HandMessage]] = {}
        """By channel, then by member."""
        self.receipts = Receipts(lambda token: self.scheduler.start(self.sender.delete, token))
        self._last_ids: dict[int, int] = {}
        """Of each channel that has hands: its newest message, as of its last interaction."""

    def __len__(self) -> int:
        return sum(map(len, self._hands.values())) + len(self.receipts)

    def __iter__(self) -> Iterator[HandMessage]:
        return iter([hand for hands in self._hands.values() for hand in hands.values()])

    def of(self, channel_id: int, user_id: int) -> HandMessage | None:
        hands = self._hands.get(channel_id)
        return hands.get(user_id) if hands else None

    def has_message(self, channel_id: int, message_id: int) -> bool:
        return any(hand.id == message_id for hand in self._hands.get(channel_id, {}).values())

    def follows(self, table: Table, user_id: int) -> bool:
        """Whether the member has a hand that is being kept up to date with this table."""
        hand = self.of(table.place.channel_id, user_id)
        if hand is None or hand.table.slot != table.slot or hand.is_given_up:
            return False
        return bool(hand.calls or hand.token_at(self.clock.steady()))

    def note_last_message(self, channel_id: int, message_id: int | None) -> None:
        if message_id and channel_id in self._hands:
            self._last_ids[channel_id] = message_id

    def is_at_foot(self, channel_id: int, user_id: int) -> bool:
        """Whether the member's hand is known to have nothing public under it."""
        hand, last_id = self.of(channel_id, user_id), self._last_ids.get(channel_id)
        return bool(hand and hand.id and last_id and last_id <= hand.id)

    async def answer(self, ctx: Context, table: Table, note: str, *, anew: bool) -> None:
        """Show the hand on the private message that was clicked, or else on a new one."""
        hand = self._seat(ctx.user_id, table, ctx.tr.language)
        hand.begin_answer(note, stage_of(table, ctx.user_id))
        self.scheduler.cancel(hand)
        self.note_last_message(table.place.channel_id, ctx.last_message_id)
        clicked = ctx.message_id if ctx.is_on_private_message and not anew else None
        if clicked and clicked < (hand.id or 0):
            clicked = None  # The hand has left that message, which may be about to be deleted.
        with self.sender.sending(hand, by_token=True):
            if clicked and seconds_between(clicked, ctx.interaction.id) < EDITABLE_SECONDS:
                await ctx.edit_message(self.sender.draw(hand))
                self.sender.hand_shown(hand, clicked, self._token(ctx, clicked))
            elif shown := await ctx.send_private(self.sender.draw(hand)):
                self.sender.hand_shown(hand, shown, self._token(ctx, shown))

    def keep_receipt(self, ctx: Context, message_id: int, number: int) -> None:
        """Keep an entrant's receipt, to turn it into their hand when the tournament starts."""
        kept = Receipt(message_id, self._token(ctx, message_id), ctx.tr.language)
        self.receipts.keep(TournamentKey(ctx.guild_id, number), ctx.user_id, kept)
        self._sweep_later()

    def follow(self, table: Table) -> None:
        """Edit those hands of a table that have something new to show."""
        channel_id = table.place.channel_id
        if table.tournament and table.is_live:
            for stack in table.tournament.still_in:
                self._call_to(table, stack.user_id)
        if not (hands := self._hands.get(channel_id)):
            return
        for hand in [hands.get(table.slot)] if table.is_solo else hands.values():
            if hand and hand.table.slot == table.slot:
                self._advance(hand, table)
                self.sender.send_if_behind(hand)

    def remove(self, channel_id: int, user_id: int) -> None:
        if (hand := self.of(channel_id, user_id)) and (token := self.forget(hand)):
            self.scheduler.start(self.sender.delete, token)

    def forget(self, hand: HandMessage) -> Token | None:
        """Stop updating a hand. Gives the token by which its message could be deleted."""
        channel_id, token = hand.table.place.channel_id, hand.close()
        self.scheduler.cancel(hand)
        del self._hands[channel_id][hand.user_id]
        if not self._hands[channel_id]:
            del self._hands[channel_id]
            self._last_ids.pop(channel_id, None)
        return token

    def _token(self, ctx: Context, message_id: int) -> Token:
        until = after(self.clock.steady(), TOKEN_SECONDS)
        return Token(ctx.interaction, until, None if ctx.can_edit_answer else message_id)

    def _seat(self, user_id: int, table: Table, language: str) -> HandMessage:
        """The member's hand, made if need be, and turned to this table."""
        channel_id = table.place.channel_id
        if (hand := self.of(channel_id, user_id)) is None:
            hand = HandMessage(table, None, table.version, user_id=user_id)
            self._hands.setdefault(channel_id, {})[user_id] = hand
            self._sweep_later()
        hand.turn_to(table, language)
        self._advance(hand, table)
        return hand

    def _call_to(self, table: Table, user_id: int) -> None:
        """An entrant's hand turns to their tournament, unless they have a stake elsewhere."""
        channel_id = table.place.channel_id
        hand = self.of(channel_id, user_id)
        assert table.tournament
        key = TournamentKey(table.place.guild_id, table.tournament.number)
        receipt = self.receipts.take(key, user_id)
        is_taken = hand and (hand.table.slot == table.slot or hand.table.has_stake(user_id))
        if receipt and (is_taken or not self._can_be_hand(receipt, channel_id)):
            self.receipts.delete(receipt.token)  # It says that the tournament has yet to start.
            receipt = None
        if is_taken:
            return
        if receipt:
            hand = self._seat(user_id, table, receipt.language)
            hand.try_again()
            self.sender.hand_shown(hand, receipt.message_id, receipt.token)
        elif hand:
            self._seat(user_id, table, hand.language)
        else:
            return
        hand.call_to_tournament(table)

    def _can_be_hand(self, receipt: Receipt, channel_id: int) -> bool:
        token = receipt.token
        return token.interaction.channel_id == channel_id and self.clock.steady() < token.until

    def _advance(self, hand: HandMessage, table: Table) -> None:
        is_dealt_in = table.number > hand.table.number and table.seat_of(hand.user_id) is not None
        ended = hand.advance(table, stage_of(table, hand.user_id))
        if ended or is_dealt_in:
            last_id = self._last_ids.get(table.place.channel_id, 0)
            hand.follow_chat_after_wait(last_id, self.clock.steady())
        if ended:
            seat = ended.seat_of(hand.user_id)
            if seat is not None and ended.players[seat].wants_coach and ended.settings.hints:
                self.scheduler.start(self._review, hand, ended, seat)

    async def _review(self, hand: HandMessage, played: Table, seat: int) -> None:
        """The result does not wait for the coach, so a mistake costs one more edit."""
        assert played.round_log
        with suppress(Refusal):  # The coach is busy.
            if mistakes := await self.coach.mistakes(hand.user_id, played.round_log, seat):
                tr = translator_with(hand.language, played.settings)
                hand.add_coach_line(played.number, coach_line(tr, mistakes))
                self.sender.send_if_behind(hand)

    def _sweep_later(self) -> None:
        if not self.scheduler.is_waiting("hands"):
            self.scheduler.later("hands", SWEEP_SECONDS, self._sweep)

    async def _sweep(self) -> None:
        steady = self.clock.steady()
        for hand in self:
            if hand.calls or hand.token_at(steady):
                continue
            table = hand.table
            is_in_play = table.has_stake(hand.user_id) or (table.tournament and table.is_live)
            if (
                is_in_play and not table.is_solo
            ):  # The hand would be stuck on a round that has passed.
                self.remove(table.place.channel_id, hand.user_id)
            else:
                self.forget(hand)
        self.receipts.sweep(steady)
        if len(self):
            self._sweep_later()
