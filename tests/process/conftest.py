import pytest

from bot.ui.card_emoji import ALL_FACES, emoji_name
from tests.standin.payloads import snowflake
from tests.standin.process import BOT, Process
from tests.standin.server import PATIENCE_SECONDS, TOKEN, StandIn


@pytest.fixture
async def discord():
    """With the card art already uploaded, and no hurry: these tests are not of speed."""
    async with StandIn() as discord:
        discord.rest.answer_seconds = PATIENCE_SECONDS
        discord.rest.emoji = [{"id": str(snowflake()), "name": emoji_name(f)} for f in ALL_FACES]
        yield discord
    assert not discord.rest.mistakes


@pytest.fixture
def file(tmp_path) -> str:
    """The database that a process uses by default."""
    return str(tmp_path / "data" / "blackjack.db")


@pytest.fixture
def start(discord, tmp_path):
    """Starts `blackjack-bot` with these arguments and settings."""
    processes = []

    def start(*arguments: object, **settings: object) -> Process:
        settings = {"RATE_LIMIT": 0} | settings
        processes.append(Process(discord, tmp_path, [*BOT, *arguments], **settings))
        return processes[-1]

    yield start
    for process in processes:
        process.kill()
    for process in processes:
        assert "Traceback" not in process.log, process.log
        assert TOKEN not in process.log + process.output
