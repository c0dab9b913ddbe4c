"""Keeps each table's messages showing its newest state: the public one, and its players' hands.

No round depends on it.
"""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

import discord

from bot.casino.tables.service import Tables
from bot.casino.tables.storage import saved_tables
from bot.casino.tables.table import COMPANY_SECONDS, Table, TableKey
from bot.clock import Clock, Scheduler
from bot.features.coach.service import Coach
from bot.runtime.keyed_loop import KeyedLoop
from bot.runtime.telemetry import Telemetry
from bot.store.commits import Commit
from bot.ui.card_emoji import CardEmoji
from bot.ui.context import Context
from bot.ui.discord_errors import Undelivered
from bot.ui.live.fair_time import FairTime
from bot.ui.live.private_hands import EDITABLE_SECONDS, PrivateHands
from bot.ui.live.sender import Sender
from bot.ui.live.table_message import HandMessage, Message, TableMessage
from bot.ui.live.tokens import TOKEN_SECONDS, Token
from bot.ui.screen import Screen
from bot.ui.snowflakes import seconds_between
from bot.ui.views.private_hand import hand_screen
from bot.ui.views.table import final_screen, moved_screen, table_screen

SWEEP_SECONDS = 1


@dataclass
class Presenter:
    client: discord.Client
    tables: Tables
    coach: Coach
    card_emoji: CardEmoji
    clock: Clock
    telemetry: Telemetry

    def __post_init__(self) -> None:
        clock = self.clock
        self._scheduler = scheduler = Scheduler(clock)
        self._messages: dict[TableKey, TableMessage] = {}
        self._storing = KeyedLoop(clock, "Storing server {}'s messages", self._store_ids)
        self._sender = Sender(self.client, scheduler, clock, self.telemetry, self.draw, self._shown)
        self.hands = PrivateHands(self._sender, self.coach, scheduler, clock)
        self._fair_time = FairTime(self.tables, self.hands, scheduler, clock)

    def __len__(self) -> int:
        return len(self._messages) + len(self.hands)

    async def close(self) -> None:
        await self._scheduler.close(grace_seconds=0.5)
        await asyncio.gather(*map(self._storing.run, self._guilds_with_unstored_ids()))
        await self._storing.close(grace_seconds=0.5)

    async def is_newest(self, ctx: Context) -> bool:
        """Whether the clicked message is a hand or its table's own, and not one from further up."""
        clicked, place = ctx.message_id, ctx.place
        if clicked is None:
            return False
        if ctx.is_on_private_message:
            return True
        if message := self._messages.get(
            TableKey(place.guild_id, place.channel_id, ctx.table_slot)
        ):
            return message.is_newest(clicked)
        table = await self.tables.find(place, ctx.table_slot)
        return table is None or clicked >= (table.display.message_id or 0)

    async def answer(self, ctx: Context, table: Table, *, clicked: bool, note: str = "") -> None:
        """Answer on the message that was `clicked`, or else at the foot of the channel.

        There, a member who has company gets their private hand, and one who has none the table.
        """
        is_on_hand = ctx.is_on_private_message
        clicked_id = ctx.message_id if clicked and not is_on_hand else None
        message = self._message(table, ctx, clicked_id)
        if table.is_solo or clicked_id:
            may_publish = True
        else:
            is_watching = table.is_live and not (table.has_stake(ctx.user_id) or table.tournament)
            may_publish = is_watching or not table.has_company
            may_publish &= table.display.has_moved or not is_on_hand
        if may_publish and message.needs_posting and not message.sending:
            was = Message(table, message.id, message.seen, token=message.token)
            with self._sender.sending(message, by_token=True):
                posted = await ctx.send_public(self.draw(message, note), message.pings)
                self._sender.posted(message, posted, was)
                self._keep_token(message, ctx)
                if not table.has_company and table.seat_of(ctx.user_id) is not None:
                    self.hands.remove(table.place.channel_id, ctx.user_id)
        elif clicked_id is None or clicked_id != message.id:
            self._sender.send_if_behind(message)
            if clicked_id and table.open_round and not table.display.has_moved:
                self.catch_up(ctx, table)
            await self._show_hand(ctx, table, note)
        elif message.sending and self.clock.steady() < message.answering_until:
            await ctx.defer()
            self._keep_token(message, ctx)
        else:
            with self._sender.sending(message, by_token=True):
                await ctx.edit_message(self.draw(message, note))
                self._keep_token(message, ctx)

    async def show_hand(self, ctx: Context, table: Table, note: str = "") -> None:
        """Answer with the member's private hand, whoever else is at the table."""
        if message := self._messages.get(table.key):
            self._look_under(message, ctx)
        await self._show_hand(ctx, table, note)

    async def _show_hand(self, ctx: Context, table: Table, note: str) -> None:
        if (known := self._messages.get(table.key)) and known.table.version > table.version:
            table = known.table  # a later commit overtook this answer, when it had no hand to edit
        hand = await self.hands.answer(ctx, table, note)
        if hand.token is None and not hand.sending and table.is_private and table.open_round:
            message = self._message(table, None)
            message.may_post = True  # nothing else can show it before its time runs out
            self._sender.send_if_behind(message)

    def on_commit(self, commit: Commit) -> None:
        """Show each change. A click's own answer begins first, and leaves nothing to send."""
        if commit.is_uncertain:  # the alarms read those tables and save them again
            return
        for table, is_minor in saved_tables(commit):
            asyncio.get_running_loop().call_soon(self._show_unless_answered, table, is_minor)

    def _show_unless_answered(self, table: Table, is_minor: bool) -> None:
        self.hands.follow(table)
        known = self._messages.get(table.key)
        if known and known.table is table:
            self._sender.send_if_behind(known)
        elif not is_minor or (known and known.token_at(self.clock.steady())):
            self._sender.send_if_behind(self._message(table, None))

    def catch_up(self, ctx: Context, table: Table, *, showed_round: bool = True) -> None:
        """A click came from an old state, so whatever we believed, its message may show one."""
        clicked = ctx.message_id
        message = self._message(table, ctx, clicked)
        known = [each for each in (message, message.earlier) if each and each.id == clicked]
        for each in known:
            each.shown = -1
            self._sender.send_if_behind(each)
        if clicked and showed_round and not known:
            self._scheduler.start(self._mark_moved, table, clicked)
        self._sender.send_if_behind(message)

    def forget(self, guild_id: int, channel_id: int | None = None) -> None:
        """A channel, or a whole server, is gone."""
        for message in (*self._messages.values(), *self.hands):
            place = message.table.place
            if place.guild_id != guild_id or channel_id not in (None, *place.channel_and_parent):
                continue
            message.is_refused = True
            if isinstance(message, HandMessage):
                self.hands.forget(message)
            else:
                del self._messages[message.table.key]

    def draw(self, message: Message, note: str = "") -> Screen:
        if isinstance(message, HandMessage):
            return hand_screen(message, self.card_emoji, self.clock)
        if isinstance(message, TableMessage) and message.is_final:
            return final_screen(message.table)
        return table_screen(message.table, self.card_emoji, self.clock, note)

    def _shown(self, message: Message, table: Table) -> None:
        self._fair_time.on_shown(message, table)

    def _message(
        self, table: Table, ctx: Context | None, clicked: int | None = None
    ) -> TableMessage:
        message = self._messages.get(table.key)
        is_news = message is None or table.version > message.table.version
        if message is None or table.display.message_number > message.table.display.message_number:
            message = self._new_message(table, message)
        elif is_news:
            message.table = table
        if not table.display.has_moved:
            message.adopt(clicked)
        if ctx and not table.is_solo:
            self._look_under(message, ctx)
        if is_news and (last := table.left_behind):
            if table.display.has_moved:
                self._leave_behind(message, last, clicked)
            elif message.id and (message.is_buried or last.display.was_interrupted):
                message.leaving = message.leaving or last
            if table.number > last.number and message.needs_posting:
                message.pings = tuple(each.user_id for each in table.players if each.is_mentioned)
        if ctx:
            message.is_refused, message.failures = False, 0
        # A group's next change is seldom a click's answer, so its token is worth keeping.
        seconds = COMPANY_SECONDS if table.has_company or table.invited else SWEEP_SECONDS
        message.kept_until = self.clock.steady() + seconds
        if not self._scheduler.is_waiting("sweep"):
            self._scheduler.later("sweep", SWEEP_SECONDS, self._sweep)
        return message

    def _new_message(self, table: Table, earlier: TableMessage | None) -> TableMessage:
        message = self._messages[table.key] = TableMessage(
            table,
            table.display.message_id,
            table.version - 1,
            stored_id=table.display.message_id,
            may_post=not table.is_private,
        )
        if table.tournament and table.display.has_moved and not table.number:
            message.pings = tuple(s.user_id for s in table.tournament.stacks if s.is_mentioned)
        if earlier:
            message.earlier, earlier.earlier, earlier.is_left = earlier, None, True
            earlier.failures, earlier.leaving = 0, None  # it may have yet to show its round's end
            self._scheduler.cancel(earlier)
            self._sender.send_if_behind(earlier)
        return message

    def _look_under(self, message: TableMessage, ctx: Context) -> None:
        """A last id from before the table's own is out of date, and tells us nothing."""
        last = ctx.last_message_id
        if message.id is None:
            return
        if seconds_between(message.id, ctx.interaction.id) > EDITABLE_SECONDS:
            message.is_buried = True
        elif not (last and self.hands.has_message(ctx.place.channel_id, last)):
            message.is_buried = last != message.id

    def _leave_behind(self, message: TableMessage, last: Table, clicked: int | None) -> None:
        """The message before `message` is to show `last`, with no buttons."""
        old = message.earlier
        if old is None or old.table.display.message_number != last.display.message_number:
            old = message.earlier = TableMessage(
                last, last.display.message_id, last.version, is_left=True
            )
        old.adopt(clicked)
        old.table, old.is_final, old.shown = last, True, -1
        old.has_overlapped, old.is_refused, old.failures = old.sending > 0, False, 0
        self._sender.send_if_behind(old)

    def _keep_token(self, message: TableMessage, ctx: Context) -> None:
        if ctx.can_edit_answer and (message.table.has_company or message.table.invited):
            message.token = Token(ctx.interaction, self.clock.steady() + TOKEN_SECONDS)

    async def _mark_moved(self, table: Table, message_id: int) -> None:
        with suppress(Undelivered):  # its buttons are checked like any others
            await self._sender.edit(table, message_id, moved_screen(table))

    async def _sweep(self) -> None:
        now = self.clock.steady()
        self._fair_time.hold([*self._messages.values(), *self.hands])
        for key, message in list(self._messages.items()):
            if message.kept_until <= now and message.is_done_with:
                del self._messages[key]
        if self._messages:
            self._scheduler.later("sweep", SWEEP_SECONDS, self._sweep)
        for guild_id in self._guilds_with_unstored_ids():
            self._storing.wake(guild_id)

    def _guilds_with_unstored_ids(self) -> list[int]:
        unstored = (key for key, message in self._messages.items() if message.has_unstored_id)
        return list(dict.fromkeys(key.guild_id for key in unstored))

    async def _store_ids(self, guild_id: int) -> None:
        """Many at a time, off the clicks' path. Losing one costs only a second posting."""
        unstored = {
            message: message.id
            for key, message in self._messages.items()
            if key.guild_id == guild_id and message.id and message.has_unstored_id
        }
        if unstored:
            ids = {message.table.key: message_id for message, message_id in unstored.items()}
            await self.tables.remember_messages(guild_id, ids)
        for message, message_id in unstored.items():
            message.stored_id = message_id
