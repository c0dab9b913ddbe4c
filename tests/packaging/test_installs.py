"""Each way of getting the bot, away from the checkout. These need the package index."""

import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.standin.player import Player
from tests.standin.process import ROOT, Process
from tests.standin.server import PATIENCE_SECONDS, StandIn

UV = os.environ.get("UV") or shutil.which("uv")  # `uv run` sets it
SCRIPTS = "Scripts" if os.name == "nt" else "bin"
IMPORT_EVERYTHING = """
import bot, importlib, pkgutil
for module in pkgutil.walk_packages(bot.__path__, "bot."):
    if not module.name.endswith("__main__"):
        importlib.import_module(module.name)
"""
"""A start leaves out the modules that are loaded on demand, such as the exchange's."""

pytestmark = pytest.mark.skipif(not UV, reason="uv is not installed: use `python3 run.py test`")


def run(*command, cwd: Path, stdin: str = "") -> str:
    # Any of these could lead a command back to the checkout, its repository or its packages.
    leads = ("GIT_DIR", "GIT_INDEX_FILE", "PYTHONPATH", "UV_PROJECT_ENVIRONMENT", "VIRTUAL_ENV")
    env = {name: value for name, value in os.environ.items() if name not in leads}
    done = subprocess.run(command, cwd=cwd, env=env, input=stdin, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def clone(tmp_path_factory) -> Path:
    """What a commit of the working tree would hold."""
    folder = tmp_path_factory.mktemp("clone")
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@localhost")
    run(*git, "init", cwd=folder)
    run(*git, f"--git-dir={folder / '.git'}", f"--work-tree={ROOT}", "add", "--all", cwd=ROOT)
    run(*git, "commit", "--no-verify", "--no-gpg-sign", "--message=Snapshot", cwd=folder)
    run(*git, "checkout", ".", cwd=folder)
    return folder


@pytest.fixture
def scripts(tmp_path) -> Path:
    run(UV, "venv", "--python", sys.executable, cwd=tmp_path)
    return tmp_path / ".venv" / SCRIPTS


async def check_it_plays(scripts: Path, folder: Path) -> None:
    async with StandIn() as discord:
        discord.rest.answer_seconds = PATIENCE_SECONDS
        bot = Process(discord, folder, [scripts / "blackjack-bot"], PYTHONPATH="")
        try:
            await bot.connected()
            table = await Player(discord, discord.guild_ids[0], locale="ja").open_round()
            assert re.search("[ァ-ン]", table.text)
            await bot.until(lambda: discord.rest.emoji)
            assert await bot.stop() == 0
        finally:
            bot.kill()


async def test_a_built_wheel_runs_with_no_extras(clone, scripts, tmp_path):
    run(UV, "build", "--python", sys.executable, "--out-dir", tmp_path, cwd=clone)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        shipped = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert shipped == set(run("git", "ls-files", "bot", "cogs", cwd=clone).split())
    assert {"bot/py.typed", "cogs/py.typed"} <= shipped
    run(UV, "pip", "install", wheel, cwd=tmp_path)

    await check_it_plays(scripts, tmp_path)

    async with StandIn() as discord:
        for extra, arguments, settings in (
            ("demo", ["demo"], {}),
            ("metrics", [], {"METRICS_PORT": 9464}),
            ("postgres", ["audit"], {"DATABASE_URL": "postgresql://127.0.0.1:1/unused"}),
        ):
            command = [scripts / "blackjack-bot", *arguments]
            process = Process(discord, tmp_path, command, PYTHONPATH="", **settings)
            assert await process.exit_code() == 1
            assert f"needs the `{extra}` extra" in process.log


async def test_it_starts_at_the_lowest_versions_that_it_asks_for(clone, scripts, tmp_path):
    lowest = ("--resolution", "lowest-direct", "--only-binary", ":all:", "--all-extras")
    run(UV, "pip", "install", *lowest, "--requirement", clone / "pyproject.toml", cwd=tmp_path)
    run(UV, "pip", "install", "--no-deps", clone, cwd=tmp_path)
    (tmp_path / "chips.csv").write_text("user_id;balance\n222222222222222222;£1250", "cp1252")

    assert "replay" in run(scripts / "blackjack-bot", "--help", cwd=tmp_path)
    run(scripts / "python", "-c", IMPORT_EVERYTHING, cwd=tmp_path)
    await check_it_plays(scripts, tmp_path)
    run(scripts / "blackjack-bot", "import", "chips.csv", "--guild", "9" * 18, cwd=tmp_path)


async def test_pip_installs_it_from_a_git_url(clone, scripts, tmp_path):
    # uv fetches the dependencies, which would take pip a minute.
    run(UV, "pip", "install", "pip", "--requirement", clone / "pyproject.toml", cwd=tmp_path)
    run(scripts / "pip", "install", f"git+{clone.as_uri()}", cwd=tmp_path)
    await check_it_plays(scripts, tmp_path)


def test_the_launcher_needs_neither_pip_nor_uv_and_keeps_the_callers_folder(clone, tmp_path):
    (tmp_path / "rounds.jsonl").write_text('{"bets": [10], "cards": "T 8 T T", "moves": "stand"}')
    launcher = (sys.executable, "-S", clone / "run.py")  # with no site-packages, and so no pip

    printed = run(*launcher, "replay", "rounds.jsonl", cwd=tmp_path)

    assert printed == '{"net": [10], "dealer": "8 T"}\n'
    assert list((clone / ".tools").glob("uv-*"))
    assert run("git", "status", "--short", cwd=clone) == ""


def test_the_lock_file_names_only_pypi():
    hosts = set(re.findall(r"\w+://([^/]*)", (ROOT / "uv.lock").read_text()))
    assert hosts == {"pypi.org", "files.pythonhosted.org"}
