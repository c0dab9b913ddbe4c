"""The files in `ui/locales/`, one for each language. `ui/i18n.py` writes sentences from them.

A translation ends with a table `[made_from]`, which has a fingerprint of the English of each entry.
An entry whose English has changed since is stale, and is left out, so that English stands in.
"""

import tomllib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any, NamedTuple
from zlib import crc32

if TYPE_CHECKING:
    from babel import Locale

FALLBACK = "en"
FOLDER = files("bot") / "ui" / "locales"
LANGUAGES = tuple(
    sorted(f.name.removesuffix(".toml") for f in FOLDER.iterdir() if f.name.endswith(".toml"))
)
MADE_FROM = "made_from"

_PLURAL_FORMS = ("zero", "one", "two", "few", "many", "other")
_TYPED = (
    *("language", "amounts.", "dates.", "columns.", "format.", "suggestion."),
    *("tournament.no_fee", "command.", "choice."),
)


class CatalogFile(NamedTuple):
    texts: dict[str, str]
    """By dotted key, such as `format.chips.one`."""
    made_from: dict[str, str]
    """By entry, such as `format.chips`."""

    @property
    def current(self) -> dict[str, str]:
        stale = {entry for entry, was in self.made_from.items() if fingerprints().get(entry) != was}
        return {key: text for key, text in self.texts.items() if entry_of(key) not in stale}


def read_file(language: str) -> CatalogFile:
    tables = tomllib.loads((FOLDER / f"{language}.toml").read_text("utf-8-sig"))
    made_from = tables.pop(MADE_FROM, {})
    return CatalogFile(dict(_flatten(tables)), made_from)


@cache
def catalog(language: str) -> dict[str, str]:
    """A language's own texts that are not stale. It is read when the first member needs it."""
    return read_file(language).current


@cache
def vocabulary(language: str) -> dict[str, str]:
    """The part of a catalog that is needed whoever plays: the commands, and what can be typed."""
    texts = read_file(language).current
    return {key: text for key, text in texts.items() if key.startswith(_TYPED)}


@cache
def fingerprints() -> dict[str, str]:
    """A short hash of each English entry, with all its plural forms."""
    entries = defaultdict[str, str](str)
    for key, text in sorted(catalog(FALLBACK).items()):
        entries[entry_of(key)] += text
    return {entry: f"{crc32(text.encode()):08x}" for entry, text in entries.items()}


def entry_of(key: str) -> str:
    """A key without its plural form."""
    entry, _, form = key.rpartition(".")
    return entry if form in _PLURAL_FORMS else key


def nearest_language(locale: str) -> str:
    """The catalog for a locale of Discord's, such as `en-GB`."""
    nearest = (name for name in (locale, locale.partition("-")[0]) if name in LANGUAGES)
    return next(nearest, FALLBACK)


@cache
def locale_of(language: str) -> "Locale":
    """Babel's plural rules and number formats for a language."""
    from babel import Locale  # the command line's `export` starts sooner without it

    return Locale.parse(language, sep="-")


def _flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, str):
            yield prefix + key, value
        else:
            yield from _flatten(value, f"{prefix}{key}.")
