"""Every command, by name."""

import typer

from bot.cli import game, odds

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
app.command()(game.replay)
app.command()(game.verify)
app.command()(odds.analyze)
app.command()(odds.edge)
app.command()(odds.simulate)
