import os

import pytest
from hypothesis import settings

from bot.features.points.service import Points
from bot.ui.i18n import use_mentions
from tests.support.casino import Casino, problems_of
from tests.support.chance import seed_chance
from tests.support.paths import ROOT
from tests.support.postgres import PostgresServer, find_binaries
from tests.support.solver import InProcessCoach

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

SLOW_FOLDERS = ("app/demo", "packaging", "process", "simulation", "wire")
"""Their tests start a browser, a process or a server, or play thousands of moves."""


@pytest.hookimpl(tryfirst=True)  # before `-m` chooses among the marks
def pytest_collection_modifyitems(items):
    folders = [ROOT / "tests" / folder for folder in SLOW_FOLDERS]
    for item in items:
        needs_postgres = "postgres" in item.name or "postgres" in item.fixturenames
        if needs_postgres or any(map(item.path.is_relative_to, folders)):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True)
def _no_command_ids():
    """An earlier test's bot leaves them behind in the process."""
    use_mentions({})


@pytest.fixture(autouse=True)
def _seeded_chance(monkeypatch):
    seed_chance(monkeypatch.setattr)


@pytest.fixture(autouse=True)
def _points_judged_in_process(monkeypatch):
    """A test of the real solver sets `points.coach` back to the bot's own."""
    monkeypatch.setattr(
        "bot.features.services.Points",
        lambda db, clock, tables, _, shards: Points(db, clock, tables, InProcessCoach(), shards),
    )


@pytest.fixture(scope="session")
def postgres():
    """One server for each pytest process. A test that stops it must start it again."""
    if not find_binaries():
        (pytest.fail if "CI" in os.environ else pytest.skip)("PostgreSQL is not installed")
    with PostgresServer() as server:
        yield server


@pytest.fixture
def postgres_url(postgres):
    url = postgres.new_database()
    yield url
    postgres.drop_database(url)


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request, tmp_path):
    if request.param == "sqlite":
        return str(tmp_path / "blackjack.db")
    return request.getfixturevalue("postgres_url")


@pytest.fixture(scope="session")
def shared_postgres_url(postgres):
    return postgres.new_database()


@pytest.fixture(params=["sqlite", "postgres"])
def reused_url(request, tmp_path):
    """Emptying a PostgreSQL database is ten times quicker than making and migrating one."""
    if request.param == "sqlite":
        return str(tmp_path / "blackjack.db")
    return request.getfixturevalue("shared_postgres_url")


@pytest.fixture
async def casino(reused_url):
    """The services, on each database. Whatever a test does with them, the books must balance."""
    async with Casino(reused_url) as casino:
        await casino.empty()
        yield casino
        assert await problems_of(casino.db) == []
