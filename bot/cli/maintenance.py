"""`audit`, `backup`, `restore` and `copy-db`: the database as a whole."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.console import fail, progress_bar, say

if TYPE_CHECKING:
    from bot.features.maintenance.audit import Tally
    from bot.store.base import Database


def audit() -> None:
    """Check that the books balance, and that every stored round and shoe replays."""
    from bot.cli.database import configured, read
    from bot.features.maintenance import audit

    with configured() as config:
        tally = read(config, lambda tx: audit.audit(tx, print))
    for guild_id in tally.unchecked:
        say(f"Server {guild_id} was left out: the bot has yet to finish deleting data from it.")
    for guild_id, count in tally.in_doubt.items():
        say(f"Server {guild_id} has transfers in doubt: {count:,}. `/casino exchange` lists them.")
    if tally.problems:
        fail(f"The books do not balance. Problems found: {tally.problems:,}.")
    print(f"The books balance. {_checked(tally)}")


def _checked(tally: "Tally") -> str:
    return f"Wallets: {tally.wallets:,}. Rounds: {tally.rounds:,}. Shoes: {tally.shoes:,}."


def backup(
    destination: Annotated[
        Path, typer.Argument(metavar="DEST", help="A new file, or a folder to put one in.")
    ],
) -> None:
    """Make a checked copy of the SQLite database. The bot may be running."""
    from bot.cli.database import configured, run_and_clean_up
    from bot.store import backups, sqlite_file
    from bot.store.sqlite import stored_version

    with configured() as config:
        file = config.database_file
        if file is None:
            fail("Back up PostgreSQL with `pg_dump`: see docs/backups.md.")
        sqlite_file.require_existing(file)
        if not stored_version(file):
            fail(f"There is no database at {file}: check DATABASE_URL.")
        if destination.is_dir():
            destination /= f"{file.stem}-{backups.stamp()}.db"
        run_and_clean_up(sqlite_file.copy(file, destination))
    print(destination)


def restore(file: Annotated[Path, typer.Argument(metavar="FILE", help="A backup.")]) -> None:
    """Put a backup in the SQLite database's place, and keep the old one. Stop the bot first."""
    from bot.cli.database import configured, run_and_clean_up
    from bot.clock import Clock
    from bot.features.maintenance.restore import restore as restore_backup
    from bot.store.base import Damaged

    with configured() as config:
        database = config.database_file
        if database is None:
            fail("Restore PostgreSQL from a `pg_dump` with `pg_restore`: see docs/backups.md.")
        try:
            aside, carried = run_and_clean_up(restore_backup(file, database, Clock()))
        except Damaged:
            fail(f"{file} is damaged, or is no backup, so nothing was changed: try another.")
    say(f"Restored {database} from {file}.")
    if aside:
        say(f"The database that it replaced is now {aside}.")
    if carried:
        say(
            f"Carried over from it: deletions {carried.deletions:,}, breaks {carried.breaks:,}, "
            f"bars {carried.bars:,}, transfers {carried.transfers:,}."
        )
    else:
        why = "it cannot be read, or the backup is not of it" if aside else "none was there"
        say(
            f"Nothing was carried over from the database in its place, since {why}. Any deletions, "
            "breaks, bars and transfers since the backup are undone: see docs/backups.md."
        )


def copy_db(
    url: Annotated[
        str, typer.Argument(metavar="URL", help="An empty database: postgresql://user@host/name")
    ],
) -> None:
    """Copy the SQLite database into PostgreSQL, and audit both. Stop the bot first."""
    from bot.cli.database import configured, opened, run_transactions
    from bot.store.connect import is_postgres
    from bot.store.sqlite_file import require_existing

    async def copy(file: Path) -> None:
        # Opening both for writing keeps the bot from starting until the copy is complete.
        async with opened(str(file)) as source, opened(url) as target:
            await _copy(source, target)

    with configured() as config:
        file = config.database_file
        if file is None:
            fail("copy-db reads SQLite, and DATABASE_URL is PostgreSQL already: use `pg_dump`.")
        if not is_postgres(url):
            fail("URL must read postgresql://user:password@host/name.")
        require_existing(file)
        run_transactions(copy(file))
    say("Copied. Set DATABASE_URL to the new database, and start the bot.")


async def _copy(source: "Database", target: "Database") -> None:
    from bot.features.maintenance.audit import audit
    from bot.features.maintenance.copy_db import copy_into, count_rows

    say("Auditing the SQLite database...")
    before = await source.read(lambda tx: audit(tx, print))
    if before.problems:
        fail("The books do not balance, so nothing was copied.")
    rows = await source.read(count_rows)
    with progress_bar() as bar:
        task = bar.add_task("Copying", total=sum(rows.values()))
        await target.write(0, lambda tx: copy_into(source, tx, lambda n: bar.advance(task, n)))
    say("Auditing the copy...")
    after = await target.read(lambda tx: audit(tx, print))
    if after != before or await target.read(count_rows) != rows:
        fail("The copy differs from the original: drop it, and keep to the SQLite database.")
    print(f"The books balance in both. {_checked(after)}")
