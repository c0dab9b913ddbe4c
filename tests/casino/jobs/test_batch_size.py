"""A batch costs the same in a server of any size, counted in SQLite's own instructions."""

import pytest

from bot.game.chips import CHIP
from bot.store.base import Database
from tests.casino.jobs.test_runner import deletion, erasure, pruning, season
from tests.support.casino import ANN, BOSS, GUILD, Casino

INSTRUCTIONS_PER_TICK = 10


class Counting(Database):
    def __init__(self, real: Database) -> None:
        self._real = real
        self.costs: list[int] = []

    async def write(self, guild_id, work, *, quick=False):
        async def counted(tx):
            ticks, connection = [], tx._execute.__self__
            connection.set_progress_handler(lambda: ticks.append(1), INSTRUCTIONS_PER_TICK)
            try:
                return await work(tx)
            finally:
                connection.set_progress_handler(None, 0)
                self.costs.append(len(ticks))

        return await self._real.write(guild_id, counted)

    async def read(self, work, *, slow=False):
        return await self._real.read(work, slow=slow)

    async def close(self):
        await self._real.close()


def members(count: int, chips: int) -> dict[int, int]:
    return {ANN.id + number: chips * CHIP + number for number in range(count)}


async def fill(casino, size: int) -> None:
    """That many members with statistics, and as many old rounds and entries of Ann's."""
    await casino.balances.set_all(casino.caller(BOSS), members(size, 5))
    each = f"FROM wallets WHERE guild_id = {GUILD}"
    for sql in (
        f"""INSERT INTO stats (guild_id, user_id, first_round, rounds, hands, wins, pushes,
        blackjacks, streak, best_streak, worst_streak, net, best_win, reviewed_to)
        SELECT guild_id, user_id, 1, 1, 1, 1, 0, 0, 1, 1, 0, balance, balance, 0 {each}""",
        f"INSERT INTO rounds SELECT user_id, guild_id, 1, 0, '' {each}",
        f"INSERT INTO seats SELECT user_id, 0, guild_id, {ANN.id}, 0 {each}",
        f"""INSERT INTO ledger
        (guild_id, user_id, key, kind, wallet, held, account, other, at, note)
        SELECT guild_id, {ANN.id}, user_id, 'settle', 0, 0, 'house', 0, 0, '' {each}""",
        "UPDATE guilds SET removed_at = 0",
    ):
        await casino.execute(sql)
    await casino.clock.advance(1)


def importing(casino):
    return casino.balances.set_all(casino.caller(BOSS), members(100, 7))


@pytest.mark.parametrize("job", [season, importing, deletion, erasure, pruning])
async def test_the_dearest_batch_does_not_grow_with_the_server(tmp_path, job):
    dearest = []
    for size in (100, 1500):
        async with Casino(str(tmp_path / f"{size}.db")) as casino:
            await fill(casino, size)
            casino.jobs.rows_per_batch = 25
            casino.commits.db = counting = Counting(casino.db)
            await job(casino)
            dearest.append(max(counting.costs))

    assert dearest[1] < 1.2 * dearest[0]
