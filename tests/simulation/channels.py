"""Discord's channels for the bot's real delivery: slow enough that a crash loses messages."""

import asyncio
from dataclasses import replace
from itertools import count
from random import Random
from types import SimpleNamespace

from bot.casino.tables.storage import each_table, saved_tables
from bot.casino.tables.table import Table, TableKey
from bot.clock import Clock
from bot.features.tournaments.storage import each_tournament
from bot.features.tournaments.tournament import Cause
from bot.runtime.caller import Caller
from bot.runtime.telemetry import Telemetry
from bot.store.base import Tx
from bot.ui.card_emoji import CardEmoji
from bot.ui.components import walk
from bot.ui.discord_errors import attempt
from bot.ui.i18n import translator_for
from bot.ui.live.presenter import Presenter
from bot.ui.views.private_hand import hand_screen
from bot.ui.views.table import table_screen
from bot.ui.views.tournaments import lobby_screen
from tests.simulation.witness import require

SLOWEST_SECONDS = 0.6
FAILURE_RATE = 0.02


def _gist(components: list) -> list[str]:
    """Buttons and text, less the shoe and the bets on offer, which are not redrawn when an
    idle shoe ends or a limit changes, and whom a hand waits for."""
    lines = [
        line
        for part in walk(components)
        for line in (part.get("custom_id") or part.get("content", "")).splitlines()
    ]
    return [line for line in lines if not line.startswith(("-#", "bj:rebet", "Waiting for"))]


class Channels:
    """Stands where the delivery expects discord.py's client."""

    id = 0
    """It also stands for every channel."""

    def __init__(self, clock: Clock, random: Random) -> None:
        self.is_cut_off = False
        self.wound_up: set[int] = set()
        """Channels that the bot was told are gone, and in which it need show nothing."""
        self._clock = clock
        self._random = random
        self._messages: dict[int, list] = {}
        self._sent_at: dict[int, float] = {}
        self._ids = count(1)
        self._under_way: dict[asyncio.Future, object] = {}
        self._last_saved: dict[TableKey, Table] = {}
        self._lobbies_checked: set[tuple[int, int]] = set()

    def get_channel(self, channel_id: int) -> None:
        return None

    def get_partial_messageable(self, channel_id: int) -> "Channels":
        return self

    def get_partial_message(self, message_id: int) -> SimpleNamespace:
        async def delete() -> None:
            self._messages.pop(message_id, None)

        return SimpleNamespace(edit=lambda view, **_: self._put(message_id, view), delete=delete)

    async def send(self, view, **_) -> SimpleNamespace:
        return await self._put(next(self._ids), view)

    def ctx(self, caller: Caller) -> SimpleNamespace:
        """A command that is answered in private."""
        message_id = next(self._ids)

        async def show(screen) -> int:
            await attempt(self._put(message_id, screen.view()), Telemetry())
            return message_id

        async def delete(deleted: int = message_id) -> None:
            self._messages.pop(deleted, None)

        interaction = SimpleNamespace(
            id=message_id,
            channel_id=caller.place.channel_id,
            edit_original_response=lambda view, **_: self._put(message_id, view),
            delete_original_response=delete,
            followup=SimpleNamespace(
                send=self.send,
                edit_message=lambda edited, view, **_: self._put(edited, view),
                delete_message=delete,
            ),
        )
        return SimpleNamespace(
            interaction=interaction,
            user_id=caller.member.id,
            place=caller.place,
            tr=translator_for(caller.language),
            is_on_private_message=False,
            last_message_id=None,
            can_edit_answer=True,
            send_private=show,
        )

    async def _put(self, message_id: int, view) -> SimpleNamespace:
        if self.is_cut_off or self._random.random() < FAILURE_RATE:
            raise ConnectionError
        arrival, sent_at = asyncio.Future(), self._clock.now()
        seconds = SLOWEST_SECONDS * self._random.random()
        self._under_way[arrival] = self._clock.call_later(seconds, arrival.set_result, None)
        try:
            await arrival
        finally:
            self._under_way.pop(arrival).cancel()
        self._messages[message_id], self._sent_at[message_id] = view.to_components(), sent_at
        return SimpleNamespace(id=message_id)

    def _clock_of(self, message_id: int) -> Clock:
        """Time alone causes no edit: a message gives the date from which one can claim, say."""
        return Clock(lambda: self._sent_at[message_id])

    def cut_off(self) -> None:
        self.is_cut_off = True
        self._last_saved.clear()
        for arrival in self._under_way:
            arrival.cancel()

    def hear(self, commit) -> None:
        """Only the note of its removal tells how a table was left."""
        self._last_saved |= {table.key: table for table, _ in saved_tables(commit)}

    async def check_hands(self, tx: Tx, presenter: Presenter) -> int:
        """Each that has nothing on its way must show what is stored. Gives how many."""
        tables, checked = {table.key: table async for table in each_table(tx)}, 0
        for hand in presenter.hands:
            table = tables.get(hand.table.key)
            if hand.table.place.channel_id in self.wound_up:
                continue
            if not (table and hand.token) or hand.calls or hand.is_behind or hand.is_given_up:
                continue
            played = table if hand.played is hand.table else hand.played
            due = replace(hand, table=table, played=played)
            screen = hand_screen(due, CardEmoji(), self._clock_of(hand.id))
            shown, stored = _gist(self._messages[hand.id]), _gist(screen.to_components())
            require(shown == stored, f"stale: hand at {table.key} shows {shown}, and not {stored}")
            checked += 1
        return checked

    async def check(self, tx: Tx) -> int:
        """Every message that the database names must show what it holds. Gives how many."""
        tables = self._last_saved | {table.key: table async for table in each_table(tx)}
        due = [
            (f"table {key}", shown_on, table_screen(table, CardEmoji(), self._clock_of(shown_on)))
            for key, table in tables.items()
            if key.channel_id not in self.wound_up and key in self._last_saved
            if (shown_on := table.display.message_id)
        ]
        for guild_id in await tx.column("SELECT DISTINCT guild_id FROM tournaments"):
            async for tournament in each_tournament(tx, guild_id):
                if (key := (guild_id, tournament.number)) not in self._lobbies_checked:
                    self._lobbies_checked.add(key)
                    shown_on = tournament.message_id
                    if tournament.cancelled_for is Cause.NOBODY_ENTERED:
                        require(shown_on not in self._messages, f"stale: lobby {key} is left")
                    else:
                        due.append((f"lobby {key}", shown_on, lobby_screen(tournament)))
        due = [each for each in due if each[1]]
        for name, message_id, screen in due:
            shown, stored = _gist(self._messages[message_id]), _gist(screen.to_components())
            require(shown == stored, f"stale: {name} shows {shown}, and not {stored}")
        self._last_saved.clear()
        self.wound_up.clear()
        return len(due)
