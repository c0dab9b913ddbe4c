import asyncio

from typer.testing import CliRunner

from bot.cli.app import app
from tests.support.casino import ANN, BOB, HERE, NEXT_DOOR, Casino

FILE = "data/blackjack.db"


def run(*arguments, url: str | None = None, stdin: str | bytes | None = None):
    assert arguments, "the bare command would connect to Discord"
    return CliRunner().invoke(
        app, list(map(str, arguments)), stdin, {"DATABASE_URL": url}, catch_exceptions=False
    )


def refusal(*arguments, url: str | None = None) -> str:
    """What a command says as it fails."""
    result = run(*arguments, url=url)
    assert result.exit_code == 1, result.output
    return result.stderr


def play_an_evening(url: str = FILE) -> None:
    """Ann wins 10 and her shoe ends; then Bob is left with 10 on an open hand."""

    async def play():
        async with Casino(url) as casino:
            await casino.deal("T 8 T T", ANN, place=HERE)
            await casino.play(ANN, "stand")
            await casino.tables.wind_up(HERE.guild_id)
            await casino.deal("T 8 T T", BOB, place=NEXT_DOOR)

    asyncio.run(play())


def tamper(sql: str, url: str = FILE) -> None:
    async def execute():
        async with Casino(url) as casino:
            await casino.execute(sql)

    asyncio.run(execute())
