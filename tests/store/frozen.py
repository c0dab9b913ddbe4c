"""Databases as releases stored them: `tests/data/format-N.sql` and `format-N-topic.sql`.

To freeze a SQLite database that no bot has open:

    python -m tests.store.frozen data/blackjack.db [TOPIC]

Every frozen file is opened and audited on both databases. Add a test that plays on from it.
"""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from bot.store import origin
from bot.store.connect import is_postgres
from bot.store.migrations import STEPS, format_of
from bot.store.sqlite import stored_version
from tests.store.support import visit
from tests.support.paths import DATA

NAMES = sorted(file.stem for file in DATA.glob("format-*.sql"))


def freeze(database: Path, topic: str = "", folder: Path = DATA) -> Path:
    version = stored_version(database)
    frozen = folder / f"format-{version}{topic and '-'}{topic}.sql"
    heading = f"-- A database as format {version} stored it."
    with closing(sqlite3.connect(database)) as source, frozen.open("x", encoding="utf-8") as file:
        print(heading, "Never change it: every later release must open it.", file=file)
        print(*source.iterdump(), sep="\n", file=file)
    return frozen


async def thaw(name: str, url: str, folder: Path = DATA) -> None:
    """Fill the empty database at `url`, and leave it in the old format."""
    with closing(sqlite3.connect(":memory:" if is_postgres(url) else url)) as old:
        old.executescript((folder / f"{name}.sql").read_text(encoding="utf-8"))
        if is_postgres(url):
            await _copy_to_postgres(old, url)


async def _copy_to_postgres(old: sqlite3.Connection, url: str) -> None:
    async def fill(tx):
        await tx.run("DELETE FROM blackjack_meta")
        for table in {*await tx.table_names()} - {"owners"}:
            columns = await tx.column_names(table)
            listed = ", ".join(columns)
            await tx.insert_many(
                f"{table} ({listed})", old.execute(f"SELECT {listed} FROM {table}")
            )
            if "id" in columns:
                sequence = f"pg_get_serial_sequence('{table}', 'id')"
                await tx.run(f"SELECT setval({sequence}, MAX(id)) FROM {table}")
        await origin.stamp_as_in_use(tx)  # or the copy would count as a restored backup

    [(version,)] = old.execute("SELECT value FROM blackjack_meta WHERE key = 'version'")
    await visit(url, fill, [step for step in STEPS if format_of(step) <= int(version)])


if __name__ == "__main__":
    print(freeze(Path(sys.argv[1]), *sys.argv[2:3]))
