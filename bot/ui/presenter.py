"""Keeps each table's message showing its newest state. No round depends on it."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import discord

from bot.clock import MINUTE, Clock, Scheduler
from bot.refusal import Refusal
from bot.store.base import StoreError
from bot.tables.service import Tables
from bot.tables.table import COMPANY_SECONDS, Table, TableKey
from bot.telemetry import Telemetry
from bot.ui.board import Board
from bot.ui.card_emoji import CardEmoji
from bot.ui.discord_errors import Fault, Undelivered, attempt
from bot.ui.screen import Screen
from bot.ui.views.table import final_screen, moved_screen, table_screen
from bot.ui.visit import Visit, pinging

RETRY_SECONDS = (2, 6, 20, 60, 180)
"""After the first retry, which is at once. Then it waits for a member to use the table."""
SWEEP_SECONDS = 1
TOKEN_SECONDS = 14 * MINUTE
"""Of the 15 that Discord gives."""
ANSWER_SECONDS = 1
"""For this long, a click waits for an answer that is under way, so that pictures land in order."""
LATE_SHARE = 0.05
"""A decision that reaches Discord after this much of its time has gone starts its time again."""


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
        self._boards: dict[TableKey, Board] = {}

    def __len__(self) -> int:
        return len(self._boards)

    async def close(self) -> None:
        await self._scheduler.close(grace_seconds=0.5)
        await self._store_message_ids()

    async def is_newest(self, visit: Visit) -> bool:
        """Whether the clicked message is its table's own, and not one from further up."""
        clicked, place = visit.message_id, visit.place
        if clicked is None:
            return False
        if board := self._boards.get(TableKey(place.guild_id, place.channel_id, visit.table_owner)):
            return board.is_newest(clicked)
        table = await self._tables.find(place, visit.table_owner)
        return table is None or clicked >= (table.message_id or 0)

    def link_to(self, table: Table) -> str:
        """To its channel, while its message has yet to be posted."""
        board = self._boards.get(table.key)
        message_id = board.message_id if board else table.message_id
        path = filter(None, (table.place.guild_id, table.place.channel_id, message_id))
        return f"https://discord.com/channels/{'/'.join(map(str, path))}"

    async def answer(self, visit: Visit, table: Table, *, clicked: bool, note: str = "") -> bool:
        """Answer with the table: on a new message if it has moved, or on the one `clicked`.

        Gives false if it can do neither. Then the visit still needs an answer.
        """
        clicked_id = visit.message_id if clicked else None
        board = self._board(table, visit, clicked_id)
        if table.has_moved and board.message_id is None and not board.sending:
            with self._sending(board, by_token=True):
                board.message_id = await visit.publish(self._draw(board, note), board.pings)
                self._keep_token(board, visit)
        elif clicked_id is None or clicked_id != board.message_id:
            self._send_if_behind(board)
            return False
        elif board.sending and self._clock.steady() < board.answering_until:
            await visit.acknowledge()
            self._keep_token(board, visit)
        else:
            with self._sending(board, by_token=True):
                await visit.update(self._draw(board))
                self._keep_token(board, visit)
        return True

    def refresh(self, table: Table, visit: Visit | None = None) -> None:
        """Show a change that is not the answer to anything."""
        self._send_if_behind(self._board(table, visit))

    def refresh_by_token(self, table: Table) -> None:
        """Show a change that is not worth one of the channel's few edits."""
        board = self._boards.get(table.key)
        if board and board.interaction and self._clock.steady() < board.token_until:
            self.refresh(table)

    def catch_up(self, visit: Visit, table: Table, *, showed_round: bool = True) -> None:
        """A click came from an old state, so whatever we believed, its message may show one."""
        clicked = visit.message_id
        board = self._board(table, visit, clicked)
        known = [each for each in (board, board.earlier) if each and each.message_id == clicked]
        for each in known:
            each.shown = -1
            self._send_if_behind(each)
        if clicked and showed_round and not known:
            self._scheduler.start(self._mark_moved, table, clicked)
        self._send_if_behind(board)

    def forget(self, guild_id: int, channel_id: int | None = None) -> None:
        """A channel, or a whole server, is gone."""
        for key, board in list(self._boards.items()):
            channels = (None, key.channel_id, board.table.place.parent_id)
            if key.guild_id == guild_id and channel_id in channels:
                board.is_refused = True
                del self._boards[key]

    def _draw(self, board: Board, note: str = "") -> Screen:
        if board.is_final:
            return final_screen(board.table, self._card_emoji)
        return table_screen(board.table, self._card_emoji, self._clock, note)

    def _board(self, table: Table, visit: Visit | None, clicked: int | None = None) -> Board:
        board = self._boards.get(table.key)
        if board is None or table.message_number > board.table.message_number:
            earlier = board
            board = Board(table, table.message_id, table.message_id, table.version - 1)
            self._boards[table.key] = board
            if table.tournament and table.has_moved and not table.number:
                board.pings = tuple(s.user_id for s in table.tournament.stacks if s.is_mentioned)
            if earlier:
                board.earlier, earlier.earlier, earlier.is_left = earlier, None, True
                earlier.failures = 0  # it may have yet to show how its round ended
                self._scheduler.cancel(earlier)
                self._send_if_behind(earlier)
        elif table.version > board.table.version:
            board.table = table
        if not table.has_moved:
            board.adopt(clicked)
        elif table.left_behind and table.message_number == board.table.message_number:
            self._leave_behind(board, table.left_behind, clicked)
        if visit:
            board.is_refused, board.failures = False, 0
        # A group's next change is seldom a click's answer, so its token is worth keeping.
        seconds = COMPANY_SECONDS if table.has_company or table.invited else SWEEP_SECONDS
        board.kept_until = self._clock.steady() + seconds
        if not self._scheduler.is_waiting("sweep"):
            self._scheduler.later("sweep", SWEEP_SECONDS, self._sweep)
        return board

    def _leave_behind(self, board: Board, last: Table, clicked: int | None) -> None:
        """The message before `board` is to show `last`, with no buttons."""
        table, old = board.table, board.earlier
        if table.number > last.number:
            board.pings = tuple(each.user_id for each in table.players if each.is_mentioned)
        if old is None or old.table.message_number != last.message_number:
            old = board.earlier = Board(last, last.message_id, None, last.version, is_left=True)
        old.adopt(clicked)
        old.table, old.is_final, old.shown = last, True, -1
        old.has_overlapped, old.is_refused, old.failures = old.sending > 0, False, 0
        self._send_if_behind(old)

    def _keep_token(self, board: Board, visit: Visit) -> None:
        if visit.can_edit_answer and (board.table.has_company or board.table.invited):
            board.interaction = visit.interaction
            board.token_until = self._clock.steady() + TOKEN_SECONDS

    @contextmanager
    def _sending(self, board: Board, *, by_token: bool) -> Iterator[None]:
        """Wraps each call that shows the table, and sees to whatever it leaves undone."""
        table, message_id = board.table, board.message_id
        board.has_overlapped |= board.sending > 0
        board.sending += 1
        board.answering_until = self._clock.steady() + ANSWER_SECONDS if by_token else 0
        try:
            yield
        except Undelivered as failure:
            board.shown, board.interaction = -1, None
            board.failures += 1
            if failure.fault is Fault.MESSAGE_GONE and board.message_id == message_id:
                board.message_id = None
            if failure.fault is Fault.REFUSED or board.failures > len(RETRY_SECONDS) + 1:
                board.is_refused = True
        else:
            board.shown, board.failures = table.version, 0
            self._make_up_for_delay(board, table)
        finally:
            board.sending -= 1
        if board.message_id:
            board.pings = ()
        if board.has_overlapped and not board.sending:
            board.shown, board.has_overlapped = -1, False
        self._send_if_behind(board)

    def _make_up_for_delay(self, board: Board, table: Table) -> None:
        """A turn's time runs from when it can be seen."""
        seen, board.seen = board.seen, max(board.seen, table.version)
        state, settings = table.open_round, table.settings
        if state is None or board.is_left:
            return
        seconds = settings.turn_seconds if table.has_company else settings.solo_seconds
        overdue = self._clock.steady() - LATE_SHARE * seconds
        players = {seat: table.players[seat] for seat in state.to_move}
        late = {
            s: p.asked_in for s, p in players.items() if p.asked_in > seen and p.since < overdue
        }
        if late:
            self._scheduler.start(self._start_again, table.key, late)

    async def _start_again(self, key: TableKey, asked_in: dict[int, int]) -> None:
        with suppress(Refusal, StoreError):  # the table is gone, or its alarm will make up for it
            await self._tables.shown_late(key, asked_in)

    def _send_if_behind(self, board: Board) -> None:
        if not board.is_behind or self._scheduler.is_waiting(board):
            return
        if board.failures > 1:
            self._scheduler.later(board, RETRY_SECONDS[board.failures - 2], self._send, board)
        else:
            self._scheduler.start(self._send, board)

    async def _send(self, board: Board) -> None:
        """With no interaction to answer: by an earlier one's token, or else by the channel."""
        if not board.is_behind:
            return
        interaction = board.interaction if self._clock.steady() < board.token_until else None
        with self._sending(board, by_token=interaction is not None):
            screen = self._draw(board)
            if interaction:
                await attempt(
                    interaction.edit_original_response(view=screen.view()), self._telemetry
                )
            elif board.message_id:
                await self._edit(board.table, board.message_id, screen)
            else:
                channel = self._client.get_partial_messageable(board.table.place.channel_id)
                call = channel.send(view=screen.view(), allowed_mentions=pinging(board.pings))
                board.message_id = (await attempt(call, self._telemetry)).id

    async def _mark_moved(self, table: Table, message_id: int) -> None:
        with suppress(Undelivered):  # its buttons are checked like any others
            await self._edit(table, message_id, moved_screen(table))

    async def _edit(self, table: Table, message_id: int, screen: Screen) -> None:
        channel = self._client.get_partial_messageable(table.place.channel_id)
        call = channel.get_partial_message(message_id).edit(
            view=screen.view(), allowed_mentions=pinging()
        )
        await attempt(call, self._telemetry)

    async def _sweep(self) -> None:
        now = self._clock.steady()
        for key, board in list(self._boards.items()):
            if board.kept_until <= now and board.is_done_with:
                del self._boards[key]
        if self._boards:
            self._scheduler.later("sweep", SWEEP_SECONDS, self._sweep)
        await self._store_message_ids()

    async def _store_message_ids(self) -> None:
        """Many at a time, off the clicks' path. Losing one costs only a second posting."""
        by_guild: defaultdict[int, list[Board]] = defaultdict(list)
        for key, board in self._boards.items():
            if board.has_unstored_id:
                by_guild[key.guild_id].append(board)
        await asyncio.gather(*(self._store_for(*guild) for guild in by_guild.items()))

    async def _store_for(self, guild_id: int, boards: list[Board]) -> None:
        ids = {b.table.key: b.message_id for b in boards if b.message_id and not b.is_left}
        with suppress(StoreError):  # the next sweep tries again
            await self._tables.remember_messages(guild_id, ids)
            for board in boards:
                board.stored_message_id = ids.get(board.table.key)
