"""The log: on standard error, with no secrets, and with lines that only we can begin."""

import logging
import re
import sys
import time
from collections.abc import Iterable
from types import TracebackType

HIDDEN = "[hidden]"

# An interaction's token is part of its addresses, which aiohttp's errors quote.
_INTERACTION_TOKEN = re.compile(r"(/(?:interactions|webhooks)/\d+/)[^/?\s'\"]+")


def hide(text: str, secrets: Iterable[str]) -> str:
    for secret in sorted(secrets, key=len, reverse=True):
        text = text.replace(secret, HIDDEN)
    return _INTERACTION_TOKEN.sub(rf"\1{HIDDEN}", text)


class SafeFormatter(logging.Formatter):
    """Only a record's first line starts at the margin, so a member's text cannot pass for one."""

    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s", "%Y-%m-%dT%H:%M:%SZ")
        self.converter = time.gmtime
        self._secrets = tuple(secrets)

    def format(self, record: logging.LogRecord) -> str:
        lines = hide(super().format(record), self._secrets).split("\n")
        return "\n  | ".join(map(_printable, lines))


def _printable(line: str) -> str:
    """Carriage returns and a terminal's escapes could also rewrite a line."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in line)


def start_logging(level: str, secrets: Iterable[str] = ()) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(SafeFormatter(secrets))
    ours = logging.getLevelNamesMapping()[level]
    # At DEBUG, discord.py logs whole payloads and aiosqlite its work, secrets and all.
    logging.basicConfig(level=max(ours, logging.INFO), handlers=[handler], force=True)
    for package in ("bot", "cogs"):
        logging.getLogger(package).setLevel(ours)
    logging.getLogger("discord.client").addFilter(_is_not_about_voice)
    logging.captureWarnings(True)
    sys.excepthook = _log_crash


def _is_not_about_voice(record: logging.LogRecord) -> bool:
    """discord.py warns at each start that libraries for voice are missing. The bot has no voice."""
    return "voice will NOT be supported" not in record.getMessage()


def _log_crash(
    kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    logging.getLogger(__name__).critical("The bot crashed", exc_info=(kind, error, trace))
