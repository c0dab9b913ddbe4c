"""Every command, by name. Each imports what it needs as it runs, so that all start quickly."""

from typing import Annotated

import typer

from bot.cli import exporting, game, importing, maintenance, odds, running, translations

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


def _print_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        print(f"blackjack-bot {version('blackjack-bot')}")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def main(
    context: typer.Context,
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version."
        ),
    ] = False,
    setup_exit_code: Annotated[
        int,
        typer.Option(
            min=1,
            max=255,
            metavar="N",
            help="The bot's exit after a mistake that no restart mends, such as a rejected token.",
        ),
    ] = 1,
) -> None:
    """A Discord blackjack bot. With no command, run it with the settings in .env."""
    if context.invoked_subcommand is None:
        running.run_bot(setup_exit_code)


_RUNNING, _DATA, _CHECKING = "Running", "The database", "Cards and odds"
app.command(rich_help_panel=_RUNNING)(running.demo)
app.command(rich_help_panel=_RUNNING)(running.doctor)
app.command(rich_help_panel=_RUNNING)(translations.translations)
app.command(rich_help_panel=_DATA)(maintenance.audit)
app.command(rich_help_panel=_DATA)(maintenance.backup)
app.command(rich_help_panel=_DATA)(maintenance.restore)
app.command(rich_help_panel=_DATA)(maintenance.copy_db)
app.command(rich_help_panel=_DATA)(exporting.export)
app.command("import", rich_help_panel=_DATA)(importing.import_balances)
app.command(rich_help_panel=_CHECKING)(game.replay)
app.command(rich_help_panel=_CHECKING)(game.verify)
app.command(rich_help_panel=_CHECKING)(odds.analyze)
app.command(rich_help_panel=_CHECKING)(odds.edge)
app.command(rich_help_panel=_CHECKING)(odds.simulate)
