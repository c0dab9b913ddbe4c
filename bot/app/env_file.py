"""Reading `.env`, and noticing settings that were put where the bot does not look."""

import os
import re
from collections.abc import Collection
from contextlib import suppress
from difflib import get_close_matches
from functools import cache
from io import StringIO
from pathlib import Path

from dotenv.main import resolve_variables
from dotenv.parser import parse_stream

from bot.app.errors import SetupError

ENV_FILE = Path(".env")

_NAMED_LIKE_IT = re.compile(r"(?i)(.*\.)?env(\.txt)*|\.env[._ -].*|(config|settings|token)\.txt")
_OTHER_NAMES = {
    "DISCORD_TOKEN": re.compile(r"(DISCORD_?)?(BOT_?|CLIENT_?|APP_?)?TOKEN|BLACKJACK_TOKEN"),
    "DATABASE_URL": re.compile(r"(DB|DATABASE|POSTGRES(QL)?|SQLITE)_(URL|URI|PATH|FILE)"),
    "DISCORD_INTENTS": re.compile(r"(BOT_|GATEWAY_)?INTENTS"),
}
"""What other bots and hosts call the same thing."""

_read_once = cache(Path.read_text)
"""For a named pipe, which is how a password manager supplies the file."""


def read(path: Path = ENV_FILE) -> dict[str, str]:
    """What the file sets. Not `dotenv_values`, which drops a line that it cannot read."""
    if not (path.is_file() or path.is_fifo()):
        return {}
    try:
        text = (_read_once if path.is_fifo() else Path.read_text)(path.absolute(), "utf-8-sig")
    except UnicodeDecodeError:
        raise SetupError(f"{path} is not UTF-8 text: save it again as UTF-8.") from None
    except OSError as error:
        raise SetupError(f"{path} cannot be read: {error.strerror}.") from None
    bindings = list(parse_stream(StringIO(text)))
    for key, value, (original, line), is_broken in bindings:
        if is_broken or (key and (value is None or not key.isascii())):
            # The parser counts from the blank lines above.
            line += original[: -len(original.lstrip())].count("\n")
            raise SetupError(f"Line {line} of {path} must read NAME=value, with any quote closed.")
    values = resolve_variables([(key, value) for key, value, *_ in bindings if key], override=True)
    return {name.upper(): value for name, value in values.items() if value}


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


def misplaced(names: Collection[str]) -> dict[str, str]:
    """Each of these settings that is unset, but was meant to be set; with the cure."""
    written, given = read(), environment()
    unset = {*names} - {*written, *given}
    cures: dict[str, str] = {}
    # Only near misses are quoted: any other name may be some other program's, or a secret.
    for place, found in ((ENV_FILE, written), ("the environment", given)):
        for name in sorted({*found} - {*names}):
            cutoff = 0.8 if found is written else 0.9
            meant = _also_called(name) or get_close_matches(name, names, 1, cutoff)
            for known in unset.intersection(meant):
                cures.setdefault(known, f"{name} in {place} is ignored: did you mean {known}?")
    for file in _lookalikes():
        # Beside a `.env`, another file is often another bot's, and only a token is surely missed.
        missed = unset & {"DISCORD_TOKEN"} if written else unset
        for name in sorted(missed & _names_in(file)):
            how = f"copy it into {ENV_FILE}" if ENV_FILE.exists() else f"rename the file {ENV_FILE}"
            cures.setdefault(name, f"{name} in {file} is ignored: {how}.")
    return cures


def _lookalikes() -> list[Path]:
    with suppress(OSError):
        files = (file for file in Path().iterdir() if _NAMED_LIKE_IT.fullmatch(file.name))
        return sorted(file for file in files if file != ENV_FILE and file.is_file())
    return []


def _names_in(file: Path) -> set[str]:
    try:
        names = {*read(file)}
    except SetupError:
        return {"DISCORD_TOKEN"} if file.suffix == ".txt" else set()  # Notepad's, in UTF-16
    return names | {known for name in names for known in _also_called(name)}


def _also_called(name: str) -> list[str]:
    return [known for known, others in _OTHER_NAMES.items() if others.fullmatch(name)]
