"""The files in `ui/locales/`, one for each language. `ui/i18n.py` writes sentences from them."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from babel import Locale

FALLBACK = "en"

_FOLDER = files("bot") / "ui" / "locales"
LANGUAGES = tuple(
    sorted(f.name.removesuffix(".toml") for f in _FOLDER.iterdir() if f.name.endswith(".toml"))
)


@cache
def catalog(language: str) -> dict[str, str]:
    """A language's own entries, by dotted key."""
    return dict(_flatten(tomllib.loads((_FOLDER / f"{language}.toml").read_text("utf-8-sig"))))


def nearest_language(locale: str) -> str:
    """The catalog for a locale of Discord's, such as `en-GB`."""
    nearest = (name for name in (locale, locale.partition("-")[0]) if name in LANGUAGES)
    return next(nearest, FALLBACK)


@cache
def locale_of(language: str) -> Locale:
    """Babel's plural rules and number formats for a language."""
    return Locale.parse(language, sep="-")


def _flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, str):
            yield prefix + key, value
        else:
            yield from _flatten(value, f"{prefix}{key}.")
