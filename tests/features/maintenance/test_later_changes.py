"""What a restore carries over from the database that it replaces."""

from pathlib import Path

import pytest

from bot.clock import DAY
from bot.features.maintenance.later_changes import Carried
from bot.features.maintenance.restore import Restored, restore
from bot.store import sqlite_file
from tests.support.casino import ANN, BOB, BOSS, CAT, GUILD, Casino, problems_of, refused


@pytest.fixture
async def casino(tmp_path):
    async with Casino(str(tmp_path / "blackjack.db")) as casino:
        yield casino
        assert await problems_of(casino.db) == []


async def back_up(casino) -> Path:
    file = Path(casino.url)
    await sqlite_file.copy(file, file.with_name("backup.db"))
    await casino.clock.advance(1)
    return file.with_name("backup.db")


async def go_back(casino, backup: Path) -> Restored:
    await casino.stop()
    restored = await restore(backup, Path(casino.url), casino.clock)
    await casino.start()
    return restored


@pytest.mark.parametrize("is_pruned", [False, True])
async def test_a_member_who_deleted_their_data_stays_deleted(casino, is_pruned):
    shown = await casino.deal("T T T 7")
    await casino.set_chips(BOB, 5)
    backup = await back_up(casino)
    await casino.click(ANN, "stand", shown)
    await casino.privacy.delete(casino.caller(ANN))
    await casino.clock.advance(40 * DAY)  # her tombstones have expired
    if is_pruned:
        await casino.housekeeping.prune(GUILD, int(casino.clock.now()))

    assert (await go_back(casino, backup)).carried == Carried(deletions=1)

    assert await casino.chips(BOB) == 5
    assert str(ANN.id).encode() not in Path(casino.url).read_bytes()
    for table in ("wallets", "ledger", "table_members"):
        assert not await casino.rows(f"SELECT 1 FROM {table} WHERE user_id = ?", ANN.id)


async def test_breaks_and_bars_stay_as_they_were_last_set(casino):
    await casino.set_chips(ANN, 5)
    await casino.admin.bar(casino.caller(BOSS), CAT, "")
    backup = await back_up(casino)
    ends = await casino.privacy.take_break(casino.caller(ANN), 365)
    await casino.admin.bar(casino.caller(BOSS), BOB, "spam")
    await casino.admin.unbar(casino.caller(BOSS), CAT.id)

    assert (await go_back(casino, backup)).carried == Carried(breaks=1, bars=1)

    with refused("on_break", until=ends):
        await casino.bet(ANN, 1)
    bars, _ = await casino.admin.bars_page(GUILD, 0)
    assert [(bar.user_id, bar.reason) for bar in bars] == [(BOB.id, "spam")]


@pytest.mark.parametrize("came_back", [False, True])
async def test_a_break_outlasts_both_a_deletion_and_a_restore(casino, came_back):
    await casino.set_chips(ANN, 5)
    backup = await back_up(casino)
    ends = await casino.privacy.take_break(casino.caller(ANN), 365)
    await casino.privacy.delete(casino.caller(ANN))
    if came_back:
        await casino.set_chips(ANN, 7)

    await go_back(casino, backup)

    wallet = await casino.wallet(ANN)
    assert (wallet.balance, wallet.break_until) == (0, ends)


async def test_a_newcomers_deletion_is_not_taken_for_that_of_a_member_in_the_backup(casino):
    await casino.deal("T T T 7")  # the restore refunds this, under the id of Bob's first entry
    backup = await back_up(casino)
    await casino.set_chips(BOB, 5)
    await casino.privacy.delete(casino.caller(BOB))
    await casino.housekeeping.prune(GUILD, int(casino.clock.now()) + 1)

    assert (await go_back(casino, backup)).carried == Carried()


async def test_undoing_a_restore_deletes_nobody_who_joined_after_the_backup(casino):
    await casino.set_chips(ANN, 5)
    backup = await back_up(casino)
    await casino.set_chips(BOB, 9)
    aside, _ = await go_back(casino, backup)
    await casino.clock.advance(1)
    await casino.set_chips(CAT, 1)  # whose entries get the ids that Bob's had
    await casino.privacy.delete(casino.caller(CAT))

    assert (await go_back(casino, aside)).carried == Carried()

    assert await casino.chips(BOB) == 9
