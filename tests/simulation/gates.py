"""A database whose every call waits at a gate, so that a seed decides its order and its fate."""

import asyncio
from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum
from random import Random

from bot.store.base import Database, Tx, Unavailable, Uncertain, Work

FAULT_RATE = 0.08
TICKS_TO_REST = 6
"""More turns of the event loop than any task needs to get from one gate to the next."""


class Fault(StrEnum):
    FAILS_AT_ONCE = "failed before the work"
    FAILS_PART_WAY = "failed at a statement"
    REPLY_LOST = "commit's reply lost"
    CANCELLED_WAITING = "cancelled before the work"
    CANCELLED_WORKING = "cancelled during the work"
    CANCELLED_DONE = "cancelled after the commit"


_FAILURES = (Fault.FAILS_AT_ONCE, Fault.FAILS_PART_WAY)
_CANCELLATIONS = (Fault.CANCELLED_WAITING, Fault.CANCELLED_WORKING, Fault.CANCELLED_DONE)


@dataclass
class _Call:
    work: Work
    guild_id: int | None
    """None for a read."""
    possible_faults: tuple[Fault, ...]
    quick: bool = False
    task: asyncio.Task = field(default_factory=asyncio.current_task)
    reply: asyncio.Future = field(default_factory=asyncio.Future)
    fault: Fault | None = None
    result: object = None
    error: Exception | None = None


class _FailingTx(Tx):
    def __init__(self, real: Tx, statements: int) -> None:
        self.row_id = real.row_id
        self._real = real
        self._statements_left = statements

    def _count(self) -> None:
        self._statements_left -= 1
        if self._statements_left < 0:
            raise Unavailable("The simulation failed this statement.")

    async def run(self, sql, *values):
        self._count()
        return await self._real.run(sql, *values)

    async def all(self, sql, *values):
        self._count()
        return await self._real.all(sql, *values)

    async def table_names(self):
        return await self._real.table_names()

    async def column_names(self, table):
        return await self._real.column_names(table)

    async def script(self, sql):
        await self._real.script(sql)


async def come_to_rest() -> None:
    for _ in range(TICKS_TO_REST):
        await asyncio.sleep(0)


class Gates(Database):
    """The real database is used only while every other task is at rest: threads decide nothing."""

    def __init__(self, real: Database, random: Random, faults: Counter[str]) -> None:
        self.real = real
        self.is_closed = False
        self._random = random
        self._faults = faults
        self._asked: list[_Call] = []
        self._done: list[_Call] = []

    async def write(self, guild_id, work, *, quick=False):
        return await self._wait(_Call(work, guild_id, tuple(Fault), quick))

    async def read(self, work, *, slow=False):
        # Only a shutdown cancels a slow read.
        faults = _FAILURES if slow else (*_FAILURES, Fault.CANCELLED_WAITING)
        return await self._wait(_Call(work, None, faults))

    async def close(self):
        await self.real.close()

    async def _wait(self, call: _Call):
        if self.is_closed:
            raise Unavailable("The process is stopping.")
        self._asked.append(call)
        return await call.reply

    async def let_some_through(self) -> None:
        """Run some calls, some of them badly, and answer some that have run."""
        await come_to_rest()
        calls = self._take(self._asked, 0.6)
        for call in calls:
            if self._random.random() < FAULT_RATE:
                call.fault = self._random.choice(call.possible_faults)
        await self._run(calls)
        for call in self._take(self._done, 0.7):
            self._answer(call)

    async def let_all_through(self) -> None:
        """With no new faults, until nothing is left waiting."""
        await come_to_rest()
        while self._asked or self._done:
            await self._run(self._take(self._asked, 1))
            for call in self._take(self._done, 1):
                self._answer(call)
            await come_to_rest()

    async def cut_off(self) -> None:
        """The process dies: some calls reach the database, and none is answered."""
        await come_to_rest()
        await self._run(self._take(self._asked, 0.5))
        for call in (*self._take(self._asked, 1), *self._take(self._done, 1)):
            call.task.cancel()
        await come_to_rest()

    def _take(self, calls: list[_Call], share: float) -> list[_Call]:
        self._random.shuffle(calls)
        size = sum(self._random.random() < share for _ in calls)
        taken, calls[:] = calls[:size], calls[size:]
        return taken

    async def _run(self, calls: list[_Call]) -> None:
        writes = [call for call in calls if call.guild_id is not None]
        # Together, so that they share a commit on SQLite and truly overlap on PostgreSQL.
        together = [call for call in writes if call.fault is not Fault.CANCELLED_WORKING]
        await asyncio.gather(*map(self._attempt, together))
        for call in calls:
            if call.fault is Fault.CANCELLED_WORKING:
                await self._cancel_part_way(call)
            elif call.guild_id is None:
                await self._attempt(call)
        self._done += calls

    async def _attempt(self, call: _Call) -> None:
        statements = self._random.randrange(self._random.choice((4, 12, 40)))

        def work(tx: Tx):
            is_doomed = call.fault is Fault.FAILS_PART_WAY
            return call.work(_FailingTx(tx, statements) if is_doomed else tx)

        try:
            if call.fault in (Fault.FAILS_AT_ONCE, Fault.CANCELLED_WAITING):
                raise Unavailable("The simulation refused this call.")
            if call.guild_id is None:
                call.result = await self.real.read(work)
            else:
                call.result = await self.real.write(call.guild_id, work, quick=call.quick)
        except Exception as error:
            call.error = error
        if call.fault is Fault.REPLY_LOST and not call.error:
            call.error = Uncertain("The simulation lost this commit's reply.")
        if call.fault not in _CANCELLATIONS and not isinstance(call.error, Unavailable):
            call.fault = None  # the work ended before it reached the fault

    async def _cancel_part_way(self, call: _Call) -> None:
        writing = asyncio.create_task(self.real.write(call.guild_id, call.work, quick=call.quick))
        for _ in range(self._random.randint(1, self._random.choice((3, 100)))):
            await asyncio.sleep(0)
        writing.cancel()
        await asyncio.gather(writing, return_exceptions=True)
        # The next write to a server waits until the last has landed or failed.
        await self.real.write(call.guild_id, lambda tx: tx.all("SELECT 1"))

    def _answer(self, call: _Call) -> None:
        if call.fault:
            self._faults[call.fault.value] += 1
        if call.fault in _CANCELLATIONS:
            call.task.cancel()
        elif call.error:
            call.reply.set_exception(call.error)
        else:
            call.reply.set_result(call.result)
