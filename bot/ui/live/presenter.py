"""Keeps each table's messages showing its newest state: the public one, and its players' hands.

Rounds go on whether or not their messages get through.
"""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from typing import assert_never

import discord

from bot.casino.tables.service import Tables
from bot.casino.tables.storage import saved_tables
from bot.casino.tables.table import COMPANY_SECONDS, Table, TableKey
from bot.clock import Clock, Scheduler, after
from bot.features.coach.service import Coach
from bot.features.tournaments.storage import TournamentSaved
from bot.features.tournaments.tournament import MAX_TABLES, Tournament
from bot.runtime.keyed_loop import KeyedLoop
from bot.runtime.telemetry import Telemetry
from bot.store.commits import Commit
from bot.ui.card_emoji import CardEmoji
from bot.ui.context import Context
from bot.ui.discord_errors import Undelivered
from bot.ui.live.answers import Answer, Origin, Request, choose_answer
from bot.ui.live.fair_time import FairTime
from bot.ui.live.hand_message import HandMessage
from bot.ui.live.message import EDITABLE_SECONDS, Message
from bot.ui.live.private_hands import PrivateHands
from bot.ui.live.reminders import Reminders
from bot.ui.live.sender import Sender
from bot.ui.live.table_message import TableMessage
from bot.ui.live.tokens import TOKEN_SECONDS, Token
from bot.ui.pacing import Pacer
from bot.ui.screen import Screen
from bot.ui.snowflakes import seconds_between
from bot.ui.views.private_hand import hand_screen
from bot.ui.views.table import final_screen, moved_screen, table_screen

SWEEP_SECONDS = 1


def _origin(ctx: Context, clicked_id: int | None, message: TableMessage) -> Origin:
    if clicked_id is None:
        return Origin.HAND if ctx.is_on_private_message else Origin.COMMAND
    return Origin.TABLE if clicked_id == message.id else Origin.OTHER_MESSAGE


@dataclass
class Presenter:
    client: discord.Client
    tables: Tables
    coach: Coach
    card_emoji: CardEmoji
    clock: Clock
    pacer: Pacer
    telemetry: Telemetry

    def __post_init__(self) -> None:
        clock = self.clock
        self._scheduler = scheduler = Scheduler(clock)
        self._messages: dict[TableKey, TableMessage] = {}
        self._storing = KeyedLoop(clock, "Storing server {}'s messages", self._store_ids)
        self._sender = Sender(
            self.client,
            scheduler,
            clock,
            self.pacer,
            self.telemetry,
            self.draw,
            self._before_drawing,
            self._shown,
        )
        self.hands = PrivateHands(self._sender, self.coach, scheduler, clock)
        self._fair_time = FairTime(self.tables, self.hands, scheduler, clock)
        self._reminders = Reminders(self._sender, self.hands, scheduler, clock)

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

    def link_to(self, table: Table) -> str | None:
        """The address of the table's public message, if it has one."""
        known, place = self._messages.get(table.key), table.place
        if not (message_id := known.id if known else table.display.message_id):
            return None
        channel = self.client.get_partial_messageable(place.channel_id, guild_id=place.guild_id)
        return channel.get_partial_message(message_id).jump_url

    async def answer(
        self, ctx: Context, table: Table, *, clicked: bool, is_bet: bool = False, note: str = ""
    ) -> None:
        """Answer as `choose_answer` says. Unless `clicked`, a public button acts as a command."""
        clicked_id = ctx.message_id if clicked and not ctx.is_on_private_message else None
        message = self._message(table, ctx, clicked_id)
        request = Request(
            ctx.user_id,
            _origin(ctx, clicked_id, message),
            is_bet,
            is_buried=is_bet and ctx.is_on_buried_message,
            has_hand=self.hands.follows(table, ctx.user_id),
        )
        match choose_answer(table, request, message.state_at(self.clock.steady())):
            case Answer.POST_TABLE:
                await self._post_table(ctx, message, table, note)
            case Answer.REPLACE_TABLE:
                await self._replace_table(ctx, message, table, note)
            case Answer.EDIT_TABLE:
                with self._sender.sending(message, by_token=True):
                    await ctx.edit_message(self.draw(message, note))
                    self._keep_token(message, ctx)
            case Answer.DEFER:
                await ctx.defer()
                self._keep_token(message, ctx)
            case Answer.SHOW_HAND:
                self._sender.send_if_behind(message)
                await self._show_hand(ctx, table, note)
            case Answer.REPLACE_HAND:
                self._sender.send_if_behind(message)
                await self._show_hand(ctx, table, note, anew=True)
            case Answer.SHOW_HAND_AND_CATCH_UP:
                self._sender.send_if_behind(message)
                self.catch_up(ctx, table)
                await self._show_hand(ctx, table, note)
            case unknown:
                assert_never(unknown)

    async def _post_table(
        self, ctx: Context, message: TableMessage, table: Table, note: str
    ) -> None:
        before = message.address
        with self._sender.sending(message, by_token=True):
            posted = await ctx.send_public(self.draw(message, note), message.pings)
            self._sender.table_posted(message, posted, before)
            self._keep_token(message, ctx)
            if not table.has_company and table.seat_of(ctx.user_id) is not None:
                self.hands.remove(table.place.channel_id, ctx.user_id)

    async def _replace_table(
        self, ctx: Context, message: TableMessage, table: Table, note: str
    ) -> None:
        """The token is kept for the next deletion, which then counts against no shared limit."""
        before = message.address
        await self._post_table(ctx, message, table, note)
        if message.id != before.id:
            self._scheduler.start(self._sender.delete_table, table, before)
            self._keep_token(message, ctx, even_alone=True)

    async def show_hand(self, ctx: Context, table: Table, note: str = "") -> None:
        """Answer with the member's private hand, whoever else is at the table."""
        if message := self._messages.get(table.key):
            self._look_under(message, ctx)
        await self._show_hand(ctx, table, note)

    async def _show_hand(
        self, ctx: Context, table: Table, note: str, *, anew: bool = False
    ) -> None:
        if (known := self._messages.get(table.key)) and known.table.version > table.version:
            table = known.table  # A later commit came first, and found no hand to edit yet.
        await self.hands.answer(ctx, table, note, anew=anew)

    def keep_receipt(self, ctx: Context, message_id: int, tournament: Tournament) -> None:
        """The tournament may have started, or ended, while Discord was taking the receipt."""
        self.hands.keep_receipt(ctx, message_id, tournament.number)
        self.hands.receipts.follow(tournament)
        for number in range(1, MAX_TABLES + 1):
            key = TableKey(ctx.guild_id, ctx.place.channel_id, tournament.table_slot(number))
            if message := self._messages.get(key):
                self.hands.follow(message.table)

    def on_commit(self, commit: Commit) -> None:
        """Show each change. A click's own answer begins first, and leaves nothing to send."""
        if commit.is_uncertain:  # `TableTimeouts` reads these tables and saves them again.
            return
        for (tournament,) in commit.of(TournamentSaved):
            self.hands.receipts.follow(tournament)
        for table, is_minor in saved_tables(commit):
            asyncio.get_running_loop().call_soon(self._show_unless_answered, table, is_minor)

    def _show_unless_answered(self, table: Table, is_minor: bool) -> None:
        self.hands.follow(table)
        self._reminders.follow(table)
        known = self._messages.get(table.key)
        if known and known.table is table:
            self._sender.send_if_behind(known)
        elif not is_minor or (known and known.token_at(self.clock.steady())):
            self._sender.send_if_behind(self._message(table, None))

    def catch_up(self, ctx: Context, table: Table, *, showed_round: bool = True) -> None:
        """Redraw the message of a stale click, even if we believed it to be up to date."""
        clicked = ctx.message_id
        message = self._message(table, ctx, clicked)
        known = [each for each in (message, message.earlier) if each and each.id == clicked]
        for each in known:
            each.mark_unsure()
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
            message.give_up()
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

    async def _before_drawing(self, message: TableMessage) -> None:
        await self._fair_time.before_drawing(message)

    def _shown(self, message: Message, table: Table) -> None:
        self._fair_time.on_shown(message, table)

    def _message(
        self, table: Table, ctx: Context | None, clicked: int | None = None
    ) -> TableMessage:
        """The table's public message, told of this state and of what the interaction reveals."""
        message = self._messages.get(table.key)
        is_news = message is None or table.version > message.table.version
        if message is None or table.display.message_number > message.table.display.message_number:
            message = self._new_message(table, message)
        message.advance(table)
        if not table.display.has_moved:
            message.adopt(clicked)
        if ctx and not table.is_solo:
            self._look_under(message, ctx)
        if is_news and (last := table.left_behind):
            if table.display.has_moved:
                self._sender.send_if_behind(message.finish_earlier(last, clicked))
            else:
                message.repost_if_buried(last, is_watched=self._is_watched(table, ctx))
            if table.number > last.number:
                message.ping_those_who_waited()
                if not message.needs_posting:
                    self._reminders.call_to_deal(table)
        if ctx:
            message.try_again()
        self._remember(message)
        return message

    def _remember(self, message: TableMessage) -> None:
        """A group's next change is seldom a click's answer, so its token is worth keeping."""
        table = message.table
        seconds = (
            COMPANY_SECONDS
            if message.token or table.has_company or table.invited
            else SWEEP_SECONDS
        )
        message.keep_until(after(self.clock.steady(), seconds))
        if not self._scheduler.is_waiting("sweep"):
            self._scheduler.later("sweep", SWEEP_SECONDS, self._sweep)

    def _is_watched(self, table: Table, ctx: Context | None) -> bool:
        """Whether a player of a new round has no private hand, and is not about to get one."""
        unserved = {p.user_id for p in table.players if not self.hands.follows(table, p.user_id)}
        if ctx and (table.has_company or ctx.is_on_private_message):
            unserved.discard(ctx.user_id)
        elif ctx and table.seat_of(ctx.user_id) is not None:
            return True  # A lone player who uses the public message plays on there.
        return bool(unserved)

    def _new_message(self, table: Table, earlier: TableMessage | None) -> TableMessage:
        message = self._messages[table.key] = TableMessage.for_table(table, earlier)
        if earlier:
            self._scheduler.cancel(earlier)
            self._sender.send_if_behind(earlier)
        return message

    def _look_under(self, message: TableMessage, ctx: Context) -> None:
        """Learn from the channel's last message whether chat has buried the table.

        A private hand buries nothing, and hides what came before it, so it tells us nothing.
        """
        last = ctx.last_message_id
        self.hands.note_last_message(ctx.place.channel_id, last)
        if message.id is None:
            return
        if seconds_between(message.id, ctx.interaction.id) > EDITABLE_SECONDS:
            message.mark_too_old()
        elif not (last and self.hands.has_message(ctx.place.channel_id, last)):
            message.set_buried(last != message.id)

    def _keep_token(self, message: TableMessage, ctx: Context, *, even_alone: bool = False) -> None:
        table = message.table
        if ctx.can_edit_answer and (even_alone or table.has_company or table.invited):
            message.keep_token(Token(ctx.interaction, after(self.clock.steady(), TOKEN_SECONDS)))
            self._remember(message)

    async def _mark_moved(self, table: Table, message_id: int) -> None:
        with suppress(Undelivered):  # A click on a button that stays is checked like any other.
            await self._sender.edit(table, message_id, moved_screen(table))

    async def _sweep(self) -> None:
        steady = self.clock.steady()
        self._fair_time.hold([*self._messages.values(), *self.hands])
        for key, message in list(self._messages.items()):
            if message.may_be_forgotten(steady):
                del self._messages[key]
        if self._messages:
            self._scheduler.later("sweep", SWEEP_SECONDS, self._sweep)
        for guild_id in self._guilds_with_unstored_ids():
            self._storing.wake(guild_id)

    def _guilds_with_unstored_ids(self) -> list[int]:
        unstored = (key for key, message in self._messages.items() if message.has_unstored_id)
        return list(dict.fromkeys(key.guild_id for key in unstored))

    async def _store_ids(self, guild_id: int) -> None:
        """Store new messages' ids in a batch. An id that is lost costs only a second posting."""
        unstored = {
            message: message.id
            for key, message in self._messages.items()
            if key.guild_id == guild_id and message.id and message.has_unstored_id
        }
        if unstored:
            ids = {message.table.key: message_id for message, message_id in unstored.items()}
            await self.tables.remember_messages(guild_id, ids)
        for message, message_id in unstored.items():
            if message.stored_id:  # Word of an earlier commit may yet come, with the old id.
                message.keep_until(after(self.clock.steady(), COMPANY_SECONDS))
            message.id_stored(message_id)
