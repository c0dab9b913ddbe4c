import asyncio

import pytest

from bot.refusal import Refusal
from bot.runtime.keyed_loop import RETRY_SECONDS
from bot.store.base import Uncertain
from tests.casino.jobs.support import Failing
from tests.support.casino import GUILD, Casino, refused


@pytest.fixture
def heard(casino):
    heard = []
    casino.commits.listen(lambda commit: heard.append((commit.of(str), commit.is_uncertain)))
    return heard


async def note(tx):
    tx.note("saved")


async def test_notes_are_heard_after_a_commit_and_not_after_a_rollback(casino, heard):
    async def refuse(tx):
        tx.note("undone")
        raise Refusal("stale")

    with refused("stale"):
        await casino.gate.write(GUILD, refuse)
    await casino.gate.write(GUILD, note)
    await casino.settle()

    assert heard == [(["saved"], False)]


async def test_a_doubt_is_heard_once_when_the_database_is_back(casino, heard):
    casino.commits.db = Failing(casino.db, 0, loses_reply=True)
    with pytest.raises(Uncertain):
        await casino.gate.write(GUILD, note)
    await casino.clock.advance(3 * RETRY_SECONDS)
    assert heard == []

    casino.commits.db = casino.db
    await casino.clock.advance(3 * RETRY_SECONDS)

    assert heard == [(["saved"], True)]


async def test_a_listener_that_fails_spoils_neither_the_write_nor_the_next_listener(casino, caplog):
    heard = []
    casino.commits.listen(lambda commit: 1 / 0, heard.append)

    await casino.gate.write(GUILD, note)

    assert (len(heard), caplog.messages) == (1, ["Following up a commit failed"])


async def test_a_write_that_is_cancelled_while_it_waits_and_lands_later_is_heard(tmp_path):
    async with Casino(str(tmp_path / "blackjack.db")) as casino:
        heard = []
        casino.commits.listen(lambda commit: heard.append((commit.of(str), commit.is_uncertain)))

        earlier = asyncio.create_task(casino.db.write(GUILD, lambda tx: tx.all("SELECT 1")))
        for _ in range(2):
            await asyncio.sleep(0)
        writing = asyncio.create_task(casino.gate.write(GUILD, note))
        await asyncio.sleep(0)
        writing.cancel()
        await asyncio.gather(earlier, writing, return_exceptions=True)
        await casino.settle()

    assert heard == [(["saved"], True)]
