"""A real PostgreSQL of the tests' own, on a free loopback port."""

import os
import shutil
import socket
import subprocess
import tempfile
from itertools import count
from pathlib import Path

_SETTINGS = """
listen_addresses = '127.0.0.1'
unix_socket_directories = ''
shared_buffers = 32MB
# No test cuts the power, and the system keeps what a killed process wrote.
fsync = off
"""


def find_binaries() -> Path | None:
    """Debian keeps the server's programs off the PATH."""
    packaged = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    newest = max(packaged, key=lambda path: float(path.parts[-3]), default=None)
    initdb = newest or shutil.which("initdb")
    return Path(initdb).parent if initdb else None


def _account() -> dict:
    """Arguments for `subprocess.run`: PostgreSQL will not run as root."""
    if os.name != "posix" or os.geteuid():
        return {}
    import pwd

    users = {user.pw_name: user for user in pwd.getpwall()}
    user = users.get("postgres") or users["nobody"]
    return {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []}


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class PostgresServer:
    """Its data outlasts `stop` and `restart`. Leaving its `with` block removes it."""

    def __init__(self) -> None:
        self._binaries = find_binaries()
        assert self._binaries, "PostgreSQL is not installed"
        self._account = _account()
        # Not pytest's folder, which no other user may enter.
        self._folder = Path(tempfile.mkdtemp(prefix="blackjack-postgres-"))
        self._data = self._folder / "data"
        self._numbers = count(1)
        self.port = _free_port()
        if self._account:
            os.chown(self._folder, self._account["user"], self._account["group"])

    def __enter__(self) -> "PostgresServer":
        self.start()
        return self

    def __exit__(self, *_) -> None:
        self.stop()
        shutil.rmtree(self._folder)

    def start(self) -> None:
        if not self._data.exists():
            self._run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-sync")
            with (self._data / "postgresql.conf").open("a") as settings:
                settings.write(f"{_SETTINGS}port = {self.port}\n")
        self._run("pg_ctl", "start", "--wait", "--log", self._folder / "log")

    def stop(self) -> None:
        """As a crash would: connections are cut, and the next start recovers from the log."""
        if (self._data / "postmaster.pid").exists():
            self._run("pg_ctl", "stop", "--wait", "--mode", "immediate")

    def restart(self) -> None:
        self.stop()
        self.start()

    def new_database(self) -> str:
        name = f"test_{next(self._numbers)}"
        self._sql(f"CREATE DATABASE {name}")
        return self._url(name)

    def drop_database(self, url: str) -> None:
        self._sql(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")

    def _url(self, name: str) -> str:
        return f"postgresql://postgres@127.0.0.1:{self.port}/{name}"

    def _sql(self, statement: str) -> None:
        self._run("psql", "--no-psqlrc", "--command", statement, self._url("postgres"))

    def _run(self, program: str, *arguments: object) -> None:
        done = subprocess.run(
            [self._binaries / program, *arguments],
            cwd=self._folder,
            env={"PATH": os.environ["PATH"], "PGDATA": str(self._data), "LC_ALL": "C"},
            capture_output=True,
            text=True,
            **self._account,
        )
        assert not done.returncode, f"{program} failed: {done.stderr}"
