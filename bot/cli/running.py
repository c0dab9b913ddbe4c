"""The bot itself, `demo` and `doctor`."""

from importlib.util import find_spec
from typing import Annotated

import typer

from bot.cli.console import fail

_THIS_MACHINE = ("127.0.0.1", "localhost", "[::1]")


def run_bot(setup_exit_code: int) -> None:
    from bot.app.logs import start_logging
    from bot.cli.database import configured

    with configured(setup_exit_code) as config:
        config.require_token()  # before discord.py is loaded or a database is created
        start_logging(config.log_level, config.secrets)

        from bot.app.serve import run_on_fastest_loop, serve

        run_on_fastest_loop(serve(config))


def demo(
    port: Annotated[
        int, typer.Option(min=0, max=65_535, help="The page's port. 0 takes any free one.")
    ] = 0,
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = True,
    language: Annotated[str, typer.Option(help="Of the table and its players, such as de.")] = "en",
    company: Annotated[
        int, typer.Option(min=0, max=69, help="How many made-up members play beside you.")
    ] = 0,
    chat: Annotated[
        int,
        typer.Option(
            min=0, metavar="SECONDS", help="One of the company says something this often."
        ),
    ] = 0,
) -> None:
    """Play in your browser, against the real bot behind an offline Discord. Needs no token."""
    if not find_spec("simcord"):
        fail("The demo needs the `demo` extra: in a clone, run `python3 run.py demo`.")

    import asyncio
    import errno
    from functools import partial

    from bot.app.config import load_config
    from bot.app.demo.casino import run_demo
    from bot.app.errors import SetupError
    from bot.app.logs import start_logging
    from bot.runtime.catalogs import LANGUAGES
    from bot.runtime.extensions import LoadError

    if language not in LANGUAGES:
        fail(f"--language must be one of: {', '.join(LANGUAGES)}.")
    if chat and not company:
        fail("--chat needs made-up members to do the talking: add --company 4.")
    try:
        exchange = ("UNBELIEVABOAT_TOKEN", "UNBELIEVABOAT_API_URL")
        config = load_config(only=("EXTENSIONS", "DISCORD_INTENTS", *exchange))
        start_logging("WARNING", config.secrets)
        others: dict[str, object] = {"extensions": config.extensions, "intents": config.intents}
        # The demo's members are made up, so the real UnbelievaBoat must not hear of them.
        if (url := config.unbelievaboat_api_url) and url.host in _THIS_MACHINE:
            others["cash_api"] = config.unbelievaboat()
        announce = partial(print, flush=True)
        asyncio.run(run_demo(port, browser, language, announce, company, chat, **others))
    except (SetupError, LoadError) as error:
        fail(str(error))
    except OSError as error:
        if error.errno not in (errno.EADDRINUSE, errno.EACCES):
            raise
        fail(f"Port {port} cannot be used: choose another with --port.")


def doctor() -> None:
    """Check the settings, the token, the database, the disk and any extensions."""
    from bot.app.doctor import examine
    from bot.app.logs import start_logging
    from bot.app.serve import run_on_fastest_loop

    start_logging("ERROR")

    async def count_failures() -> int:
        failures = 0
        async for verdict, subject, text in examine():
            print(f"{verdict:4}  {subject}: {text}", flush=True)
            failures += verdict == "FAIL"
        return failures

    if failures := run_on_fastest_loop(count_failures()):
        fail(f"Problems to mend: {failures}.")
