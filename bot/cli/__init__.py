"""The command line."""

import gc


def main() -> None:
    gc.set_threshold(50_000)  # what is loaded stays, and a click's objects die by themselves
    from bot.cli.app import app

    app()
