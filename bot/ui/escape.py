"""What members type, made safe to put in a message."""

import re
from functools import lru_cache

MAX_NAME = 20

_MARKUP = re.compile(r"([\\*_~`|\[\]()<>#:-])")
_ZERO_WIDTH_SPACE = "\u200b"


def _one_line(typed: str, limit: int) -> str:
    """Without line breaks, or the invisible marks that reverse the text after them."""
    visible = "".join(char for char in " ".join(typed.split()) if char.isprintable())
    return visible if len(visible) <= limit else f"{visible[: limit - 1]}…"


@lru_cache(maxsize=4096)
def plain(typed: str, limit: int = MAX_NAME) -> str:
    """Shown as typed: no bold, link, mention or emoji."""
    escaped = _MARKUP.sub(r"\\\1", _one_line(typed, limit))
    # Discord finds mentions even behind a backslash.
    return escaped.replace("@", f"@{_ZERO_WIDTH_SPACE}").replace("<", f"<{_ZERO_WIDTH_SPACE}")


def quoted(typed: str, limit: int = 64) -> str:
    """As inline code, which also reads well in a terminal."""
    return f"`{_one_line(typed, limit).replace('`', 'ˋ') or ' '}`"
