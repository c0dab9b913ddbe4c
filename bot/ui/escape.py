"""What members type, made safe to put in a message."""

import re
import sys
import unicodedata

MAX_NAME = 20

_MARKUP = re.compile(r"([\\*_~`|\[\]()<>#:-])")
_ZERO_WIDTH_SPACE = "\u200b"
_JOINERS = "\u200c\u200d"
"""Invisible, but part of the spelling of Persian and Indic words, and of emoji such as 👩‍🚀."""
_TAGS = ("\U000e0020", "\U000e007f")
"""The first and last of those that spell a region's flag, such as Scotland's."""
_RIGHT_TO_LEFT = frozenset(("R", "AL", "AN"))


def _is_kept(char: str) -> bool:
    is_newer_than_python = unicodedata.category(char) == "Cn"  # as each year's new emoji are
    is_spelling = char in _JOINERS or _TAGS[0] <= char <= _TAGS[1]
    return char.isprintable() or is_spelling or is_newer_than_python


def one_line(typed: str, limit: int = sys.maxsize) -> str:
    """The text without line breaks, or the invisible marks that reverse what follows them."""
    kept = "".join(filter(_is_kept, " ".join(typed.split())))
    if all(char == " " or unicodedata.category(char) == "Cf" for char in kept):
        return ""
    return kept if len(kept) <= limit else f"{kept[: limit - 1].rstrip(_JOINERS)}…"


def isolated(text: str) -> str:
    """Right-to-left text would otherwise change places with the numbers and names beside it."""
    if _RIGHT_TO_LEFT.isdisjoint(map(unicodedata.bidirectional, text)):
        return text
    return f"\N{FIRST STRONG ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}"


def plain(typed: str, limit: int = MAX_NAME) -> str:
    """The text, escaped so that it shows as typed: no bold, link, mention or emoji."""
    escaped = isolated(_MARKUP.sub(r"\\\1", one_line(typed, limit)))
    # Discord finds mentions even behind a backslash.
    return escaped.replace("@", f"@{_ZERO_WIDTH_SPACE}").replace("<", f"<{_ZERO_WIDTH_SPACE}")


def unescaped(written: str) -> str:
    """For a label, where Discord reads no Markdown and would show `plain`'s backslashes."""
    return re.sub(rf"\\{_MARKUP.pattern}", r"\1", written) if "\\" in written else written


def quoted(typed: str, limit: int = 64) -> str:
    """The text as inline code, which also reads well in a terminal."""
    return isolated(f"`{one_line(typed, limit).replace('`', 'ˋ') or ' '}`")
