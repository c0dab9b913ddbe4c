"""The command line."""

import gc


def main() -> None:
    gc.set_threshold(50_000)  # collect rarely, since a click leaves little cyclic garbage
    from bot.cli.app import app

    app()
