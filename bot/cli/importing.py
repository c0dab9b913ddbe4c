"""`import`: another bot's balances, with a preview."""

import secrets
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.console import fail, is_at_terminal, progress_bar, say
from bot.cli.exporting import GuildId
from bot.game.chips import to_decimal
from bot.refusal import Refusal

if TYPE_CHECKING:
    from bot.imports import Balances, Fields
    from bot.imports.columns import Columns
    from bot.imports.formats import Reading
    from bot.store.base import T, Work

_FLAGS = {
    "import_which_table": "--table NAME chooses it.",
    "import_which_member": "--member-field NAME chooses it.",
    "import_which_money": "--money-field NAME chooses one. Repeat it to add several up.",
    "import_which_mark": "--decimal-mark . or --decimal-mark , says which mark is for decimals.",
    "import_other_servers": "--every-server imports every row of a file with a server's field.",
}
_REMEDIES = {
    "trust_ids": "--trust-ids takes ids that look rounded for real ({rows:,}).",
    "clamp": "--clamp brings balances into range ({rows:,}).",
    "skip": "--skip leaves out the rows in doubt ({rows:,}).",
}


def import_balances(
    file: Annotated[
        typer.FileBinaryRead,
        typer.Argument(metavar="FILE", help="CSV, JSON, JSON Lines or SQLite."),
    ],
    guild_id: GuildId,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show what it holds.")] = False,
    clamp: Annotated[
        bool, typer.Option("--clamp", help="Bring negative and oversized balances into range.")
    ] = False,
    skip: Annotated[bool, typer.Option("--skip", help="Leave out rows in doubt.")] = False,
    table: Annotated[str | None, typer.Option(metavar="NAME", help="The table to read.")] = None,
    member_field: Annotated[
        str | None, typer.Option(metavar="NAME", help="The field of members' ids.")
    ] = None,
    money_field: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="The field of balances. Repeat it to add several up."),
    ] = None,
    server_field: Annotated[
        str | None, typer.Option(metavar="NAME", help="The field of servers' ids.")
    ] = None,
    every_server: Annotated[
        bool, typer.Option("--every-server", help="Import a row whichever server it names.")
    ] = False,
    decimal_mark: Annotated[
        str | None, typer.Option(metavar="MARK", help="A point or a comma: 12.500 could be either.")
    ] = None,
    trust_ids: Annotated[
        bool, typer.Option("--trust-ids", help="Take ids that look rounded for real.")
    ] = False,
) -> None:
    """Set the balances that a file names, all or none. Stop the bot first, except for a dry run."""
    from bot.cli.database import configured, run_transactions
    from bot.features.economy.import_preview import wallets_past_limit
    from bot.imports import MAX_FILE_BYTES, Fields
    from bot.imports.columns import QUESTIONS
    from bot.imports.formats import examine

    if every_server and server_field:
        fail("Give --server-field or --every-server, not both.")
    if decimal_mark not in (None, ".", ","):
        fail("--decimal-mark is a point or a comma.")
    server = "" if every_server else server_field
    picked = Fields(member_field, tuple(money_field or ()), server, table, decimal_mark, trust_ids)
    past_limit = _read_if_possible(lambda tx: wallets_past_limit(tx, guild_id)) or {}
    data = file.read(MAX_FILE_BYTES + 1)
    while True:
        reading = examine(data, guild_id, picked, past_limit, clamp=clamp, skip=skip)
        balances, columns = reading.outcome, reading.columns
        if not isinstance(balances, Refusal):
            break
        if not (columns and balances.reason in QUESTIONS and is_at_terminal()):
            fail(_why_not(balances, reading))
        picked = _ask(balances, columns, picked)
    assert columns
    _preview(balances, columns, guild_id)
    if not balances.by_user:
        fail("There is nothing to import: every row was left out.")
    if dry_run:
        say("This was a dry run, so nothing was changed.")
        return
    with configured() as config:
        changed = run_transactions(_store(config.database_url, guild_id, balances.by_user))
    print(f"Wallets changed: {changed:,}.")


def _ask(question: Refusal, columns: "Columns", picked: "Fields") -> "Fields":
    from bot.imports.rows import excerpt
    from bot.ui.i18n import translator_for
    from bot.ui.views.imports import mark_labels

    def pick(examples: Mapping[str, str], *, several: bool = False) -> list[str]:
        names = {str(number): name for number, name in enumerate(examples, 1)}
        say(translator_for("en").refusal(question))
        for number, name in names.items():
            say(f"  {number}. {excerpt(name)}  {examples[name]}".rstrip())
        while True:
            typed = typer.prompt("Numbers, such as 1 2" if several else "Number", err=True)
            numbers = typed.replace(",", " ").replace("+", " ").split()
            if numbers and names.keys() >= {*numbers} and (several or len(numbers) == 1):
                return [names[number] for number in numbers]

    if question.reason == "import_which_table":
        return replace(picked, table=pick(columns.tables)[0])
    if question.reason == "import_which_member":
        return replace(picked, member=pick(columns.ids)[0])
    if question.reason == "import_which_mark":
        return replace(picked, decimal_mark=pick(mark_labels(translator_for("en"), question))[0])
    return replace(picked, money=tuple(pick(columns.numbers, several=True)))


def _read_if_possible(work: "Work[T]") -> "T | None":
    """Read the database, or return None if there is none: a preview works without one."""
    from bot.app.config import load_config
    from bot.app.errors import SetupError
    from bot.cli.database import read
    from bot.store.base import StoreError

    with suppress(SetupError, StoreError):
        return read(load_config(), work)
    return None


def _why_not(refusal: Refusal, reading: "Reading") -> str:
    from bot.imports.rows import listed
    from bot.ui.i18n import translator_for

    lines = [*map(translator_for("en").refusal, reading.flaws or [refusal])]
    if reading.columns and refusal.reason == "import_which_table":
        tables = reading.columns.tables
        lines += [f"  {name}  ({tables.get(name, '…')})" for name in listed(tables)]
    lines.append(f"Nothing was imported. {_FLAGS.get(refusal.reason, '')}".rstrip())
    lines += [_REMEDIES[name].format(rows=rows) for name, rows in reading.remedies.items()]
    return "\n".join(lines)


def _preview(balances: "Balances", columns: "Columns", guild_id: int) -> None:
    from bot.features.economy.import_preview import changes, members_to_show
    from bot.imports.rows import excerpt
    from bot.ui.i18n import translator_for
    from bot.ui.views.imports import change_line, field_lines

    tr, shown = translator_for("en"), members_to_show(balances.by_user)
    for line in field_lines(tr, columns):
        say(line)
    for warning in balances.warnings:
        say(f"Warning: {tr.refusal(warning)}")
    for label, rows in (("Clamped", balances.clamped), ("Skipped", balances.skipped)):
        for row in rows:
            say(f"{label}: {tr.refusal(row)}")
    if known := _read_if_possible(lambda tx: changes(tx, guild_id, shown)):
        lines = [change_line(tr, f"{c.user_id} {excerpt(c.name)}".strip(), c) for c in known]
    else:
        lines = [f"{user}: {to_decimal(after):,f}" for user, after in shown.items()]
    for line in lines:
        say(line)
    members, chips = len(balances.by_user), to_decimal(sum(balances.by_user.values()))
    print(f"Format: {balances.source}. Members: {members:,}. Chips: {chips:,f}.")


async def _store(url: str, guild_id: int, by_user: Mapping[int, int]) -> int:
    from bot.cli.database import opened
    from bot.features.economy import balances
    from bot.features.maintenance.jobs import jobs_without_bot
    from bot.runtime.caller import Caller, Member, Place

    host = Caller(Place(guild_id), Member(0, ""), "en", f"import-{secrets.token_hex(8)}")
    async with opened(url) as db, jobs_without_bot(db) as jobs:
        await jobs.finish_all(guild_id)
        with progress_bar() as bar:
            task = bar.add_task("Importing", total=len(by_user))

            def advance(done: int) -> None:
                bar.update(task, completed=done)

            return await balances.BulkBalances(db, jobs).set_all(host, by_user, advance)
