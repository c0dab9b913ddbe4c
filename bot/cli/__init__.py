"""The command line."""


def main() -> None:
    # Imported here because every worker process imports this module again.
    from bot.cli.app import app

    app()
