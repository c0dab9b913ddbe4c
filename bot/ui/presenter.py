"""Keeps each table's message showing its newest state. No round depends on it."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import discord

from bot.clock import MINUTE, Clock, Scheduler
from bot.commits import Commit
from bot.keyed_loop import KeyedLoop
from bot.refusal import Refusal
from bot.store.base import StoreError
from bot.tables.service import Tables
from bot.tables.storage import saved_tables
from bot.tables.table import COMPANY_SECONDS, Table, TableKey
from bot.telemetry import Telemetry
from bot.ui.card_emoji import CardEmoji
from bot.ui.discord_errors import Fault, Undelivered, attempt
from bot.ui.screen import Screen, pinging
from bot.ui.table_message import TableMessage
from bot.ui.views.table import final_screen, moved_screen, table_screen
from bot.ui.visit import Visit

RETRY_SECONDS = (2, 6, 20, 60, 180)
"""After the first retry, which is at once. Then it waits for a member to use the table."""
SWEEP_SECONDS = 1
TOKEN_SECONDS = 14 * MINUTE
"""Of the 15 that Discord gives."""
ANSWER_SECONDS = 1
"""For this long, a click waits for an answer that is under way, so that pictures land in order."""
LATE_SHARE = 0.05
"""A decision that reaches Discord after this much of its time has gone starts its time again."""


@dataclass
class Presenter:
    client: discord.Client
    tables: Tables
    card_emoji: CardEmoji
    clock: Clock
    telemetry: Telemetry

    def __post_init__(self) -> None:
        self._scheduler = Scheduler(self.clock)
        self._messages: dict[TableKey, TableMessage] = {}
        self._storing = KeyedLoop(self.clock, "Storing server {}'s messages", self._store_ids)

    def __len__(self) -> int:
        return len(self._messages)

    async def close(self) -> None:
        await self._scheduler.close(grace_seconds=0.5)
        await asyncio.gather(*map(self._storing.run, self._guilds_with_unstored_ids()))
        await self._storing.close(grace_seconds=0.5)

    async def is_newest(self, visit: Visit) -> bool:
        """Whether the clicked message is its table's own, and not one from further up."""
        clicked, place = visit.message_id, visit.place
        if clicked is None:
            return False
        if message := self._messages.get(
            TableKey(place.guild_id, place.channel_id, visit.table_slot)
        ):
            return message.is_newest(clicked)
        table = await self.tables.find(place, visit.table_slot)
        return table is None or clicked >= (table.message_id or 0)

    def link_to(self, table: Table) -> str:
        """To its channel, while its message has yet to be posted."""
        message = self._messages.get(table.key)
        message_id = message.id if message else table.message_id
        path = filter(None, (table.place.guild_id, table.place.channel_id, message_id))
        return f"https://discord.com/channels/{'/'.join(map(str, path))}"

    async def answer(self, visit: Visit, table: Table, *, clicked: bool, note: str = "") -> bool:
        """Answer with the table: on a new message if it has moved, or on the one `clicked`.

        Gives false if it can do neither. Then the visit still needs an answer.
        """
        clicked_id = visit.message_id if clicked else None
        message = self._message(table, visit, clicked_id)
        if table.has_moved and message.id is None and not message.sending:
            with self._sending(message, by_token=True):
                message.id = await visit.publish(self._draw(message, note), message.pings)
                self._keep_token(message, visit)
        elif clicked_id is None or clicked_id != message.id:
            self._send_if_behind(message)
            return False
        elif message.sending and self.clock.steady() < message.answering_until:
            await visit.acknowledge()
            self._keep_token(message, visit)
        else:
            with self._sending(message, by_token=True):
                await visit.update(self._draw(message))
                self._keep_token(message, visit)
        return True

    def follow_up(self, commit: Commit) -> None:
        """Show each change. A click's own answer begins first, and leaves nothing to send."""
        if commit.is_doubtful:  # the alarms read those tables and save them again
            return
        for table, is_minor in saved_tables(commit):
            asyncio.get_running_loop().call_soon(self._show_unless_answered, table, is_minor)

    def _show_unless_answered(self, table: Table, is_minor: bool) -> None:
        known = self._messages.get(table.key)
        if known and known.table is table:
            return
        if not is_minor or (known and known.token_at(self.clock.steady())):
            self._send_if_behind(self._message(table, None))

    def catch_up(self, visit: Visit, table: Table, *, showed_round: bool = True) -> None:
        """A click came from an old state, so whatever we believed, its message may show one."""
        clicked = visit.message_id
        message = self._message(table, visit, clicked)
        known = [each for each in (message, message.earlier) if each and each.id == clicked]
        for each in known:
            each.shown = -1
            self._send_if_behind(each)
        if clicked and showed_round and not known:
            self._scheduler.start(self._mark_moved, table, clicked)
        self._send_if_behind(message)

    def forget(self, guild_id: int, channel_id: int | None = None) -> None:
        """A channel, or a whole server, is gone."""
        for key, message in list(self._messages.items()):
            channels = (None, key.channel_id, message.table.place.parent_id)
            if key.guild_id == guild_id and channel_id in channels:
                message.is_refused = True
                del self._messages[key]

    def _draw(self, message: TableMessage, note: str = "") -> Screen:
        if message.is_final:
            return final_screen(message.table, self.card_emoji)
        return table_screen(message.table, self.card_emoji, self.clock, note)

    def _message(
        self, table: Table, visit: Visit | None, clicked: int | None = None
    ) -> TableMessage:
        message = self._messages.get(table.key)
        if message is None or table.message_number > message.table.message_number:
            earlier = message
            message = TableMessage(table, table.message_id, table.message_id, table.version - 1)
            self._messages[table.key] = message
            if table.tournament and table.has_moved and not table.number:
                message.pings = tuple(s.user_id for s in table.tournament.stacks if s.is_mentioned)
            if earlier:
                message.earlier, earlier.earlier, earlier.is_left = earlier, None, True
                earlier.failures = 0  # it may have yet to show how its round ended
                self._scheduler.cancel(earlier)
                self._send_if_behind(earlier)
        elif table.version > message.table.version:
            message.table = table
        if not table.has_moved:
            message.adopt(clicked)
        elif table.left_behind and table.message_number == message.table.message_number:
            self._leave_behind(message, table.left_behind, clicked)
        if visit:
            message.is_refused, message.failures = False, 0
        # A group's next change is seldom a click's answer, so its token is worth keeping.
        seconds = COMPANY_SECONDS if table.has_company or table.invited else SWEEP_SECONDS
        message.kept_until = self.clock.steady() + seconds
        if not self._scheduler.is_waiting("sweep"):
            self._scheduler.later("sweep", SWEEP_SECONDS, self._sweep)
        return message

    def _leave_behind(self, message: TableMessage, last: Table, clicked: int | None) -> None:
        """The message before `message` is to show `last`, with no buttons."""
        table, old = message.table, message.earlier
        if table.number > last.number:
            message.pings = tuple(each.user_id for each in table.players if each.is_mentioned)
        if old is None or old.table.message_number != last.message_number:
            old = message.earlier = TableMessage(
                last, last.message_id, None, last.version, is_left=True
            )
        old.adopt(clicked)
        old.table, old.is_final, old.shown = last, True, -1
        old.has_overlapped, old.is_refused, old.failures = old.sending > 0, False, 0
        self._send_if_behind(old)

    def _keep_token(self, message: TableMessage, visit: Visit) -> None:
        if visit.can_edit_answer and (message.table.has_company or message.table.invited):
            message.interaction = visit.interaction
            message.token_until = self.clock.steady() + TOKEN_SECONDS

    @contextmanager
    def _sending(self, message: TableMessage, *, by_token: bool) -> Iterator[None]:
        """Wraps each call that shows the table, and sees to whatever it leaves undone."""
        table, message_id = message.table, message.id
        message.has_overlapped |= message.sending > 0
        message.sending += 1
        message.answering_until = self.clock.steady() + ANSWER_SECONDS if by_token else 0
        try:
            yield
        except Undelivered as failure:
            message.shown, message.interaction = -1, None
            message.failures += 1
            if failure.fault is Fault.MESSAGE_GONE and message.id == message_id:
                message.id = None
            if failure.fault is Fault.REFUSED or message.failures > len(RETRY_SECONDS) + 1:
                message.is_refused = True
        else:
            message.shown, message.failures = table.version, 0
            self._make_up_for_delay(message, table)
        finally:
            message.sending -= 1
        if message.id:
            message.pings = ()
        if message.has_overlapped and not message.sending:
            message.shown, message.has_overlapped = -1, False
        self._send_if_behind(message)

    def _make_up_for_delay(self, message: TableMessage, table: Table) -> None:
        """A turn's time runs from when it can be seen."""
        seen, message.seen = message.seen, max(message.seen, table.version)
        state, settings = table.open_round, table.settings
        if state is None or message.is_left:
            return
        seconds = settings.turn_seconds if table.has_company else settings.solo_seconds
        overdue = self.clock.steady() - LATE_SHARE * seconds
        late = {
            seat: player.asked_in
            for seat, player in enumerate(table.players)
            if player.since < overdue and player.asked_in > seen and seat in state.to_move
        }
        if late:
            self._scheduler.start(self._start_again, table.key, late)

    async def _start_again(self, key: TableKey, asked_in: dict[int, int]) -> None:
        with suppress(Refusal, StoreError):  # the table is gone, or its alarm will make up for it
            await self.tables.shown_late(key, asked_in)

    def _send_if_behind(self, message: TableMessage) -> None:
        if not message.is_behind or self._scheduler.is_waiting(message):
            return
        if message.failures > 1:
            self._scheduler.later(message, RETRY_SECONDS[message.failures - 2], self._send, message)
        else:
            self._scheduler.start(self._send, message)

    async def _send(self, message: TableMessage) -> None:
        """With no interaction to answer: by an earlier one's token, or else by the channel."""
        if not message.is_behind:
            return
        interaction = message.token_at(self.clock.steady())
        with self._sending(message, by_token=interaction is not None):
            screen = self._draw(message)
            if interaction:
                await attempt(
                    interaction.edit_original_response(
                        view=screen.view(), allowed_mentions=pinging()
                    ),
                    self.telemetry,
                )
            elif message.id:
                await self._edit(message.table, message.id, screen)
            else:
                channel = self.client.get_partial_messageable(message.table.place.channel_id)
                call = channel.send(view=screen.view(), allowed_mentions=pinging(message.pings))
                message.id = (await attempt(call, self.telemetry)).id

    async def _mark_moved(self, table: Table, message_id: int) -> None:
        with suppress(Undelivered):  # its buttons are checked like any others
            await self._edit(table, message_id, moved_screen(table))

    async def _edit(self, table: Table, message_id: int, screen: Screen) -> None:
        channel = self.client.get_partial_messageable(table.place.channel_id)
        call = channel.get_partial_message(message_id).edit(
            view=screen.view(), allowed_mentions=pinging()
        )
        await attempt(call, self.telemetry)

    async def _sweep(self) -> None:
        now = self.clock.steady()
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
