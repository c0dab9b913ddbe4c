"""For each mistake, the bot and `doctor` give the same cure."""

import re
import ssl
import subprocess
from contextlib import asynccontextmanager

import pytest
from aiohttp import web

from tests.process.support import free_port, last_words
from tests.standin.process import ROOT
from tests.standin.server import TOKEN


@asynccontextmanager
async def another_program(tls: ssl.SSLContext | None = None):
    """Gives its port."""
    runner = web.AppRunner(web.Application())
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, ssl_context=tls).start()
    try:
        yield runner.addresses[0][1]
    finally:
        await runner.cleanup()


async def same_cure(start, **settings) -> str:
    bot, doctor = start(**settings), start("doctor", **settings)
    sentence = await last_words(bot)
    assert await doctor.exit_code() == 1
    assert re.search(rf"(?m)^FAIL  \w+: {re.escape(sentence)}$", doctor.output), doctor.output
    return sentence


async def test_an_old_token_in_the_environment_hides_the_new_one(start, tmp_path):
    (tmp_path / ".env").write_text(f"DISCORD_TOKEN={TOKEN}\n")

    cure = await same_cure(start, DISCORD_TOKEN="an.old.one")

    assert "in the environment overrides" in cure
    assert "Reset Token" not in cure


@pytest.mark.parametrize(
    ("url", "cure"),
    [
        ("notes.txt/chips.db", "notes.txt is not a folder"),
        ("postgresql://me@127.0.0.1:PORT/chips", "that the server is running"),
    ],
)
async def test_a_database_that_cannot_be_used(start, tmp_path, url, cure):
    (tmp_path / "notes.txt").touch()

    assert cure in await same_cure(start, DATABASE_URL=url.replace("PORT", str(free_port())))


async def test_a_metrics_port_that_another_program_has(start):
    async with another_program() as port:
        assert "change METRICS_PORT" in await same_cure(start, METRICS_PORT=port)


async def test_a_python_that_does_not_trust_the_certificate(start, tmp_path):
    request = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=test -keyout key -out certificate"
    subprocess.run(request.split(), cwd=tmp_path, check=True, capture_output=True)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(tmp_path / "certificate", tmp_path / "key")

    async with another_program(context) as port:
        cure = await same_cure(start, DISCORD_API_URL=f"https://127.0.0.1:{port}/api/v10")

    assert re.search(r"does not trust.*(ca-certificates|Install Certificates)", cure)


async def test_mistakes_that_the_bot_can_run_with_are_in_its_log(discord, start, tmp_path):
    (tmp_path / ".env").write_text("RATE_LIMIT=5\n")
    (tmp_path / ".env").chmod(0o664)
    discord.rest.application["interactions_endpoint_url"] = "https://example.com"
    port = free_port()
    bot = await start(METRICS_PORT=port).ready()
    assert (tmp_path / ".env").stat().st_mode & 0o777 == 0o600
    doctor = start("doctor", METRICS_PORT=port)
    await doctor.exit_code()

    remarks = re.findall(r"(?m)^(?:note|FAIL)  \w+: (.*)", doctor.output)

    for wanted in ("RATE_LIMIT", "Interactions Endpoint URL"):
        assert any(wanted in remark for remark in remarks), doctor.output
    assert [remark for remark in remarks if remark not in bot.log] == []
    assert f"Created a new, empty database at {tmp_path}/data/blackjack.db" in bot.log


async def test_systemd_restarts_after_an_outage_but_not_after_a_rejected_token(discord, start):
    manual = (ROOT / "docs/running.md").read_text()
    arguments = re.search(r"ExecStart=.*run\.py(.*)", manual)[1].split()
    stays_stopped = int(re.search(r"RestartPreventExitStatus=(\d+)", manual)[1])

    assert await start(*arguments, DISCORD_TOKEN="an.old.one").exit_code() == stays_stopped
    discord.inject("get_user", status=503)
    assert await start(*arguments).exit_code() not in (0, stays_stopped)
