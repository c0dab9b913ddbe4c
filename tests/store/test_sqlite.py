import asyncio
import os
import sqlite3
import tempfile
import threading
import time
from contextlib import closing, contextmanager
from pathlib import Path

import aiosqlite
import pytest

from bot.clock import DAY
from bot.runtime.telemetry import Telemetry
from bot.store import backups, sqlite_file
from bot.store.base import Damaged, StoreError, Unavailable
from bot.store.connect import connect
from bot.store.sqlite import LOOP_SECONDS, _in_thread, stored_version
from tests.support.casino import ANN, HERE, Casino, problems_of
from tests.support.clock import NOON
from tests.support.systems import posix_only

resource = pytest.importorskip("resource", reason="these faults are made in POSIX ways")

PAGE_BYTES = 4096
NOBODY = 65534


@pytest.fixture
def path(tmp_path):
    return tmp_path / "blackjack.db"


@pytest.fixture
def reused_url(path):
    return str(path)


@contextmanager
def full_disk():
    """The system refuses to write past a file's first page."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (PAGE_BYTES, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@contextmanager
def locked(path):
    with closing(sqlite3.connect(path, isolation_level=None)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        yield


@pytest.fixture
def unprivileged_folder():
    """Root may write to a read-only file, so root becomes nobody for a while."""
    is_root = os.geteuid() == 0
    if is_root:
        os.seteuid(NOBODY)
    try:
        with tempfile.TemporaryDirectory(dir="/tmp") as folder:
            yield Path(folder)
    finally:
        if is_root:
            os.seteuid(0)


def spoil_table(path: Path, name: str) -> None:
    with closing(sqlite3.connect(path)) as connection:
        [(page,)] = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [name])
    with path.open("r+b") as file:
        file.seek((page - 1) * PAGE_BYTES)
        file.write(b"\xff" * PAGE_BYTES)


async def test_aiosqlites_private_call_still_runs_a_job_on_its_own_thread():
    def job(connection):
        return type(connection), threading.current_thread()

    async with aiosqlite.connect(":memory:") as link:
        kind, thread = await _in_thread(link, job)
        with pytest.raises(sqlite3.OperationalError, match="syntax"):
            await _in_thread(link, lambda connection: connection.execute("nonsense"))

    assert kind is sqlite3.Connection
    assert thread is not threading.current_thread()


async def test_every_commit_is_flushed_to_the_disk(casino):
    async def modes(tx):
        return await tx.value("PRAGMA journal_mode"), await tx.value("PRAGMA synchronous")

    full = 2
    assert await casino.db.write(0, modes) == ("wal", full)


async def test_waiting_writes_share_one_commit(path):
    commits, telemetry = [], Telemetry()
    telemetry.committed = commits.append
    db = await connect(str(path), telemetry=telemetry)
    commits.clear()

    await asyncio.gather(*(db.write(number, lambda tx: tx.all("SELECT 1")) for number in range(50)))
    await db.close()

    assert len(commits) == 1


async def test_only_quick_work_runs_on_the_event_loop_and_never_waits_there(casino, path):
    async def where(tx):
        return threading.current_thread(), await tx.value("PRAGMA busy_timeout")

    with locked(path), pytest.raises(Unavailable):
        await casino.db.write(0, where, quick=True)

    assert await casino.db.write(0, where, quick=True) == (threading.current_thread(), 0)
    assert (await casino.db.write(0, where))[0] is not threading.current_thread()


async def test_quick_work_that_proves_slow_sends_the_rest_of_its_group_to_the_thread(casino):
    def add_guild(guild_id):
        async def work(tx):
            await tx.run("INSERT INTO guilds (guild_id) VALUES (?)", guild_id)
            time.sleep(LOOP_SECONDS)  # as reads of a cold disk do
            return threading.current_thread() is threading.main_thread()

        return casino.db.write(guild_id, work, quick=True)

    assert await asyncio.gather(*map(add_guild, (1, 2, 3))) == [True, False, False]
    assert await casino.rows("SELECT guild_id FROM guilds") == [(1,), (2,), (3,)]


async def test_work_that_awaits_anything_else_is_stopped(casino):
    with pytest.raises(RuntimeError, match="other than its Tx"):
        await casino.db.write(0, lambda tx: asyncio.sleep(0))


@pytest.mark.parametrize("fault", [lambda path: full_disk(), locked], ids=["full", "locked"])
async def test_a_move_is_refused_during_a_fault_and_works_after_it(casino, path, fault):
    shown = await casino.deal("T T T 7")

    with fault(path), pytest.raises(Unavailable, match="cannot be used just now"):
        await casino.click(ANN, "stand", shown)

    assert (await casino.tables.find(HERE)).version == shown.version
    await casino.click(ANN, "stand", shown)
    assert await casino.chips(ANN) == 1010


async def test_a_hand_whose_time_ran_out_on_a_full_disk_gets_its_time_again(casino):
    await casino.deal("T T T 7")

    with full_disk():
        await casino.clock.advance(305)
    await casino.clock.advance(10)

    assert (await casino.tables.find(HERE)).timers.deadline > casino.clock.now() + 290


async def test_running_out_of_room_within_a_transaction_leaves_none_of_it(casino):
    def import_many():
        balances = dict.fromkeys(range(1, 2000), 100)
        return casino.balances.set_all(casino.caller(ANN), balances)

    await casino.db.write(0, lambda tx: tx.all("PRAGMA max_page_count = 1"))
    with pytest.raises(Unavailable, match="full"):
        await import_many()
    assert await casino.rows("SELECT * FROM wallets") == []

    await casino.db.write(0, lambda tx: tx.all("PRAGMA max_page_count = 1000000"))
    assert await import_many() == 1999


@posix_only
async def test_a_read_only_file_is_refused_and_works_once_it_is_writable(unprivileged_folder):
    path = unprivileged_folder / "blackjack.db"
    async with Casino(str(path)) as casino:
        await casino.set_chips(ANN, 5)

    path.chmod(0o400)
    with pytest.raises(Unavailable, match=r"read-?only"):
        await connect(str(path))
    path.chmod(0o600)

    async with casino:
        await casino.bet(ANN, 5)
        assert (await casino.wallet(ANN)).last_bet == 500


@posix_only
async def test_a_read_only_folder_is_reported_plainly(unprivileged_folder):
    unprivileged_folder.chmod(0o500)

    with pytest.raises(Unavailable, match="change its owner or mode"):
        await connect(str(unprivileged_folder / "blackjack.db"))


@pytest.mark.parametrize(
    "spoil",
    [
        lambda path: path.write_text("DISCORD_TOKEN=not a database\n" * 20),
        lambda path: path.write_bytes(path.read_bytes()[: 5 * PAGE_BYTES]),
        lambda path: spoil_table(path, "wallets"),
    ],
    ids=["not a database", "cut short", "one bad page"],
)
async def test_a_damaged_file_is_reported_and_never_overwritten(path, spoil):
    await (await connect(str(path))).close()
    spoil(path)
    before = path.read_bytes()

    with pytest.raises(Damaged, match="restore"):
        await connect(str(path))

    assert path.read_bytes() == before


@pytest.mark.parametrize("found_by", ["read", "write"])
async def test_damage_found_during_play_stops_all_writing(path, found_by, monkeypatch):
    monkeypatch.setattr("bot.store.sqlite.CHECKED_AT_START_BYTES", 0)
    await (await connect(str(path))).close()
    spoil_table(path, "wallets")
    before = path.read_bytes()

    def look(tx):
        return tx.all("SELECT * FROM wallets")

    async with Casino(str(path)) as casino:
        with pytest.raises(Damaged):
            await (casino.db.read(look) if found_by == "read" else casino.db.write(0, look))
        with pytest.raises(Damaged):
            await casino.configure(seats=2)

    assert path.read_bytes() == before


async def test_a_backup_of_a_running_bot_holds_its_last_move(casino, path, tmp_path):
    await casino.set_chips(ANN, 77)

    await sqlite_file.copy(path, tmp_path / "copy.db")

    async with Casino(str(tmp_path / "copy.db")) as copy:
        assert await copy.chips(ANN) == 77


async def test_a_backup_in_steps_is_one_snapshot_however_much_is_written(casino, path, monkeypatch):
    monkeypatch.setattr(sqlite_file, "PAGES_A_STEP", 1)
    copy = path.with_name("copy.db")
    copying = asyncio.create_task(sqlite_file.copy(path, copy))
    for chips in range(1, 2000):
        await casino.set_chips(ANN, chips)
        if copying.done():
            break

    assert copying.done(), "each write made it start over"
    await copying
    async with Casino(str(copy)) as copied:
        assert await problems_of(copied.db) == []


async def test_a_killed_backups_draft_is_cleared_by_the_next(casino, path):
    (path.parent / "backups").mkdir()
    for name in ("daily-2020-01-01.db.7.partial", "format-1-2020.db.7.partial-journal"):
        (path.parent / "backups" / f"blackjack-{name}").touch()

    made = await backups.daily(path, NOON, keep=1)

    assert list(made.parent.iterdir()) == [made]


async def test_a_backup_never_overwrites_a_file(casino, path, tmp_path):
    (tmp_path / "precious").write_text("keep")

    with pytest.raises(StoreError, match="already exists"):
        await sqlite_file.copy(path, tmp_path / "precious")

    assert (tmp_path / "precious").read_text() == "keep"


async def test_a_backup_that_does_not_fit_leaves_nothing_behind(casino, path, tmp_path):
    with full_disk(), pytest.raises(Unavailable, match=r"Cannot copy .*copy\.db"):
        await sqlite_file.copy(path, tmp_path / "out" / "copy.db")

    assert list((tmp_path / "out").iterdir()) == []


async def test_daily_backups_are_one_a_day_and_only_the_newest_are_kept(casino, path):
    await backups.before_migration(path, 1)

    made = [await backups.daily(path, NOON + days * DAY, keep=2) for days in (0, 0, 1, 2)]

    assert made[1] is None
    assert sorted(path.parent.glob("backups/*daily*")) == made[2:]
    assert len(list(path.parent.glob("backups/*format*"))) == 1


async def test_a_dropped_backup_stays_whole_for_whoever_is_copying_it(casino, path):
    old = await backups.daily(path, NOON, keep=1)
    os.truncate(old, size := 40 * 2**20)  # as large as a busy server's

    with old.open("rb") as being_copied:
        await backups.daily(path, NOON + DAY, keep=1)

        assert not old.exists()
        assert len(being_copied.read()) == size


async def test_a_damaged_database_never_displaces_a_good_backup(path):
    await (await connect(str(path))).close()
    good = await backups.daily(path, NOON, keep=1)
    spoil_table(path, "wallets")

    with pytest.raises(Damaged):
        await backups.daily(path, NOON + DAY, keep=1)

    assert list(good.parent.iterdir()) == [good]
    assert stored_version(good)


@pytest.mark.parametrize("is_emptied", [False, True])
async def test_no_database_is_created_beside_the_backups_of_a_lost_one(path, is_emptied):
    await (await connect(str(path))).close()
    _, newest = [await backups.daily(path, NOON + days * DAY, keep=7) for days in (0, 1)]
    for file in path.parent.glob(f"{path.name}*"):
        file.unlink()
    if is_emptied:
        path.touch()

    with pytest.raises(StoreError, match="To start afresh") as refusal:
        await connect(str(path))

    assert f"`blackjack-bot restore {newest}`" in str(refusal.value)
    assert path.exists() == is_emptied
    newest.parent.rename(path.with_name("old"))
    await (await connect(str(path))).close()


async def test_the_backups_of_another_database_are_never_dropped(casino, path, tmp_path):
    other = tmp_path / "other" / path.name
    await (await connect(str(other))).close()
    for days in (0, 1):
        await backups.daily(other, NOON + days * DAY, keep=7)
    folder = other.with_name("backups").rename(path.with_name("backups"))
    (folder / "blackjack-daily-2020-01-01.db").write_text("unreadable" * 100)
    theirs = set(folder.iterdir())

    made = [await backups.daily(path, NOON + days * DAY, keep=1) for days in (1, 1, 2, 3)]

    assert [bool(each) for each in made] == [True, False, True, True]
    assert set(folder.iterdir()) == {*theirs, made[-1]}


async def test_a_backup_copied_over_a_crashed_database_is_not_mixed_with_its_log(path):
    log, db = path.with_name(f"{path.name}-wal"), await connect(str(path))
    backup = await backups.daily(path, NOON, keep=7)
    await db.write(1, lambda tx: tx.run("INSERT INTO guilds (guild_id) VALUES (1)"))
    left_by_a_crash = log.read_bytes()
    await db.close()
    path.write_bytes(backup.read_bytes())
    log.write_bytes(left_by_a_crash)

    with pytest.raises(StoreError, match="Move that file away"):
        await connect(str(path))

    assert (path.read_bytes(), log.read_bytes()) == (backup.read_bytes(), left_by_a_crash)
    log.unlink()
    db = await connect(str(path))
    assert await db.read(lambda tx: tx.all("SELECT guild_id FROM guilds")) == []
    await db.close()
