"""A real PostgreSQL of the tests' own, on a free loopback port."""

import os
import re
import shlex
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from tests.support.paths import ROOT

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


def find_pgbouncer() -> str | None:
    return shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")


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


def _is_listening(port: int) -> bool:
    with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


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

    @contextmanager
    def behind_pgbouncer(self, url: str) -> Iterator[str]:
        """The same database's address at a PgBouncer in session mode, with its other defaults."""
        port, users, settings = _free_port(), self._folder / "users", self._folder / "pgbouncer.ini"
        users.write_text('"postgres" ""\n')
        settings.write_text(
            f"[databases]\n* = host=127.0.0.1 port={self.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            f"pool_mode = session\nauth_type = trust\nauth_file = {users}\n"
        )
        with subprocess.Popen([find_pgbouncer(), "--quiet", settings], **self._account) as pooler:
            try:
                while not _is_listening(port):
                    assert pooler.poll() is None, "PgBouncer did not start"
                    time.sleep(0.01)
                yield url.replace(f":{self.port}/", f":{port}/")
            finally:
                pooler.kill()

    def run_from_the_manual(self, program: str, url: str) -> None:
        """Run the manual's own line for `pg_dump` or `pg_restore`."""
        (line,) = re.findall(rf"(?m)^{program} [^#\n]*", (ROOT / "docs/backups.md").read_text())
        self._run(*shlex.split(line.replace("$DATABASE_URL", url)))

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
