"""Results go to standard output; messages and progress go to standard error."""

import sys
from typing import NoReturn

import typer
from rich.console import Console
from rich.progress import Progress


def say(message: str) -> None:
    print(message, file=sys.stderr)


def fail(message: str) -> NoReturn:
    say(message)
    raise typer.Exit(1)


def progress_bar() -> Progress:
    return Progress(console=Console(stderr=True), redirect_stdout=False)
