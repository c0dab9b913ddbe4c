"""Turns a command that a catalog writes in backticks into a mention, which can be clicked.

Discord shows a mention's name as it is written, and only the default name can be clicked
(discord-api-docs 5518). So a translated name stays, and the mention follows it.
"""

import re
from collections.abc import Mapping

_TYPED = re.compile(r"`(/[^`]+)`")
_AFTER_A_TRANSLATION = re.compile(r"(?<=`) </[^:>]+:\d+>")
_MENTION = re.compile(r"<(/[^:>]+):\d+>(?: `([^`/][^`]*)`)?")


def linked(entry: str, mentions: Mapping[str, str]) -> str:
    """`mentions` are by the name as it is typed, in any language. Other names stay text."""

    def link(match: re.Match[str]) -> str:
        typed = match[1]
        name = next((name for name in mentions if f"{typed} ".startswith(f"{name} ")), None)
        if name is None:
            return match[0]
        mention, options = mentions[name], typed.removeprefix(name).strip()
        if not mention.startswith(f"<{name}:"):
            return f"{match[0]} {mention}"
        return f"{mention} `{options}`" if options else mention

    return _TYPED.sub(link, entry)


def unlinked(content: str) -> str:
    """Turns mentions back into the catalog's plain commands, which are shorter."""
    content = _AFTER_A_TRANSLATION.sub("", content)
    return _MENTION.sub(lambda match: f"`{' '.join(filter(None, match.groups()))}`", content)
