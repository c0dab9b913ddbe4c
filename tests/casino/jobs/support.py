"""A server with some history, and a database that stops in the middle of a job."""

from bot.runtime.caller import Member
from bot.store.base import Database, Unavailable, Uncertain
from bot.store.schema import guild_tables
from tests.support.casino import ANN, BOB, BOSS, CAT

MEMBERS = [ANN, BOB, CAT, *(Member(700_000_000_000_000_020 + n, f"Guest {n}") for n in range(3))]


async def fill(casino) -> None:
    """Six wallets and three rounds of Ann's, with batches so small that every job takes several."""
    await casino.balances.set_all(casino.caller(BOSS), {member.id: 5000 for member in MEMBERS})
    for _ in range(3):
        await casino.deal("T T T 7")
        await casino.play(ANN, "stand")
    casino.jobs.rows_per_batch = 2


async def everything_stored(casino) -> dict[str, list]:
    tables = await casino.db.read(guild_tables)
    return {name: sorted(await casino.rows(f"SELECT * FROM {name}"), key=repr) for name in tables}


class Failing(Database):
    """Takes some writes, and then no more. The first that fails may land, with its reply lost."""

    def __init__(self, real: Database, writes: int, *, loses_reply: bool = False) -> None:
        self._real = real
        self._writes_left = writes
        self._loses_reply = loses_reply

    async def write(self, guild_id, work, *, quick=False):
        self._writes_left -= 1
        if self._writes_left >= 0:
            return await self._real.write(guild_id, work, quick=quick)
        if self._writes_left == -1 and self._loses_reply:
            await self._real.write(guild_id, work, quick=quick)
            raise Uncertain("The reply was lost.")
        raise Unavailable("The database is gone.")

    async def read(self, work, *, slow=False):
        return await self._real.read(work, slow=slow)

    async def close(self):
        await self._real.close()


async def cut_off(casino, start, after_batches: int, *, loses_reply: bool = False) -> bool:
    """Start a job, and fail the database under it. False if the job ended first."""
    casino.commits.db = Failing(casino.db, after_batches, loses_reply=loses_reply)
    try:
        await start()
    except Unavailable:
        return True
    finally:
        casino.commits.db = casino.db
    return False
