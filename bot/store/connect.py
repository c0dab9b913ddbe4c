"""From `DATABASE_URL` to an open database."""

from collections.abc import Callable
from pathlib import Path

from bot.runtime.shards import Shards
from bot.runtime.telemetry import Telemetry
from bot.store.base import Database, InUse, StoreError
from bot.store.sqlite import Sqlite


def is_postgres(url: str) -> bool:
    return url.startswith(("postgresql://", "postgres://"))


def sqlite_path(url: str) -> Path:
    return Path(url).expanduser()


async def connect(
    url: str,
    *,
    read_only: bool = False,
    shards: Shards | None = None,
    telemetry: Telemetry | None = None,
    on_superseded: Callable[[InUse], None] | None = None,
) -> Database:
    """Unless `read_only`, this claims the database or its `shards`, or raises `InUse`."""
    if not is_postgres(url):
        return await Sqlite.open(sqlite_path(url), read_only=read_only, telemetry=telemetry)
    try:
        from bot.store.postgres import Postgres
    except ModuleNotFoundError:
        raise StoreError("PostgreSQL needs the `postgres` extra: see docs/scaling.md.") from None
    db = await Postgres.open(url, read_only=read_only, shards=shards, telemetry=telemetry)
    if on_superseded:
        db.on_superseded = on_superseded
    return db
