"""Results go to standard output; messages and progress go to standard error."""

import sys
from typing import TYPE_CHECKING, NoReturn

import typer

if TYPE_CHECKING:
    from rich.progress import Progress


def say(message: str) -> None:
    print(message, file=sys.stderr)


def fail(message: str) -> NoReturn:
    say(message)
    raise typer.Exit(1)


def is_at_terminal() -> bool:
    """Whether someone is there to see a question and answer it."""
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr))


def progress_bar() -> "Progress":
    from rich.console import Console
    from rich.progress import Progress

    return Progress(console=Console(stderr=True), redirect_stdout=False)
