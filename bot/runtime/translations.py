"""Which of a language's entries need a translator, and recording that one has been."""

import re
from pathlib import Path

from bot.runtime.catalogs import FOLDER, MADE_FROM, entry_of, fingerprints, read_file

_NOT_TRANSLATED = re.compile(r"(amounts|dates|columns)(\..*)?|command\..*[._]name")
"""A language's own lists of words, and the commands' names, which it may leave in English."""

_HEADER = f"""[{MADE_FROM}]
# The English that each entry was made from. `blackjack-bot translations --mark` writes this table.
"""


def needs_work(language: str) -> dict[str, str]:
    """Say of each entry that it is `missing`, `stale`, `unmarked` or `unused`, if it is."""
    file, english = read_file(language), _translated(fingerprints())
    own = _translated(dict.fromkeys(map(entry_of, file.texts), ""))
    found = dict.fromkeys(own.keys() - english.keys(), "unused")
    for entry, fingerprint in english.items():
        if entry not in own:
            found[entry] = "missing"
        elif entry not in file.made_from:
            found[entry] = "unmarked"
        elif file.made_from[entry] != fingerprint:
            found[entry] = "stale"
    return dict(sorted(found.items()))


def mark(language: str, redone: list[str]) -> None:
    """Record that new entries, and the stale ones named, were made from today's English."""
    file, english = read_file(language), _translated(fingerprints())
    kept = {entry: was for entry, was in file.made_from.items() if entry not in redone}
    lines = (
        f'"{entry}" = "{kept.get(entry, english[entry])}"\n'
        for entry in sorted(english.keys() & map(entry_of, file.texts))
    )
    path = Path(str(FOLDER), f"{language}.toml")
    text = path.read_text("utf-8-sig")
    # The old table runs to the next one, which a translator may have added after it.
    rest = re.sub(rf"(?ms)^\[{MADE_FROM}\]$.*?(?=^\[|\Z)", "", text)
    path.write_text(f"{rest.rstrip()}\n\n{_HEADER}{''.join(lines)}", "utf-8", newline="\n")


def _translated(entries: dict[str, str]) -> dict[str, str]:
    return {key: value for key, value in entries.items() if not _NOT_TRANSLATED.fullmatch(key)}
