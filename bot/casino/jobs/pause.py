"""Pausing a server: its reads and writes are refused while a job on it is half done."""

import asyncio
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple

from bot.store.base import Database, T, Tx, Unavailable, Work

_reader: ContextVar[tuple[object, int | None]] = ContextVar("reader", default=(None, None))


class Paused(Unavailable):
    """The server must wait for a job of this `kind`. Nothing was changed."""

    def __init__(self, guild_id: int, kind: str) -> None:
        super().__init__(f"Server {guild_id} is waiting for its {kind} to finish.")
        self.kind = kind


@contextmanager
def reading_for(guild_id: int | None) -> Iterator[None]:
    """Say which server the current task reads for, so that a pause can refuse its reads.

    `Database.read` takes no server. The task is stored too, because the tasks that it starts
    inherit its context variables and may read for other servers.
    """
    token = _reader.set((asyncio.current_task(), guild_id))
    try:
        yield
    finally:
        _reader.reset(token)


class _Pause(NamedTuple):
    job_key: str
    kind: str


class PausableDatabase(Database):
    """The database that every service uses, which refuses a paused server.

    The check runs inside the transaction, so it also stops a request that was already queued behind
    the job's first batch.
    """

    def __init__(self, db: Database) -> None:
        self.unguarded = db
        self._pauses: dict[int, _Pause] = {}

    def pause(self, guild_id: int, job_key: str, kind: str) -> None:
        self._pauses[guild_id] = _Pause(job_key, kind)

    def resume(self, guild_id: int, job_key: str) -> bool:
        """End a pause. Return False if that job had not paused the server."""
        pause = self._pauses.get(guild_id)
        if pause is None or pause.job_key != job_key:
            return False
        del self._pauses[guild_id]
        return True

    def require_open(self, guild_id: int, job_key: str = "") -> None:
        """Raise `Paused` if a job other than `job_key` has paused the server."""
        if (pause := self._pauses.get(guild_id)) and pause.job_key != job_key:
            raise Paused(guild_id, pause.kind)

    async def write(self, guild_id: int, work: Work[T], *, quick: bool = False) -> T:
        def guarded(tx: Tx) -> Coroutine[Any, Any, T]:
            self.require_open(guild_id)
            return work(tx)

        return await self.unguarded.write(guild_id, guarded, quick=quick)

    async def read(self, work: Work[T], *, slow: bool = False) -> T:
        task, guild_id = _reader.get()
        if guild_id is None or task is not asyncio.current_task():
            return await self.unguarded.read(work, slow=slow)

        async def guarded(tx: Tx) -> T:
            # The snapshot is taken somewhere between the two checks.
            self.require_open(guild_id)
            result = await work(tx)
            self.require_open(guild_id)
            return result

        return await self.unguarded.read(guarded, slow=slow)

    async def close(self) -> None:
        await self.unguarded.close()
