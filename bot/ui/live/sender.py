"""Gets a message to show its table's newest state, through Discord's delays, limits and errors."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from weakref import WeakValueDictionary

import discord

from bot.casino.tables.table import Table
from bot.clock import Clock, Scheduler
from bot.runtime.telemetry import Telemetry
from bot.ui.discord_errors import Fault, Undelivered, attempt
from bot.ui.live.table_message import HandMessage, Message, TableMessage
from bot.ui.live.tokens import Token
from bot.ui.screen import Screen, pinging

RETRY_SECONDS = (2, 6, 20, 60, 180)
"""After the first retry, which is at once. Then it waits for a member to use the table."""
ANSWER_SECONDS = 1
"""For this long, a click waits for an answer that is under way, so that pictures land in order."""
CALLS_AT_ONCE = 8
"""In one channel, by tokens. The rest wait undrawn, so a rate limit meets few, and none is old.
Calls through the channel go one by one, or discord.py could misjudge what is left of its limit."""


@dataclass
class Sender:
    client: discord.Client
    scheduler: Scheduler
    clock: Clock
    telemetry: Telemetry
    draw: Callable[[Message], Screen]
    on_shown: Callable[[Message, Table], None]

    def __post_init__(self) -> None:
        self._lanes: WeakValueDictionary[object, asyncio.Semaphore] = WeakValueDictionary()

    @contextmanager
    def sending(self, message: Message, *, by_token: bool) -> Iterator[None]:
        """Wraps each call that shows the table, and sees to whatever it leaves undone."""
        table, message_id = message.table, message.id
        message.has_overlapped |= message.sending > 0
        message.sending += 1
        message.answering_until = self.clock.steady() + ANSWER_SECONDS if by_token else 0
        try:
            yield
        except Undelivered as failure:
            message.shown = -1
            if message.id == message_id:
                _note_failure(message, failure.fault)
        else:
            message.shown, message.failures = table.version, 0
            self.on_shown(message, table)
        finally:
            message.sending -= 1
        if message.has_overlapped and not message.sending:
            message.shown, message.has_overlapped = -1, False
        self.send_if_behind(message)

    def send_if_behind(self, message: Message) -> None:
        if not message.is_behind or message.is_queued or self.scheduler.is_waiting(message):
            return
        if message.failures > 1:
            self.scheduler.later(message, RETRY_SECONDS[message.failures - 2], self._send, message)
        else:
            self.scheduler.start(self._send, message)

    def posted(self, message: TableMessage, message_id: int | None, was: Message) -> None:
        """`was` has the id and the token from before the posting."""
        if last := message.leaving:
            message.earlier = TableMessage(
                last, was.id, last.version, token=was.token, is_left=True, is_final=True
            )
            self.send_if_behind(message.earlier)
        if message.token is was.token:
            message.token = None
        message.id, message.leaving, message.pings = message_id, None, ()
        message.is_buried = False

    def keep(self, hand: HandMessage, message_id: int, token: Token) -> None:
        """A member has one message for their hand, so the older of two goes."""
        if hand.token and hand.id != message_id:
            # Answers to two commands can come back in either order.
            is_outrun = token.interaction.id < hand.token.interaction.id
            self.scheduler.start(self.delete, token if is_outrun else hand.token)
            if is_outrun:
                return
        hand.id, hand.token = message_id, token

    async def edit(self, table: Table, message_id: int, screen: Screen) -> None:
        channel = self.client.get_partial_messageable(table.place.channel_id)
        call = channel.get_partial_message(message_id).edit(
            view=screen.view(), allowed_mentions=pinging()
        )
        await attempt(call, self.telemetry)

    async def delete(self, token: Token) -> None:
        with suppress(Undelivered):  # its buttons are checked like any others
            async with self._lane(token.interaction.channel_id, "delete", CALLS_AT_ONCE):
                await attempt(token.delete(), self.telemetry)

    def _lane(self, channel_id: int | None, kind: str, width: int) -> asyncio.Semaphore:
        return self._lanes.setdefault((channel_id, kind), asyncio.Semaphore(width))

    async def _send(self, message: Message) -> None:
        """With no interaction to answer: by an earlier one's token, or else by the channel."""
        if not message.is_behind or message.is_queued:
            return
        channel_id, message.is_queued = message.table.place.channel_id, True
        if isinstance(message, HandMessage) and message.is_buried:
            await self._wait_for_postings(channel_id)
        if isinstance(message, TableMessage) and message.needs_posting:
            lane = self._lane(channel_id, "post", 1)
        elif message.token:
            lane = self._lane(channel_id, "token", CALLS_AT_ONCE)
        else:
            lane = self._lane(channel_id, "edit", 1)
        async with lane:
            message.is_queued = False
            if message.is_behind:
                await self._send_now(message)

    async def _wait_for_postings(self, channel_id: int) -> None:
        await asyncio.sleep(0)  # the other tables of the same commit join the lane first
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
        hand.is_buried = False
        with self.sending(hand, by_token=True):
            try:
                sent = await attempt(token.on_commit(self.draw(hand)), self.telemetry)
            except Undelivered:  # it plays as well where it is
                await attempt(token.edit(self.draw(hand)), self.telemetry)
            else:
                self.keep(hand, sent, token._replace(follow_up_id=sent))

    async def _post(self, message: TableMessage) -> None:
        was = Message(message.table, message.id, message.seen, token=message.token)
        channel = self.client.get_partial_messageable(message.table.place.channel_id)
        call = channel.send(view=self.draw(message).view(), allowed_mentions=pinging(message.pings))
        self.posted(message, (await attempt(call, self.telemetry)).id, was)


def _note_failure(message: Message, fault: Fault) -> None:
    message.failures += 1
    message.is_refused |= message.failures > len(RETRY_SECONDS) + 1
    if isinstance(message, HandMessage):
        # A click that has expired says nothing of the token before it, so that gets one try.
        message.is_refused |= fault is not Fault.PASSING and message.failures > 1
        message.is_refused |= fault in (Fault.REFUSED, Fault.MESSAGE_GONE)
    elif isinstance(message, TableMessage) and message.leaving:
        if fault is not Fault.PASSING:  # as in a private thread, so it stays where it is
            message.leaving = None
    else:
        message.token = None
        message.is_refused |= fault is Fault.REFUSED
        if fault is Fault.MESSAGE_GONE:
            message.id = None
