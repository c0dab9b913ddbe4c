"""The settings as text: those in `.env`, and those in the environment."""

import logging
import os
import re
from contextlib import suppress
from functools import cache
from io import StringIO
from pathlib import Path

from dotenv import dotenv_values

from bot.app.errors import SetupError

ENV_FILE = Path(".env")

_read_once = cache(Path.read_text)
"""A password manager may supply the file as a named pipe, which can be read only once."""


def read() -> dict[str, str]:
    """What the file sets. An unreadable line is an error: it may be meant to name the database."""
    text = _text()

    def refuse(warning: logging.LogRecord) -> bool:
        assert isinstance(warning.args, tuple)
        raise _bad_line(text, first=int(str(warning.args[0])))

    # python-dotenv skips such a line, and reports its number only as a logged warning.
    log = logging.getLogger(dotenv_values.__module__)
    log.setLevel(logging.WARNING)
    log.addFilter(refuse)
    try:
        values = dotenv_values(stream=StringIO(text))
    finally:
        log.removeFilter(refuse)
    for name, value in values.items():
        if value is None or not name.isascii():
            raise _bad_line(text, holding=rf"(?<!\w){re.escape(name)}(?!\w)")
    return {name.upper(): value for name, value in values.items() if value}


def make_private() -> None:
    """Let only its owner read the file, unless this user or this file system may not change it."""
    with suppress(OSError):
        if ENV_FILE.is_file() and (mode := ENV_FILE.stat().st_mode) & 0o077:
            ENV_FILE.chmod(mode & 0o700)


def _text() -> str:
    if not (ENV_FILE.is_file() or ENV_FILE.is_fifo()):
        return ""
    read_text = _read_once if ENV_FILE.is_fifo() else Path.read_text
    try:
        return read_text(ENV_FILE.absolute(), "utf-8-sig")
    except UnicodeDecodeError:
        raise SetupError(f"{ENV_FILE} is not UTF-8 text: save it again as UTF-8.") from None
    except OSError as error:
        raise SetupError(f"{ENV_FILE} cannot be read: {error.strerror}.") from None


def _bad_line(text: str, first: int = 1, holding: str = r"\S") -> SetupError:
    """Names the first line from `first` on that matches. Quoting it could show a secret."""
    lines = enumerate(text.split("\n")[first - 1 :], first)
    number = next((n for n, line in lines if re.match(rf"[^#]*?{holding}", line)), first)
    return SetupError(f"Line {number} of {ENV_FILE} must read NAME=value, with any quote closed.")


def environment() -> dict[str, str]:
    return {name.upper(): value for name, value in os.environ.items() if value}


def override(name: str) -> str:
    """A sentence if the environment has another value than the file, and otherwise nothing."""
    given, written = environment().get(name), read().get(name)
    if not (given and written) or given.strip() == written.strip():
        return ""
    return (
        f"{name} in the environment overrides the one in {ENV_FILE.absolute()}: "
        "to use the file's, unset it in your shell, service or host's panel."
    )
