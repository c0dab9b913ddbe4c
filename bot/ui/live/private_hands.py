"""Each member's one private message in a channel, which shows their own part of a table."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from bot.casino.tables.table import Table
from bot.clock import MINUTE, Clock, Scheduler
from bot.features.coach.service import Coach
from bot.refusal import Refusal
from bot.ui.context import Context
from bot.ui.i18n import translator_with
from bot.ui.live.sender import Sender
from bot.ui.live.table_message import HandMessage
from bot.ui.live.tokens import TOKEN_SECONDS, Token
from bot.ui.snowflakes import seconds_between
from bot.ui.views.private_hand import coach_line, stage_of

SWEEP_SECONDS = 30
"""Within the minute that a token outlasts `TOKEN_SECONDS`."""
EDITABLE_SECONDS = 50 * MINUTE
"""Discord limits the edits of a message that is over an hour old, so it is replaced before."""


@dataclass
class PrivateHands:
    sender: Sender
    coach: Coach
    scheduler: Scheduler
    clock: Clock

    def __post_init__(self) -> None:
        self._hands: dict[int, dict[int, HandMessage]] = {}
        """By channel, then by member."""
        self._promised: dict[tuple[int, int], tuple[int, Token, str]] = {}
        """An entrant's receipt, with its token and language, until their hand replaces it."""

    def __len__(self) -> int:
        return sum(map(len, self._hands.values())) + len(self._promised)

    def __iter__(self) -> Iterator[HandMessage]:
        return iter([hand for hands in self._hands.values() for hand in hands.values()])

    def of(self, channel_id: int, user_id: int) -> HandMessage | None:
        hands = self._hands.get(channel_id)
        return hands.get(user_id) if hands else None

    def has_message(self, channel_id: int, message_id: int) -> bool:
        return any(hand.id == message_id for hand in self._hands.get(channel_id, {}).values())

    async def answer(self, ctx: Context, table: Table, note: str) -> HandMessage:
        """On the private message that was clicked, or else on a new one."""
        hand = self._seat(ctx.user_id, table, ctx.tr.language)
        if note and hand.stage == stage_of(table, ctx.user_id):
            hand.note = note
        elif not note:
            hand.note = ""
        hand.is_refused, hand.is_buried, hand.failures = False, False, 0
        self.scheduler.cancel(hand)
        clicked = ctx.message_id if ctx.is_on_private_message else None
        with self.sender.sending(hand, by_token=True):
            if clicked and seconds_between(clicked, ctx.interaction.id) < EDITABLE_SECONDS:
                await ctx.edit_message(self.sender.draw(hand))
                self.sender.keep(hand, clicked, self._token(ctx, clicked))
            elif shown := await ctx.send_private(self.sender.draw(hand)):
                self.sender.keep(hand, shown, self._token(ctx, shown))
        return hand

    def promise(self, ctx: Context, message_id: int) -> None:
        kept = (message_id, self._token(ctx, message_id), ctx.tr.language)
        self._promised[ctx.place.channel_id, ctx.user_id] = kept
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
        channel_id, token = hand.table.place.channel_id, hand.token
        hand.token, hand.is_refused = None, True
        self.scheduler.cancel(hand)
        del self._hands[channel_id][hand.user_id]
        if not self._hands[channel_id]:
            del self._hands[channel_id]
        return token

    def _token(self, ctx: Context, message_id: int) -> Token:
        until = self.clock.steady() + TOKEN_SECONDS
        return Token(ctx.interaction, until, None if ctx.can_edit_answer else message_id)

    def _seat(self, user_id: int, table: Table, language: str) -> HandMessage:
        """The member's hand, which is from now on that table's."""
        channel_id = table.place.channel_id
        if (hand := self.of(channel_id, user_id)) is None:
            hand = HandMessage(table, None, table.version, user_id=user_id)
            self._hands.setdefault(channel_id, {})[user_id] = hand
            self._sweep_later()
        elif hand.table.slot != table.slot:
            hand.table, hand.played, hand.stage, hand.reviewed = table, None, None, 0
            hand.seen, hand.shown = table.version, -1
            hand.has_overlapped |= hand.sending > 0
        hand.language = language
        self._advance(hand, table)
        return hand

    def _call_to(self, table: Table, user_id: int) -> None:
        """An entrant's hand turns to their tournament, unless they have a stake elsewhere."""
        channel_id = table.place.channel_id
        hand, receipt = (
            self.of(channel_id, user_id),
            self._promised.pop((channel_id, user_id), None),
        )
        if hand and (hand.table.slot == table.slot or hand.table.has_stake(user_id)):
            if receipt:  # it speaks of a start to come
                self.scheduler.start(self.sender.delete, receipt[1])
            return
        if receipt:
            hand = self._seat(user_id, table, receipt[2])
            hand.is_refused, hand.failures = False, 0
            self.sender.keep(hand, *receipt[:2])
        elif hand:
            self._seat(user_id, table, hand.language)
        else:
            return
        hand.seen, hand.is_buried = table.version - 1, not table.number

    def _advance(self, hand: HandMessage, table: Table) -> None:
        if table.version < hand.table.version:
            return
        hand.table = table
        for each in (table, table.left_behind, hand.played):
            if each and each.round_log and each.seat_of(hand.user_id) is not None:
                hand.played = each if each is table or not each.open_round else None
                break
        if (stage := stage_of(table, hand.user_id)) != hand.stage:
            hand.stage, hand.due, hand.note = stage, table.version, ""
        played = hand.played
        if played is None or played.open_round:
            hand.coach_line = ""
        elif hand.reviewed != played.number:
            hand.reviewed, hand.coach_line = played.number, ""
            seat = played.seat_of(hand.user_id)
            if seat is not None and played.players[seat].wants_coach and played.settings.hints:
                self.scheduler.start(self._review, hand, played, seat)

    async def _review(self, hand: HandMessage, played: Table, seat: int) -> None:
        """The result does not wait for this, which costs one more edit after a mistake."""
        assert played.round_log
        with suppress(Refusal):  # the coach is busy
            mistakes = await self.coach.mistakes(hand.user_id, played.round_log, seat)
            if mistakes and hand.played and hand.played.number == hand.reviewed == played.number:
                hand.coach_line = coach_line(
                    translator_with(hand.language, played.settings), mistakes
                )
                hand.shown = -1
                hand.has_overlapped |= hand.sending > 0
                self.sender.send_if_behind(hand)

    def _sweep_later(self) -> None:
        if not self.scheduler.is_waiting("hands"):
            self.scheduler.later("hands", SWEEP_SECONDS, self._sweep)

    async def _sweep(self) -> None:
        now = self.clock.steady()
        for hand in self:
            if hand.sending or hand.token_at(now):
                continue
            table = hand.table
            is_in_play = table.has_stake(hand.user_id) or (table.tournament and table.is_live)
            if is_in_play and not table.is_solo:  # it would go on showing a round that has passed
                self.remove(table.place.channel_id, hand.user_id)
            else:
                self.forget(hand)
        self._promised = {key: kept for key, kept in self._promised.items() if now < kept[1].until}
        if len(self):
            self._sweep_later()
