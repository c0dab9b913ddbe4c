"""A real process that can reach no Discord but the stand-in."""

import os
import secrets
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from bot.app.config import Config
from tests.standin.server import StandIn, until
from tests.support.paths import ROOT

BOT = (sys.executable, "-m", "bot")
SETTING_NAMES = {name.upper() for name in Config.model_fields}


def clean_environment() -> dict[str, str]:
    # Without its bytecode, each start would spend most of its time compiling.
    dropped = {*SETTING_NAMES, "PYTHONDONTWRITEBYTECODE"}
    kept = {name: value for name, value in os.environ.items() if name.upper() not in dropped}
    return kept | {"PYTHONPATH": str(ROOT)}


def _seeded() -> dict[str, str]:
    """Each process gets the test's next seed, so that a restarted bot repeats no secret."""
    folders = (ROOT, Path(__file__).with_name("seeded"))
    return {"PYTHONPATH": os.pathsep.join(map(str, folders)), "CHANCE_SEED": secrets.token_hex()}


class Process:
    """Runs in `folder`, so that it reads no one's `.env`."""

    def __init__(
        self, discord: StandIn, folder: Path, command: Sequence[object] = BOT, **settings: object
    ) -> None:
        self._gateway = discord.gateway
        self._sessions_before = len(discord.gateway.sessions)
        self._files = Path(tempfile.mkdtemp(prefix="output-", dir=folder))
        given = {name: str(value) for name, value in settings.items()}
        with (self._files / "out").open("wb") as out, (self._files / "log").open("wb") as log:
            self._child = subprocess.Popen(
                list(map(str, command)),
                cwd=folder,
                env=clean_environment() | _seeded() | discord.settings | given,
                stdin=subprocess.DEVNULL,
                stdout=out,
                stderr=log,
            )
        self.pid = self._child.pid

    @property
    def output(self) -> str:
        return (self._files / "out").read_text(encoding="utf-8")

    @property
    def log(self) -> str:
        return (self._files / "log").read_text(encoding="utf-8")

    @property
    def is_running(self) -> bool:
        return self._child.poll() is None

    async def until(self, condition):
        """Fails at once, with the log, if the process ends first."""

        def check():
            assert self.is_running, self.log
            return condition()

        return await until(check)

    async def connected(self, shards: int = 1) -> "Process":
        await self.until(lambda: len(self._gateway.sessions) >= self._sessions_before + shards)
        return self

    async def ready(self) -> "Process":
        """discord.py is ready a while after it connects, when no more servers come."""
        await self.until(lambda: self.output)
        return self

    def send(self, signal: int) -> None:
        self._child.send_signal(signal)

    async def exit_code(self) -> int:
        await until(lambda: not self.is_running)
        return self._child.returncode

    async def stop(self) -> int:
        self._child.terminate()
        return await self.exit_code()

    def kill(self) -> None:
        self._child.kill()
        self._child.wait()
