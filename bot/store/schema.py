"""The database's format: which one it has, and bringing it up to date."""

import logging
import secrets
from collections.abc import Sequence
from pathlib import Path

from bot.store import origin
from bot.store.base import StoreError, Tx
from bot.store.migrations import STEPS, format_of, newest_format, run_step

log = logging.getLogger(__name__)


class NotSetUp(StoreError):
    """The database is empty or from an older release. Starting the bot brings it up to date."""


async def guild_tables(tx: Tx) -> list[str]:
    """Every table that holds servers' data, which is every one that has a `guild_id`."""
    return [name for name in await tx.table_names() if "guild_id" in await tx.column_names(name)]


async def version(tx: Tx, migrations: Sequence[Path] = STEPS) -> int:
    """The database's format, or 0 if it is empty. A foreign or newer database is refused."""
    names = await tx.table_names()
    if not names:
        return 0
    if "blackjack_meta" not in names:
        raise StoreError(
            "The database holds some other program's tables, so it was left alone: "
            "point DATABASE_URL at an empty one."
        )
    found = int(await tx.value("SELECT value FROM blackjack_meta WHERE key = 'version'"))
    if found > newest_format(migrations):
        raise StoreError(
            f"The database is from a newer release (format {found}; this one knows "
            f"{newest_format(migrations)}), so it was left alone: upgrade blackjack-bot."
        )
    return found


async def require_current(tx: Tx, migrations: Sequence[Path] = STEPS) -> None:
    if await version(tx, migrations) < newest_format(migrations):
        raise NotSetUp("The database is not set up for this release: start the bot once first.")


async def migrate(tx: Tx, migrations: Sequence[Path] = STEPS) -> None:
    done, newest = await version(tx, migrations), newest_format(migrations)
    if done == newest:
        return
    if not done:
        await tx.run("CREATE TABLE blackjack_meta (key TEXT PRIMARY KEY, value TEXT NOT NULL)")
        await tx.insert_many(
            "blackjack_meta", [("version", "0"), ("hash_key", secrets.token_hex(32))]
        )
    for step in migrations:
        if format_of(step) > done:
            await run_step(tx, step)
    await tx.run("UPDATE blackjack_meta SET value = ? WHERE key = 'version'", str(newest))
    await origin.stamp_if_new(tx)


def log_opening(place: str, found: int, migrations: Sequence[Path]) -> None:
    if not found:
        log.info("Created a new, empty database at %s", place)
    elif found < (newest := newest_format(migrations)):
        log.info("Upgraded the database at %s from format %d to %d", place, found, newest)
    else:
        log.info("Opened the database at %s", place)
