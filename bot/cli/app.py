"""Every command, by name."""

import typer

from bot.cli import game

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
app.command()(game.replay)
app.command()(game.verify)
