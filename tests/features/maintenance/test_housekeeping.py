from pathlib import Path

import pytest

from bot.clock import DAY, HOUR, MINUTE
from bot.features.maintenance.housekeeping import Housekeeping
from bot.features.maintenance.jobs import Erasure
from bot.runtime.keyed_loop import RETRY_SECONDS
from bot.runtime.shards import Shards
from bot.store.connect import is_postgres
from bot.store.schema import guild_tables
from tests.casino.jobs.support import cut_off, fill
from tests.support.casino import ABROAD, ANN, BOB, BOSS, GUILD, OTHER_GUILD, refused


def upkeep_of(casino, shards=None, backups_kept=0) -> Housekeeping:
    file = None if is_postgres(casino.url) else Path(casino.url)
    return Housekeeping(
        casino.gate,
        casino.clock,
        casino.tables,
        casino.tournaments,
        casino.jobs,
        shards or Shards(),
        file,
        backups_kept,
        None,
    )


async def run_after(
    casino, housekeeping: Housekeeping, days: float, present=(GUILD, OTHER_GUILD)
) -> None:
    await housekeeping.reconcile(present)
    await casino.clock.advance(days * DAY)
    housekeeping.start()
    await casino.clock.advance(MINUTE)


async def servers_stored(casino) -> set[int]:
    tables = await casino.db.read(guild_tables)
    sql = " UNION ".join(f"SELECT guild_id FROM {table}" for table in tables)
    return {guild_id for (guild_id,) in await casino.rows(sql)}


async def test_removing_the_bot_settles_the_servers_stakes(casino):
    await casino.deal("T T T 7")

    await upkeep_of(casino).removed_from(GUILD)

    assert await casino.chips(ANN) == 1010


async def test_a_servers_data_is_erased_30_days_after_the_bot_is_removed(casino):
    await casino.deal("A 9 T")
    await casino.configure(seats=2)
    await casino.seasons.end(casino.caller(BOSS), 1, keep_wallets=False)
    await casino.set_chips(ANN, 5, ABROAD)
    housekeeping = upkeep_of(casino)
    await housekeeping.removed_from(GUILD)

    await run_after(casino, housekeeping, days=30 - HOUR / DAY, present={OTHER_GUILD})
    assert await servers_stored(casino) == {GUILD, OTHER_GUILD}
    await casino.clock.advance(HOUR)

    assert await servers_stored(casino) == {OTHER_GUILD}


async def test_an_erasure_that_an_older_format_began_is_finished(casino):
    """It lists tables that have since gone, and not those that are new."""
    await fill(casino)
    await casino.set_chips(ANN, 5, ABROAD)
    names = [name for name in await casino.db.read(guild_tables) if name not in ("jobs", "records")]
    older = Erasure(table_names=sorted([*names, "last_phrases", "season_plans"]))
    assert await cut_off(casino, lambda: casino.jobs.run(GUILD, older), after_batches=1)

    await casino.restart()

    assert await servers_stored(casino) == {OTHER_GUILD}


async def test_removals_and_returns_while_the_bot_was_down_are_caught_up_on(casino):
    await casino.set_chips(ANN, 5)
    await casino.set_chips(ANN, 5, ABROAD)
    housekeeping = upkeep_of(casino)
    await housekeeping.removed_from(GUILD)

    await run_after(casino, housekeeping, days=31, present={GUILD})

    assert await servers_stored(casino) == {GUILD}


async def test_a_return_while_removals_are_being_caught_up_on_is_not_undone(casino, monkeypatch):
    await casino.set_chips(ANN, 5)
    housekeeping, read = casino.housekeeping, casino.db.read
    await housekeeping.removed_from(GUILD)

    async def read_and_then_return(*arguments, **options):
        monkeypatch.undo()
        rows = await read(*arguments, **options)
        await housekeeping.added_to(GUILD)
        return rows

    monkeypatch.setattr(casino.db, "read", read_and_then_return)
    await run_after(casino, housekeeping, days=31, present=())

    assert await servers_stored(casino) == {GUILD}


async def test_nothing_is_erased_while_a_return_has_yet_to_be_stored(casino):
    await casino.set_chips(ANN, 5)
    await casino.housekeeping.removed_from(GUILD)
    await casino.clock.advance(31 * DAY)
    casino.housekeeping.start()
    await casino.clock.advance(MINUTE - 1)

    await cut_off(casino, lambda: casino.housekeeping.reconcile({GUILD}), after_batches=0)
    await casino.clock.advance(2 * HOUR)

    assert await casino.rows("SELECT guild_id, removed_at FROM guilds") == [(GUILD, None)]


async def test_another_shards_servers_are_not_taken_for_gone(casino):
    await casino.set_chips(ANN, 5, ABROAD)

    await upkeep_of(casino, Shards(2, ((GUILD >> 22) % 2,))).reconcile(present=())

    assert await casino.rows("SELECT removed_at FROM guilds") == [(None,)]


async def test_nothing_is_erased_until_discord_has_said_where_the_bot_is(casino):
    await casino.set_chips(ANN, 5)
    await upkeep_of(casino).removed_from(GUILD)
    await casino.clock.advance(31 * DAY)

    upkeep_of(casino).start()
    await casino.clock.advance(HOUR)

    assert await servers_stored(casino) == {GUILD}


async def test_a_deleted_members_hash_is_kept_only_while_it_is_needed(casino):
    await casino.cashier.daily(casino.caller(ANN))
    await casino.admin.bar(casino.caller(BOSS), BOB, "")
    for member in (ANN, BOB):
        await casino.privacy.delete(casino.caller(member))

    await run_after(casino, upkeep_of(casino), days=30)

    assert await casino.rows("SELECT kind FROM marks") == [("barred",)]
    with refused("barred"):
        await casino.bet(BOB, 1)


@pytest.mark.parametrize("reused_url", ["sqlite"], indirect=True)
async def test_a_backup_that_fails_is_logged_and_tried_again_in_an_hour(casino, tmp_path, caplog):
    (tmp_path / "backups").write_text("a file in the folder's way")

    await run_after(casino, upkeep_of(casino, backups_kept=3), days=0)
    (tmp_path / "backups").unlink()
    await casino.clock.advance(HOUR)

    assert "tried again in an hour" in caplog.text
    assert [file.name for file in tmp_path.glob("backups/*")] == ["blackjack-daily-2026-01-01.db"]


async def test_a_removal_that_comes_during_long_work_is_noted_afterwards(casino):
    await fill(casino)
    await cut_off(
        casino,
        lambda: casino.seasons.end(casino.caller(BOSS), 1, keep_wallets=False),
        after_batches=1,
    )

    await casino.housekeeping.reconcile(present=())
    await casino.clock.advance(RETRY_SECONDS)

    assert await casino.rows("SELECT season FROM guilds WHERE removed_at > 0") == [(2,)]
