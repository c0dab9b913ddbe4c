"""Gets a message to show its table's newest state, through Discord's delays, limits and errors."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from weakref import WeakValueDictionary

import discord

from bot.casino.tables.table import Table
from bot.clock import Clock, Scheduler
from bot.runtime.telemetry import Telemetry
from bot.ui.discord_errors import Undelivered, attempt
from bot.ui.live.hand_message import HandMessage
from bot.ui.live.message import Message
from bot.ui.live.table_message import Address, TableMessage
from bot.ui.live.tokens import Token
from bot.ui.pacing import Pacer
from bot.ui.screen import Screen, pinging

CALLS_AT_ONCE = 8
"""The most calls by token in flight in one channel. A queued edit is drawn when it is sent.
Calls through the channel go one by one, or discord.py could misjudge what is left of its limit."""


@dataclass
class Sender:
    client: discord.Client
    scheduler: Scheduler
    clock: Clock
    pacer: Pacer
    telemetry: Telemetry
    draw: Callable[[Message], Screen]
    before_drawing: Callable[[TableMessage], Awaitable[None]]
    """Awaited when a call through the channel has had its wait, and is about to be made."""
    on_shown: Callable[[Message, Table], None]
    """Told of each call that succeeds, while `seen` is still as it was before the call."""

    def __post_init__(self) -> None:
        self._lanes: WeakValueDictionary[object, asyncio.Semaphore] = WeakValueDictionary()

    @contextmanager
    def sending(self, message: Message, *, by_token: bool) -> Iterator[None]:
        """Wraps each call that shows the table, and sends again if that leaves it behind."""
        table, message_id = message.table, message.id
        message.call_began(self.clock.steady(), by_token=by_token)
        try:
            yield
        except Undelivered as failure:
            message.call_failed(failure.fault, message_id)
        else:
            self.on_shown(message, table)
            message.call_succeeded(table)
        finally:
            message.call_ended()
        self.send_if_behind(message)

    def send_if_behind(self, message: Message) -> None:
        if not message.is_behind or message.is_queued or self.scheduler.is_waiting(message):
            return
        if message.retry_seconds:
            self.scheduler.later(message, message.retry_seconds, self._send, message)
        else:
            self.scheduler.start(self._send, message)

    def table_posted(self, message: TableMessage, message_id: int | None, before: Address) -> None:
        if left := message.posted(message_id, before):
            self.send_if_behind(left)

    def hand_shown(self, hand: HandMessage, message_id: int, token: Token) -> None:
        """A member has one message for their hand, so the older of two is deleted."""
        if spare := hand.move_to(message_id, token, self.clock.steady()):
            self.scheduler.start(self.delete, spare)

    async def edit(self, table: Table, message_id: int, screen: Screen) -> None:
        channel = self.client.get_partial_messageable(table.place.channel_id)
        call = channel.get_partial_message(message_id).edit(
            view=screen.view(), allowed_mentions=pinging()
        )
        await attempt(call, self.telemetry)

    async def delete(self, token: Token) -> None:
        with suppress(Undelivered):  # A click on a message that stays is checked like any other.
            async with self._lane(token.interaction.channel_id, "delete", CALLS_AT_ONCE):
                await attempt(token.delete(), self.telemetry)

    async def delete_table(self, table: Table, old: Address) -> None:
        """Delete a public message that the table has left."""
        if old.token and self.clock.steady() < old.token.until:
            await self.delete(old.token)
        elif old.id:
            await self._delete_by_channel(table, old.id)

    async def _delete_by_channel(self, table: Table, message_id: int) -> None:
        channel = self.client.get_partial_messageable(table.place.channel_id)
        with suppress(Undelivered):
            async with self._lane(channel.id, "edit", 1):
                await self.pacer.wait_in_background()
                await attempt(channel.get_partial_message(message_id).delete(), self.telemetry)

    async def ping(
        self, table: Table, user_ids: list[int], screen: Screen, seconds: float = 0
    ) -> None:
        """Post a message that notifies these members. It is deleted after any `seconds`."""
        channel = self.client.get_partial_messageable(table.place.channel_id)
        with suppress(Undelivered):
            async with self._lane(channel.id, "post", 1):
                await self.pacer.wait_in_background()
                call = channel.send(view=screen.view(), allowed_mentions=pinging(user_ids))
                sent = await attempt(call, self.telemetry)
            if seconds:
                self.scheduler.later(sent.id, seconds, self._delete_by_channel, table, sent.id)

    def _lane(self, channel_id: int | None, kind: str, width: int) -> asyncio.Semaphore:
        """A lane lets `width` calls of one kind be in flight in a channel, and queues others."""
        return self._lanes.setdefault((channel_id, kind), asyncio.Semaphore(width))

    async def _send(self, message: Message) -> None:
        """Send with no interaction to answer: by an earlier one's token, or by the channel."""
        if not message.is_behind or message.is_queued:
            return
        channel_id = message.table.place.channel_id
        message.join_queue()
        if isinstance(message, HandMessage) and message.is_buried:
            await self._wait_for_postings(channel_id)
        if isinstance(message, TableMessage) and message.needs_posting:
            lane = self._lane(channel_id, "post", 1)
        elif message.token:
            lane = self._lane(channel_id, "token", CALLS_AT_ONCE)
        else:
            lane = self._lane(channel_id, "edit", 1)
        async with lane:
            if isinstance(message, TableMessage) and self._goes_by_channel(message):
                await self.pacer.wait_in_background()
                await self.before_drawing(message)
            message.leave_queue()
            if message.is_behind:
                await self._send_now(message)

    def _goes_by_channel(self, message: TableMessage) -> bool:
        has_token = message.token_at(self.clock.steady()) is not None
        return message.is_behind and (message.needs_posting or not has_token)

    async def _wait_for_postings(self, channel_id: int) -> None:
        await asyncio.sleep(0)  # Let the other tables of the same commit join the lane first.
        async with self._lane(channel_id, "post", 1):
            pass

    async def _send_now(self, message: Message) -> None:
        token = message.token_at(self.clock.steady())
        if isinstance(message, TableMessage) and message.needs_posting:
            with self.sending(message, by_token=False):
                await self._post(message)
        elif token and isinstance(message, HandMessage) and message.is_buried:
            await self._bring_down(message, token)
        elif token:
            with self.sending(message, by_token=True):
                await attempt(token.edit(self.draw(message)), self.telemetry)
        elif isinstance(message, TableMessage) and message.id:
            with self.sending(message, by_token=False):
                await self.edit(message.table, message.id, self.draw(message))

    async def _bring_down(self, hand: HandMessage, token: Token) -> None:
        hand.begin_bringing_down()
        with self.sending(hand, by_token=True):
            try:
                sent = await attempt(token.follow_up(self.draw(hand)), self.telemetry)
            except Undelivered:  # The hand can still be played where it is.
                await attempt(token.edit(self.draw(hand)), self.telemetry)
            else:
                self.hand_shown(hand, sent, token._replace(follow_up_id=sent))

    async def _post(self, message: TableMessage) -> None:
        before = message.address
        channel = self.client.get_partial_messageable(message.table.place.channel_id)
        call = channel.send(view=self.draw(message).view(), allowed_mentions=pinging(message.pings))
        self.table_posted(message, (await attempt(call, self.telemetry)).id, before)
