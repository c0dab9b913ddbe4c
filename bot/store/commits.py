"""Tells listeners what each committed transaction saved.

Code that saves a thing calls `Tx.note`. Listeners hear those notes after the commit, and never
after a rollback.
"""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import Any, TypeAlias

from bot.clock import Clock
from bot.runtime.keyed_loop import KeyedLoop
from bot.store.base import Database, T, Tx, Uncertain, Work

log = logging.getLogger(__name__)


class Commit:
    def __init__(self, guild_id: int, notes: list[object], is_uncertain: bool = False) -> None:
        self.guild_id = guild_id
        self.notes = notes
        self.is_uncertain = is_uncertain
        """The commit may have failed, so listeners must read the database to learn the outcome."""
        self._by_kind: dict[type, list[Any]] = {}
        for note in notes:
            self._by_kind.setdefault(type(note), []).append(note)

    def of(self, kind: type[T]) -> list[T]:
        return self._by_kind.get(kind, [])


Listener: TypeAlias = Callable[[Commit], None]
"""A listener runs before `write` returns, so it should only start a task or set a timer."""


class Commits(Database):
    """A database that tells its listeners of each write."""

    def __init__(self, db: Database, clock: Clock) -> None:
        self.db = db
        self._listeners: list[Listener] = []
        self._uncertain_writes: dict[int, list[list[object]]] = {}
        """By server, the notes of each uncertain write. A cancelled one may still add to them."""
        self._loop = KeyedLoop(clock, "Checking a write for server {}", self._tell_uncertain)

    def listen(self, *listeners: Listener) -> None:
        self._listeners += listeners

    async def write(self, guild_id: int, work: Work[T], *, quick: bool = False) -> T:
        notes: list[object] = []

        def noting(tx: Tx) -> Coroutine[Any, Any, T]:
            tx.notes = notes
            return work(tx)

        try:
            result = await self.db.write(guild_id, noting, quick=quick)
        except (Uncertain, asyncio.CancelledError):
            self._uncertain_writes.setdefault(guild_id, []).append(notes)
            self._loop.wake_in(guild_id, 0)
            raise
        if notes:
            self._tell(Commit(guild_id, notes))
        return result

    async def read(self, work: Work[T], *, slow: bool = False) -> T:
        return await self.db.read(work, slow=slow)

    async def close(self) -> None:
        """The wrapped database stays open: whoever opened it closes it."""
        await self._loop.close()

    async def _tell_uncertain(self, guild_id: int) -> None:
        doubts = self._uncertain_writes.get(guild_id, [])
        count = len(doubts)
        # A write to a server waits until its earlier ones have landed or failed.
        await self.db.write(guild_id, lambda tx: tx.all("SELECT 1"), quick=True)
        for _ in range(count):
            self._tell(Commit(guild_id, doubts.pop(0), is_uncertain=True))
        if not self._uncertain_writes.get(guild_id):
            self._uncertain_writes.pop(guild_id, None)

    def _tell(self, commit: Commit) -> None:
        for listener in self._listeners:
            try:
                listener(commit)
            except Exception:  # the write stands, and the other listeners must hear of it
                log.exception("Following up a commit failed")
