import os

import pytest

from bot.store.base import InUse
from bot.store.connect import connect
from tests.support.casino import ANN, GUILD, Casino, problems_of
from tests.support.postgres import find_pgbouncer


@pytest.fixture
def pooled_url(postgres, postgres_url):
    if not find_pgbouncer():
        (pytest.fail if "CI" in os.environ else pytest.skip)("PgBouncer is not installed")
    with postgres.behind_pgbouncer(postgres_url) as url:
        yield url


async def test_the_bot_starts_plays_and_restarts_behind_pgbouncer(pooled_url):
    async with Casino(pooled_url) as casino:
        shown = await casino.deal("T T T 7")
        with pytest.raises(InUse):
            await connect(pooled_url)

        await casino.restart()
        await casino.click(ANN, "stand", shown)

        assert await casino.chips(ANN) == 1010
        assert await problems_of(casino.db) == []


async def test_commits_wait_for_the_disk_whatever_the_database_prefers(postgres_url, pooled_url):
    db = await connect(postgres_url)
    name = postgres_url.rpartition("/")[2]
    await db.write(GUILD, lambda tx: tx.run(f"ALTER DATABASE {name} SET synchronous_commit = off"))
    await db.close()

    db = await connect(pooled_url)
    setting = await db.write(GUILD, lambda tx: tx.value("SHOW synchronous_commit"))
    await db.close()

    assert setting == "on"
