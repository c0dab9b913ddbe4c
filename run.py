#!/usr/bin/env python3
"""Run this clone with nothing installed but Python.

    python3 run.py demo            play in a browser, with no token
    python3 run.py test [ARGS]     run the tests; ARGS go to pytest
    python3 run.py [ARGS]          run blackjack-bot

It puts uv in .tools/, and uv puts the packages of uv.lock in .venv/.
"""

from __future__ import annotations

import hashlib
import os
import signal
import subprocess
import sys
import tempfile
import urllib.request
from importlib.util import find_spec
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent
TOOLS = ROOT / ".tools"
OLDEST_PYTHON = (3, 11)
DOWNLOAD_SECONDS = 120


def main(arguments: list[str]) -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"blackjack-bot needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    if sys.maxsize < 2**32 and os.name != "nt":
        sys.exit(
            "blackjack-bot needs a 64-bit system, and this Python is 32-bit: "
            "on a Raspberry Pi, install Raspberry Pi OS (64-bit)."
        )
    try:
        uv = find_uv()
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"uv could not be installed in {TOOLS} {explain(error)}")
    command = [str(uv), "run", "--locked", "--project", str(ROOT), "--python", sys.executable]
    if arguments[:1] == ["test"]:
        os.chdir(ROOT)
        # The tests fill every core, and NumPy's own threads would spin against them.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        # Four even on two cores, since many tests wait for a disk or for another process.
        command += ["pytest", "--numprocesses=4", "--dist=worksteal", *arguments[1:]]
    else:
        extras = ["demo"] if arguments[:1] == ["demo"] else ["metrics", "postgres"]
        command += ["--no-dev", *(f"--extra={name}" for name in extras), "blackjack-bot"]
        command += arguments
    os.environ.pop("VIRTUAL_ENV", None)  # uv would warn that it is not the one in use
    if os.name == "nt":
        sys.exit(run_and_wait(command))  # Windows' exec returns to the prompt at once
    os.execv(uv, command)


def run_and_wait(command: list[str]) -> int:
    """The console sends Ctrl-C to the bot as well, which then needs a moment to stop."""
    signal.signal(signal.SIGINT, lambda *_: None)  # not SIG_IGN, which a child may inherit
    return subprocess.call(command)


def explain(error: Exception) -> str:
    if "CERTIFICATE_VERIFY_FAILED" in str(error):
        return (
            "(this Python does not trust pypi.org's certificate). On macOS, run Install "
            "Certificates.command; elsewhere, install ca-certificates and check the date."
        )
    why = error if isinstance(error, OSError) else "pip says why above"
    return f"({why}). It comes from pypi.org."


def find_uv() -> Path:
    """The locked version, since whichever is on the PATH may be too old for the lock file."""
    package = locked("uv")
    home = TOOLS / f"uv-{package['version']}"
    if not home.exists():
        print(f"Installing uv in {TOOLS}, just this once...", file=sys.stderr)
        TOOLS.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=TOOLS) as scratch:
            # Moved into place whole, so that an interrupted install is simply done again.
            install(package, Path(scratch)).rename(home)
    return next(home.glob("*/uv.exe" if os.name == "nt" else "bin/uv"))


def locked(name: str) -> dict[str, Any]:
    import tomllib  # new in 3.11, so only after the check

    packages: list[dict[str, Any]] = tomllib.loads((ROOT / "uv.lock").read_text("utf-8"))["package"]
    return next(package for package in packages if package["name"] == name)


def install(package: dict[str, Any], scratch: Path) -> Path:
    hashes = " ".join(f"--hash={wheel['hash']}" for wheel in package["wheels"])
    requirements, target = scratch / "requirements.txt", scratch / "installed"
    requirements.write_text(f"{package['name']}=={package['version']} {hashes}\n")
    pip = ["-m", "pip"] if find_spec("pip") else [str(download_pip(scratch) / "pip")]
    options = ["--quiet", "--no-user", "--only-binary=:all:", "--disable-pip-version-check"]
    subprocess.run(
        [sys.executable, *pip, "install", *options, f"--target={target}", f"-r{requirements}"],
        env={
            **os.environ,
            "PIP_REQUIRE_VIRTUALENV": "0",
            "PIP_ROOT_USER_ACTION": "ignore",
            "TMPDIR": str(scratch),  # a game panel's /tmp may be too small to unpack uv in
        },
        stdout=sys.stderr,
        check=True,
    )
    return target


def download_pip(scratch: Path) -> Path:
    """Python can run pip straight from its wheel."""
    wheel = locked("pip")["wheels"][0]
    with urllib.request.urlopen(wheel["url"], timeout=DOWNLOAD_SECONDS) as response:
        content = response.read()
    if f"sha256:{hashlib.sha256(content).hexdigest()}" != wheel["hash"]:
        sys.exit(f"{wheel['url']} does not match its hash in uv.lock, so it was not run.")
    path = scratch / "pip.whl"
    path.write_bytes(content)
    return path


if __name__ == "__main__":
    main(sys.argv[1:])
