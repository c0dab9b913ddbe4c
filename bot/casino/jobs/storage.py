"""All SQL on `jobs`."""

from dataclasses import astuple
from typing import NamedTuple

from bot.casino.jobs.job import Cursor, Job
from bot.store.base import Tx


class StoredJob(NamedTuple):
    guild_id: int
    key: str
    kind: str
    arguments: str


async def unfinished_jobs(tx: Tx) -> list[StoredJob]:
    return await tx.select(StoredJob, "FROM jobs ORDER BY guild_id, kind")


async def find_job(tx: Tx, guild_id: int, key: str) -> tuple[StoredJob, Cursor] | None:
    row = await tx.one(
        "SELECT kind, arguments, stage, position, changed FROM jobs WHERE guild_id = ? AND key = ?",
        *(guild_id, key),
    )
    return (StoredJob(guild_id, key, *row[:2]), Cursor(*row[2:])) if row else None


async def save_job(tx: Tx, guild_id: int, key: str, job: Job, cursor: Cursor) -> None:
    await tx.run(
        """INSERT INTO jobs (guild_id, key, kind, arguments, stage, position, changed)
        VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (guild_id, key) DO UPDATE
        SET stage = excluded.stage, position = excluded.position, changed = excluded.changed""",
        *(guild_id, key, job.kind, job.model_dump_json(), *astuple(cursor)),
    )


async def delete_job(tx: Tx, guild_id: int, key: str) -> None:
    await tx.run("DELETE FROM jobs WHERE guild_id = ? AND key = ?", guild_id, key)
