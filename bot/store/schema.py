"""Numbered migrations, the same for both databases."""

import secrets
from collections.abc import Sequence
from importlib.resources import files

from bot.store.base import StoreError, Tx

MIGRATIONS = tuple(
    script.read_text(encoding="utf-8")
    for script in sorted((files("bot.store") / "migrations").iterdir(), key=lambda s: s.name)
)

GUILD_TABLES = (
    *("settings", "wallets", "marks", "ledger", "tables", "rounds", "seats", "shoes"),
    *("stats", "standings", "drills", "admin_acts", "guilds"),
)
"""Every table that holds servers' data; each has a `guild_id`."""


class NotSetUp(StoreError):
    """The database is empty or from an older release, which a start of the bot mends."""


async def register_guild(tx: Tx, guild_id: int) -> None:
    """Call before storing a server's first data, so that it can be found and erased."""
    await tx.run("INSERT INTO guilds (guild_id) VALUES (?) ON CONFLICT DO NOTHING", guild_id)


async def version(tx: Tx, migrations: Sequence[str] = MIGRATIONS) -> int:
    """0 for an empty database. One that is not ours, or is from a newer release, is refused."""
    names = await tx.table_names()
    if not names:
        return 0
    if "blackjack_meta" not in names:
        raise StoreError(
            "The database holds some other program's tables, so it was left alone: "
            "point DATABASE_URL at an empty one."
        )
    found = int(await tx.value("SELECT value FROM blackjack_meta WHERE key = 'version'"))
    if found > len(migrations):
        raise StoreError(
            f"The database is from a newer release (format {found}; this one knows "
            f"{len(migrations)}), so it was left alone: upgrade blackjack-bot."
        )
    return found


async def require_current(tx: Tx, migrations: Sequence[str] = MIGRATIONS) -> None:
    if await version(tx, migrations) < len(migrations):
        raise NotSetUp("The database is not set up for this release: start the bot once first.")


async def migrate(tx: Tx, migrations: Sequence[str] = MIGRATIONS) -> None:
    done = await version(tx, migrations)
    if done == len(migrations):
        return
    if not done:
        await tx.run("CREATE TABLE blackjack_meta (key TEXT PRIMARY KEY, value TEXT NOT NULL)")
        await tx.insert_many(
            "blackjack_meta", [("version", "0"), ("hash_key", secrets.token_hex(32))]
        )
    for script in migrations[done:]:
        for statement in filter(str.strip, script.split(";\n")):
            await tx.run(statement.replace("SERIAL_KEY", tx.serial_key))
    await tx.run("UPDATE blackjack_meta SET value = ? WHERE key = 'version'", str(len(migrations)))
