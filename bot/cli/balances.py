"""`export` and `import`: one server's data."""

import json
import secrets
import sys
from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.console import fail, progress_bar, say
from bot.game.chips import to_decimal
from bot.refusal import Refusal

if TYPE_CHECKING:
    from bot.imports import Balances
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
    from bot.cli.database import read, settings
    from bot.community.balances import each_balance
    from bot.history.archive import each_round, each_shoe
    from bot.imports.export import stream_csv
    from bot.jobs.storage import unfinished_jobs
    from bot.maintenance.jobs import KINDS
    from bot.store.base import StoreError

    async def work(tx: "Tx") -> None:
        if not await tx.value("SELECT 1 FROM guilds WHERE guild_id = ?", guild_id):
            say(f"Nothing is stored for server {guild_id}: check the id, and DATABASE_URL.")
        for job in await unfinished_jobs(tx):
            if job.guild_id == guild_id and KINDS[job.kind].pauses_server:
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
    with settings() as config:
        read(config, work)


def import_balances(
    file: Annotated[
        typer.FileBinaryRead,
        typer.Argument(metavar="FILE", help="CSV, or a file of Red, UnbelievaBoat or NadekoBot."),
    ],
    guild_id: GuildId,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show what it holds.")] = False,
    clamp: Annotated[
        bool, typer.Option("--clamp", help="Bring negative and oversized balances into range.")
    ] = False,
    skip: Annotated[bool, typer.Option("--skip", help="Leave out rows in doubt.")] = False,
) -> None:
    """Set the balances that a file names, all or none. Stop the bot first, except for a dry run."""
    from bot.cli.database import run_transactions, settings
    from bot.imports import MAX_FILE_BYTES, read_balances

    try:
        balances = read_balances(file.read(MAX_FILE_BYTES + 1), guild_id, clamp=clamp, skip=skip)
    except Refusal as refusal:
        fail(_why_not(refusal))
    _preview(balances)
    if dry_run:
        say("This was a dry run, so nothing was changed.")
        return
    with settings() as config:
        changed = run_transactions(_store(config.database_url, guild_id, balances.by_user))
    print(f"Wallets changed: {changed:,}.")


def _why_not(refusal: Refusal) -> str:
    from bot.imports import CLAMPABLE_REASONS, ROW_REASONS
    from bot.ui.i18n import words_for

    advice = "Nothing was imported."
    if refusal.reason in CLAMPABLE_REASONS:
        advice += " --clamp brings such balances into range, and --skip leaves them out."
    elif refusal.reason in ROW_REASONS:
        advice += " --skip leaves such rows out."
    return f"{words_for('en').refusal(refusal)}\n{advice}"


def _preview(balances: "Balances") -> None:
    from bot.ui.i18n import words_for

    words = words_for("en")
    for warning in balances.warnings:
        say(f"Warning: {words.refusal(warning)}")
    for label, rows in (("Clamped", balances.clamped), ("Skipped", balances.skipped)):
        for row in rows:
            say(f"{label}: {words.refusal(row)}")
    members, chips = len(balances.by_user), to_decimal(sum(balances.by_user.values()))
    print(f"Format: {balances.source}. Members: {members:,}. Chips: {chips:,f}.")


async def _store(url: str, guild_id: int, by_user: Mapping[int, int]) -> int:
    from bot.caller import Caller, Member, Place
    from bot.cli.database import opened
    from bot.community import balances
    from bot.maintenance.jobs import jobs_without_bot

    host = Caller(Place(guild_id), Member(0, ""), "en", f"import-{secrets.token_hex(8)}")
    async with opened(url) as db, jobs_without_bot(db) as jobs:
        await jobs.finish_all(guild_id)
        with progress_bar() as bar:
            task = bar.add_task("Importing", total=len(by_user))

            def advance(done: int) -> None:
                bar.update(task, completed=done)

            return await balances.Balances(db, jobs).set_all(host, by_user, advance)
