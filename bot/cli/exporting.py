"""`export`: one server's data."""

import json
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.console import fail, say

if TYPE_CHECKING:
    from bot.store.base import Tx

GuildId = Annotated[
    int, typer.Option("--guild", metavar="ID", min=1, max=2**63 - 1, help="The server's id.")
]


def export(
    guild_id: GuildId,
    rounds: Annotated[bool, typer.Option("--rounds", help="Settled rounds, for replay.")] = False,
    shoes: Annotated[bool, typer.Option("--shoes", help="Finished shoes, for verify.")] = False,
) -> None:
    """Print a server's balances as CSV, or its rounds or shoes as JSON Lines."""
    from bot.casino.bank.wallet import each_balance
    from bot.casino.history.archive import each_round, each_shoe
    from bot.casino.jobs.storage import unfinished_jobs
    from bot.cli.database import configured, read
    from bot.imports.export import stream_csv
    from bot.store.base import StoreError

    async def work(tx: "Tx") -> None:
        if not await tx.value("SELECT 1 FROM guilds WHERE guild_id = ?", guild_id):
            say(f"Nothing is stored for server {guild_id}: check the id, and DATABASE_URL.")
        for job in await unfinished_jobs(tx):
            from bot.features.maintenance.jobs import JOB_TYPES  # it loads most of the bot

            if job.guild_id == guild_id and JOB_TYPES[job.kind].pauses_server:
                raise StoreError(
                    f"Server {guild_id} is in the middle of its {job.kind}: "
                    "try again shortly, and start the bot if it is stopped."
                )
        if rounds:
            async for stored in each_round(tx, guild_id):
                print(json.dumps(stored.as_line()))
        elif shoes:
            async for _, proof in each_shoe(tx, guild_id):
                print(proof)
        else:
            async for line in stream_csv(lambda: each_balance(tx, guild_id)):
                sys.stdout.write(line)

    if rounds and shoes:
        fail("Give --rounds or --shoes, not both.")
    with configured() as config:
        read(config, work)
