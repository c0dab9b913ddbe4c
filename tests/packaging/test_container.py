"""The Dockerfile without Docker: each stage is a clean folder, and this Python is its base."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from tests.process.support import free_port
from tests.standin.player import Player
from tests.standin.process import ROOT, Process, clean_environment
from tests.standin.server import PATIENCE_SECONDS, StandIn

STAGES = (ROOT / "Dockerfile").read_text().split("FROM ")[1:]
CONTEXT = re.findall(r"(?m)^!(.*)", (ROOT / ".dockerignore").read_text())


def lines(stage: str, instruction: str) -> list[str]:
    return re.findall(rf"(?m)^{instruction} (.*)", stage)


def variables(stage: str, app: Path) -> dict[str, str]:
    text = " ".join(lines(stage, "ENV")).replace("/app", str(app))
    return dict(pair.replace("$PATH", os.defpath).split("=", 1) for pair in text.split())


def build(app: Path) -> None:
    """Leaves in `app` only what the last stage copies."""
    first, last = STAGES
    app.mkdir()
    for *sources, target in map(str.split, lines(first, "COPY")):
        for source in sources:
            assert source in CONTEXT, f".dockerignore leaves out {source}"
            (shutil.copytree if (ROOT / source).is_dir() else shutil.copy)(
                ROOT / source, app / target
            )
    env = clean_environment() | variables(first, app) | {"PYTHONPATH": ""}
    env |= {"UV_PROJECT_ENVIRONMENT": ".venv", "UV_COMPILE_BYTECODE": "0"}  # which is slow
    for _, *arguments in map(str.split, lines(first, "RUN")):
        subprocess.run([sys.executable, *arguments], cwd=app, env=env, check=True)
    kept = [Path(line.split()[1]).name for line in lines(last, "COPY")]
    for path in {*app.iterdir()} - {app / name for name in kept}:
        (shutil.rmtree if path.is_dir() else os.remove)(path)


async def test_the_image_plays_reports_its_health_and_stops_cleanly(tmp_path):
    app, last = tmp_path / "app", STAGES[-1]
    build(app)
    settings = variables(last, app) | {"METRICS_PORT": free_port(), "PYTHONPATH": ""}
    entrypoint = json.loads(lines(last, "ENTRYPOINT")[0])
    check = json.loads(lines(last, "HEALTHCHECK")[0].partition("CMD")[2])

    async with StandIn() as discord:

        def health():
            return Process(discord, app, check, **settings).exit_code()

        discord.rest.answer_seconds = PATIENCE_SECONDS
        unmounted = Process(discord, app, entrypoint, **settings)
        assert await unmounted.exit_code() == 1
        assert f"{app / 'data'} is not on a volume" in unmounted.log
        assert not (app / "data").exists()
        settings["REQUIRE_VOLUME"] = "false"  # a test cannot mount one
        logging_in = discord.inject("get_user")
        bot = Process(discord, app, entrypoint, **settings)
        try:
            await bot.until(lambda: logging_in.hits)
            assert await health() == 1
            await bot.stop()
            discord.rest.faults.clear()
            bot = await Process(discord, app, entrypoint, **settings).ready()
            await Player(discord, discord.guild_ids[0]).open_round()
            assert await health() == 0
            assert await bot.stop() == 0
            assert await health() == 1
        finally:
            bot.kill()

    (mounted,) = re.findall(r"- data:/app/(.*)", (ROOT / "compose.yaml").read_text())
    assert f"Opened the database at {app / mounted / 'blackjack.db'}" in bot.log


def test_compose_keeps_the_backups_in_a_folder_that_the_images_user_owns():
    compose, (user,) = (ROOT / "compose.yaml").read_text(), lines(STAGES[-1], "USER")

    (folder,) = re.findall(r"- (\./\w+):/app/data/backups", compose)
    assert f'[chown, -R, "{user}:{user}", /backups]' in compose
    assert f"- {folder}:/backups" in compose
