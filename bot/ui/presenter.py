"""Keeps each channel's table message showing the newest state. No round depends on it."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import discord

from bot.caller import Place
from bot.clock import Clock, Scheduler
from bot.store.base import StoreError
from bot.tables.service import Tables
from bot.tables.table import Table
from bot.telemetry import Telemetry
from bot.ui.card_emoji import CardEmoji
from bot.ui.discord_errors import Fault, Undelivered, attempt
from bot.ui.screen import Screen
from bot.ui.views.table import moved_screen, table_screen
from bot.ui.visit import Visit

RETRY_SECONDS = (2, 6, 20, 60, 180)
"""After the first retry, which is at once. Then it waits for a member to use the table."""
SWEEP_SECONDS = 1

_NO_PINGS = discord.AllowedMentions.none()


@dataclass(slots=True)
class _Board:
    """A table's message, for as long as something is being sent to it."""

    table: Table
    """The newest."""
    message_id: int | None
    stored_message_id: int | None
    shown: int = -1
    """The version that the message is known to show."""
    sending: int = 0
    has_overlapped: bool = False
    """Discord applies simultaneous edits in any order."""
    failures: int = 0
    is_refused: bool = False
    """Nothing more is sent, until a member next uses the table."""
    is_recent: bool = True

    @property
    def is_being_replaced(self) -> bool:
        return self.message_id is None and self.sending > 0

    @property
    def has_unstored_id(self) -> bool:
        return self.message_id not in (None, self.stored_message_id)


class Presenter:
    def __init__(
        self,
        client: discord.Client,
        tables: Tables,
        card_emoji: CardEmoji,
        clock: Clock,
        telemetry: Telemetry,
    ) -> None:
        self._client = client
        self._tables = tables
        self._card_emoji = card_emoji
        self._clock = clock
        self._telemetry = telemetry
        self._scheduler = Scheduler(clock)
        self._boards: dict[int, _Board] = {}

    def __len__(self) -> int:
        return len(self._boards)

    async def close(self) -> None:
        await self._scheduler.close(grace_seconds=0.5)
        await self._store_message_ids()

    async def is_current(self, place: Place, message_id: int | None) -> bool:
        """Whether a clicked message is the table's own, and not one from further up."""
        if message_id is None:
            return False
        known = self._boards.get(place.channel_id) or await self._tables.find(place)
        if isinstance(known, _Board) and known.is_being_replaced:
            return False
        return known is None or message_id >= (known.message_id or 0)

    async def post(self, visit: Visit, table: Table, *, retire: bool, note: str = "") -> None:
        """Answer with a new message, which becomes the table's."""
        earlier = self._boards.get(table.place.channel_id)
        if earlier and earlier.message_id and earlier.shown < earlier.table.version and not retire:
            # The message left behind has yet to show how its round ended.
            last = self._draw(earlier.table)
            self._scheduler.start(self._leave_behind, table.place, earlier.message_id, last)
        board = self._board(table, visit)
        old_id, board.message_id = board.message_id, None
        with self._sending(board) as newest:
            board.message_id = await visit.publish(self._draw(newest, note))
        if retire and old_id:
            self._scheduler.start(self._leave_behind, table.place, old_id, moved_screen(table))

    async def redraw_clicked(self, visit: Visit, table: Table) -> None:
        """Answer a click with the table."""
        board = self._board(table, visit)
        self._adopt(board, visit.message_id)
        if visit.message_id != board.message_id:
            self._send_if_behind(board)
            await visit.update(self._draw(board.table))
            return
        with self._sending(board) as newest:
            await visit.update(self._draw(newest))

    def refresh(self, table: Table, visit: Visit | None = None) -> None:
        """Show a change that is not the answer to anything."""
        self._send_if_behind(self._board(table, visit))

    def catch_up(self, visit: Visit, table: Table) -> None:
        """A click came from an old state, so whatever we believed, the message may show one."""
        board, clicked = self._board(table, visit), visit.message_id
        self._adopt(board, clicked)
        if clicked == board.message_id:
            board.shown = -1
        elif clicked:
            self._scheduler.start(self._leave_behind, table.place, clicked, moved_screen(table))
        self._send_if_behind(board)

    def forget(self, guild_id: int, channel_id: int | None = None) -> None:
        """A channel, or a whole server, is gone."""
        for board in list(self._boards.values()):
            place = board.table.place
            if place.guild_id == guild_id and channel_id in (None, *place[1:]):
                board.is_refused = True
                del self._boards[place.channel_id]

    def _draw(self, table: Table, note: str = "") -> Screen:
        return table_screen(table, self._card_emoji, self._clock.now(), note)

    def _board(self, table: Table, visit: Visit | None) -> _Board:
        board = self._boards.get(table.place.channel_id)
        if board is None:
            board = _Board(table, table.message_id, table.message_id)
            self._boards[table.place.channel_id] = board
        elif table.version > board.table.version:
            board.table = table
        if visit:
            board.is_refused, board.failures = False, 0
        board.is_recent = True
        if not self._scheduler.is_waiting("sweep"):
            self._scheduler.later("sweep", SWEEP_SECONDS, self._sweep)
        return board

    def _adopt(self, board: _Board, clicked: int | None) -> None:
        """A click may know of a message whose id never reached us, or was lost in a crash."""
        if clicked and clicked > (board.message_id or 0) and not board.is_being_replaced:
            board.message_id, board.shown = clicked, -1

    @contextmanager
    def _sending(self, board: _Board) -> Iterator[Table]:
        """Wraps each call that shows the table, and sees to whatever it leaves undone."""
        table, message_id = board.table, board.message_id
        board.has_overlapped |= board.sending > 0
        board.sending += 1
        try:
            yield table
        except Undelivered as failure:
            board.shown = -1
            board.failures += 1
            if failure.fault is Fault.MESSAGE_GONE and board.message_id == message_id:
                board.message_id = None
            if failure.fault is Fault.REFUSED or board.failures > len(RETRY_SECONDS) + 1:
                board.is_refused = True
        else:
            board.shown, board.failures = table.version, 0
        finally:
            board.sending -= 1
        if board.has_overlapped and not board.sending:
            board.shown, board.has_overlapped = -1, False
        self._send_if_behind(board)

    def _send_if_behind(self, board: _Board) -> None:
        channel_id = board.table.place.channel_id
        if not self._is_behind(board) or self._scheduler.is_waiting(channel_id):
            return
        if board.failures > 1:
            self._scheduler.later(channel_id, RETRY_SECONDS[board.failures - 2], self._send, board)
        else:
            self._scheduler.start(self._send, board)

    def _is_behind(self, board: _Board) -> bool:
        return board.shown < board.table.version and not board.sending and not board.is_refused

    async def _send(self, board: _Board) -> None:
        """By the channel, which needs no interaction."""
        if not self._is_behind(board):
            return
        channel = self._client.get_partial_messageable(board.table.place.channel_id)
        with self._sending(board) as table:
            if board.message_id:
                await self._edit(table.place, board.message_id, self._draw(table))
            else:
                call = channel.send(view=self._draw(table), allowed_mentions=_NO_PINGS)
                board.message_id = (await attempt(call, self._telemetry)).id

    async def _leave_behind(self, place: Place, message_id: int, screen: Screen) -> None:
        with suppress(Undelivered):  # its buttons are checked like any others
            await self._edit(place, message_id, screen)

    async def _edit(self, place: Place, message_id: int, screen: Screen) -> None:
        channel = self._client.get_partial_messageable(place.channel_id)
        call = channel.get_partial_message(message_id).edit(view=screen, allowed_mentions=_NO_PINGS)
        await attempt(call, self._telemetry)

    async def _sweep(self) -> None:
        for channel_id, board in list(self._boards.items()):
            if board.is_recent:
                board.is_recent = False
            elif self._is_done_with(board):
                del self._boards[channel_id]
        if self._boards:
            self._scheduler.later("sweep", SWEEP_SECONDS, self._sweep)
        await self._store_message_ids()

    def _is_done_with(self, board: _Board) -> bool:
        if board.sending or board.has_unstored_id:
            return False
        return not board.table.is_live if board.is_refused else not self._is_behind(board)

    async def _store_message_ids(self) -> None:
        """Many at a time, off the clicks' path. Losing one costs only a second posting."""
        by_guild: defaultdict[int, list[_Board]] = defaultdict(list)
        for board in self._boards.values():
            if board.has_unstored_id:
                by_guild[board.table.place.guild_id].append(board)
        await asyncio.gather(*(self._store_for(*guild) for guild in by_guild.items()))

    async def _store_for(self, guild_id: int, boards: list[_Board]) -> None:
        ids = {b.table.place.channel_id: b.message_id for b in boards if b.message_id}
        with suppress(StoreError):  # the next sweep tries again
            await self._tables.remember_messages(guild_id, ids)
            for board in boards:
                board.stored_message_id = ids.get(board.table.place.channel_id)
